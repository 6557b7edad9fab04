# Installs the library for find_package() and pkg-config. The installed tree may be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS pqlizard EXPORT pqlizard INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(NOT PQLIZARD_RESEARCH)
  set(without_research PATTERN brlwe.h EXCLUDE)
endif()
install(DIRECTORY include/pqlizard TYPE INCLUDE ${without_research})

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/pqlizard)
install(EXPORT pqlizard NAMESPACE pqlizard:: FILE pqlizardConfig.cmake DESTINATION ${package})
write_basic_package_version_file(pqlizardConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/pqlizardConfigVersion.cmake DESTINATION ${package})

# The options change the sizes in the headers, so programs must be compiled with them too.
set(definitions "$<TARGET_PROPERTY:pqlizard,INTERFACE_COMPILE_DEFINITIONS>")
file(RELATIVE_PATH headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
file(GENERATE OUTPUT pqlizard.pc CONTENT "\
libdir=\${pcfiledir}/..
includedir=\${libdir}/${headers}

Name: pqlizard
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Cflags: -I\${includedir}$<$<BOOL:${definitions}>: -D$<JOIN:${definitions}, -D>>
Libs: -L\${libdir} -lpqlizard
")
install(FILES ${PROJECT_BINARY_DIR}/pqlizard.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
