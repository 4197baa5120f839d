add_executable(aivsim_benchmark EXCLUDE_FROM_ALL commands.cpp kernels.cpp main.cpp plain_loops.cpp python_calls.cpp)
target_link_libraries(aivsim_benchmark PRIVATE aivsim_settings aivsim_runtime)
target_compile_options(aivsim_benchmark PRIVATE -O3 -march=native)

add_custom_target(benchmark USES_TERMINAL VERBATIM
  COMMAND aivsim_benchmark $<TARGET_FILE:aivsim_executable> ${PROJECT_SOURCE_DIR})
