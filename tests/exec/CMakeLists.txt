aivsim_tests(exec)
# Only the compiler that built a sanitized library can link a program with it.
target_compile_definitions(test_exec PRIVATE
  "AIVSIM_HOST_CXX=\"$<IF:$<BOOL:${AIVSIM_SANITIZE}>,${CMAKE_CXX_COMPILER},g++>\""
  "AIVSIM_HOST_LDFLAGS=\"$<JOIN:${AIVSIM_SANITIZER_FLAGS}, >\"")
