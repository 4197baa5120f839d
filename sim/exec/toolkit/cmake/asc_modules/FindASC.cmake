include("${CMAKE_CURRENT_LIST_DIR}/../kernel_library.cmake")
set(ASC_FOUND TRUE)
if(NOT ASCEND_CANN_PACKAGE_PATH)
  set(ASCEND_CANN_PACKAGE_PATH "${AIVSIM_TOOLKIT}")
endif()
set(ASCEND_CANN_PACKAGE_LINUX_PATH "${AIVSIM_TOOLKIT}")

foreach(aivsim_name npu_op_package npu_op_library npu_op_kernel_library npu_op_code_gen npu_op_package_add
    npu_op_kernel_sources npu_op_kernel_options npu_op_device_tiling_library)
  function(${aivsim_name})
    aivsim_refuse_package("npu_op_package and its kin")
  endfunction()
endforeach()
