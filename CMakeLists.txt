cmake_minimum_required(VERSION 3.22)
project(aivsim VERSION 0.2.1 DESCRIPTION "Simulator of the Ascend 910B vector core" LANGUAGES CXX)

option(AIVSIM_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(AIVSIM_WERROR "Treat compiler warnings as errors" OFF)
option(AIVSIM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# Each part as one file builds in half the time, and runs faster. The release preset turns it off, for editing.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
include(cmake/Parts.cmake)

add_subdirectory(isa)
add_subdirectory(models)
add_subdirectory(sim)
include(cmake/Install.cmake)

if(AIVSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
