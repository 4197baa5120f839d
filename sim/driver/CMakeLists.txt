find_package(OpenSSL REQUIRED COMPONENTS Crypto)
aivsim_part(driver IN tool USES report source common isa LIBRARIES OpenSSL::Crypto ${CMAKE_DL_LIBS})
target_compile_definitions(aivsim_driver PRIVATE "AIVSIM_CLANG_VERSION=\"${AIVSIM_CLANG_VERSION}\"")
target_compile_definitions(aivsim_driver PRIVATE "AIVSIM_WRAP_MAIN=\"$<TARGET_PROPERTY:aivsim_start,WRAP_MAIN>\"")
if(AIVSIM_SANITIZE)
  # Only the compiler that built the library has the sanitizer runtime that it needs.
  set(flags "$<JOIN:$<TARGET_PROPERTY:aivsim_start,SANITIZER_LINK_OPTIONS>,\"$<COMMA>\">")
  target_compile_definitions(aivsim_driver PRIVATE "AIVSIM_SANITIZING_LINKER=\"${CMAKE_CXX_COMPILER}\",\"${flags}\"")
endif()
