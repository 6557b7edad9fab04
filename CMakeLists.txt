cmake_minimum_required(VERSION 3.18)
file(STRINGS include/pqlizard/config.h version REGEX "define PQLIZARD_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(pqlizard VERSION ${version} LANGUAGES C ASM)

option(PQLIZARD_RESEARCH "Add Binary Ring-LWE, which resists chosen plaintexts only" OFF)
option(PQLIZARD_PYTHON "Build the Python binding" OFF)
set(PQLIZARD_BACKEND "" CACHE STRING "PORTABLE, ARMV6M or ARMV7M; empty chooses by target")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Every source compiles for every target: a back end is empty where it does not apply.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c src/*.S)
add_library(pqlizard ${sources})
add_library(pqlizard::pqlizard ALIAS pqlizard)
target_include_directories(pqlizard
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE src)
set_target_properties(pqlizard PROPERTIES
  C_STANDARD 99
  C_VISIBILITY_PRESET hidden
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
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
endif()
