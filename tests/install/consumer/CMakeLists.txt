# A user's project. It builds SOURCES with the checkout in VENDORED, or else with an installed copy.
cmake_minimum_required(VERSION 3.18)
project(consumer LANGUAGES C)

if(VENDORED)
  add_subdirectory(${VENDORED} pqlizard)
else()
  find_package(pqlizard ${WANTED} REQUIRED)
endif()

add_executable(consumer ${SOURCES})
target_link_libraries(consumer PRIVATE pqlizard::pqlizard ${LIBRARIES})
