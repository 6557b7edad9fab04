cmake_minimum_required(VERSION 3.18)
file(STRINGS include/pqlizard/config.h version REGEX "define PQLIZARD_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(pqlizard VERSION ${version} LANGUAGES C
  DESCRIPTION "Post-quantum key exchange for small devices and their gateways")
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

option(PQLIZARD_RESEARCH "Add Binary Ring-LWE, which resists chosen plaintexts only" OFF)
option(PQLIZARD_PYTHON "Build the Python binding" OFF)
option(PQLIZARD_INSTALL "Install the library, its headers and its package files" ${top_level})
set(PQLIZARD_BACKEND "" CACHE STRING "PORTABLE, ARMV6M or ARMV7M; empty chooses by target")

if(NOT PQLIZARD_BACKEND MATCHES "^(PORTABLE|ARMV6M|ARMV7M)?$")
  message(FATAL_ERROR
    "PQLIZARD_BACKEND is '${PQLIZARD_BACKEND}'. Use PORTABLE, ARMV6M or ARMV7M, or leave it empty.")
endif()
if(top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Every source compiles for every target: a back end is empty where it does not apply.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  enable_language(ASM)
  file(GLOB_RECURSE assembly CONFIGURE_DEPENDS src/*.S)
  list(APPEND sources ${assembly})
  # Many toolchain files name the processor for C alone, which would leave the assembly empty.
  if(NOT CMAKE_ASM_FLAGS MATCHES "-m(cpu|mcu|arch)=")
    string(REGEX MATCHALL "(^| )-[mD][^ ]+" processor "${CMAKE_C_FLAGS}")
    string(JOIN " " CMAKE_ASM_FLAGS "${CMAKE_ASM_FLAGS}" ${processor})
  endif()
endif()

add_library(pqlizard ${sources})
add_library(pqlizard::pqlizard ALIAS pqlizard)
target_include_directories(pqlizard
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE src)
set_target_properties(pqlizard PROPERTIES
  C_STANDARD 99
  C_VISIBILITY_PRESET hidden
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(pqlizard PRIVATE -Wall -Wextra -ffunction-sections -fdata-sections
    $<$<COMPILE_LANGUAGE:ASM>:-Wa,--noexecstack>)
endif()
if(PQLIZARD_RESEARCH OR PQLIZARD_PYTHON)
  target_compile_definitions(pqlizard PUBLIC PQLIZARD_RESEARCH)
endif()
if(PQLIZARD_BACKEND)
  target_compile_definitions(pqlizard PUBLIC PQLIZARD_BACKEND_${PQLIZARD_BACKEND})
endif()

if(PQLIZARD_PYTHON)
  include(cmake/python.cmake)
elseif(PQLIZARD_INSTALL)
  include(cmake/install.cmake)
endif()
