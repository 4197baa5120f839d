find_package(Catch2 REQUIRED)
include(Catch)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(aivsim_test_support STATIC ${support_sources})
set_target_properties(aivsim_test_support PROPERTIES UNITY_BUILD OFF)
target_link_libraries(aivsim_test_support PUBLIC aivsim_settings aivsim_runtime Catch2::Catch2)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "AIVSIM_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";AIVSIM_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
# Tests spend their time in the library, so optimising them only lengthens the build.
target_compile_options(aivsim_test_support PUBLIC -O0 -fno-omit-frame-pointer)

# Makes the program test_NAME from the calling folder's .cpp files: aivsim_tests(NAME [LIBRARY...])
function(aivsim_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE aivsim_test_support ${ARGN})
  if(TARGET aivsim_executable)
    add_dependencies(test_${name} aivsim_executable)
  endif()
  catch_discover_tests(test_${name} TEST_PREFIX "${name}: " PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
