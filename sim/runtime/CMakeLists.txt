aivsim_runtime_part(host_runtime ${CMAKE_DL_LIBS})
aivsim_public_headers(include)

# Linked into each program, around its main and its calls of exit.
add_library(aivsim_start STATIC start/main.cpp)
target_link_libraries(aivsim_start PRIVATE aivsim_settings)
set_target_properties(aivsim_start PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(AIVSIM_SANITIZE)
  # The sanitizer's runtime has a hook of the watchdog's name, so kernels reach ours by another.
  target_link_options(aivsim_runtime PRIVATE -Wl,--defsym=__wrap___sanitizer_cov_trace_pc=__sanitizer_cov_trace_pc)
endif()
