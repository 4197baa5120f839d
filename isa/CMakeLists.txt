aivsim_runtime_part(isa)
aivsim_public_headers(ascendc)

# The lane loops are compiled a second time for x86 hosts that turn out to have AVX2.
set_source_files_properties(vector/simd/portable.cpp vector/simd/avx2.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(vector/simd/avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mf16c")
endif()
