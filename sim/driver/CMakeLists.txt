find_package(OpenSSL REQUIRED COMPONENTS Crypto)
aivsim_tool_part(driver OpenSSL::Crypto ${CMAKE_DL_LIBS})
if(AIVSIM_SANITIZE)
  # Only the compiler that built the library has the sanitizer runtime that it needs.
  list(JOIN AIVSIM_SANITIZER_FLAGS "\",\"" flags)
  target_compile_definitions(aivsim_driver PRIVATE "AIVSIM_SANITIZING_LINKER=\"${CMAKE_CXX_COMPILER}\",\"${flags}\"")
endif()
