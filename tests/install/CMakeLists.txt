aivsim_tests(install)
target_compile_definitions(test_install PRIVATE
  AIVSIM_CMAKE="${CMAKE_COMMAND}" AIVSIM_BUILD_COMPILER="${CMAKE_CXX_COMPILER}")
