aivsim_part(isa IN runtime HOT)
aivsim_public_headers(ascendc)

# A call's callers are found by frame pointers, starting in the lowering that opened it.
target_compile_options(aivsim_isa PRIVATE -fno-omit-frame-pointer)

# The lane loops are compiled a second time for x86 hosts that turn out to have AVX2.
set_source_files_properties(vector/simd/portable.cpp vector/simd/avx2.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(vector/simd/avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mf16c")
endif()

# Parts of the device library that kernels include by name.
foreach(part basic_intf common event log tensor tpipe type utils vec_intf
    operator_intf operator_list_tensor_intf operator_fixpipe_intf operator_mm_intf)
  aivsim_header_aliases(kernel_operator.h kernel_${part}.h basic_api/kernel_${part}.h)
endforeach()
foreach(part atomic block_sync cache common data_copy dump_tensor limits proposal scalar set_atomic sys_var utils
    vec_binary vec_binary_scalar vec_brcb vec_cmpsel vec_createvecindex vec_duplicate vec_gather vec_gather_mask
    vec_mulcast vec_reduce vec_ternary_scalar vec_transpose vec_unary vec_vconv)
  aivsim_header_aliases(kernel_operator.h kernel_operator_${part}_intf.h basic_api/kernel_operator_${part}_intf.h)
endforeach()
aivsim_header_aliases(kernel_operator.h impl/dav_c220/kernel_operator_reg_others_impl.h)
aivsim_header_aliases(kernel_operator.h utils/debug/asc_assert.h utils/debug/asc_printf.h)
aivsim_header_aliases(kernel_operator.h lib/sigmoid/kernel_operator_sigmoid_intf.h lib/std/tuple.h)
aivsim_header_aliases(lib/matmul_intf.h adv_api/matmul_intf.h lib/matmul/matmul.h lib/matrix/matmul/matmul.h)
