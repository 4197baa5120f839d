cmake_minimum_required(VERSION 3.22)
project(my_kernels CXX)

if(AIVSIM_URL)
  include(FetchContent)
  FetchContent_Declare(aivsim GIT_REPOSITORY ${AIVSIM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(aivsim)
else()
  find_package(aivsim 0.1 REQUIRED)
endif()

add_library(settings INTERFACE)
target_include_directories(settings INTERFACE "my headers")

aivsim_add_executable(fill fill.asc "my headers/value.h")
target_compile_definitions(fill PRIVATE FACTOR=3)
target_link_libraries(fill PRIVATE settings)

enable_testing()
add_test(NAME fill COMMAND fill)
