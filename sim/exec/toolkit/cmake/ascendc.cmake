# Kernel libraries for `run.sh -r npu` and `-r sim`.
if(NOT TARGET host_intf_pub)
  include("${CMAKE_CURRENT_LIST_DIR}/kernel_library.cmake")
  add_library(host_intf_pub INTERFACE)
  aivsim_offer_runtime(host_intf_pub)
  target_compile_definitions(host_intf_pub INTERFACE _GLIBCXX_USE_CXX11_ABI=0)
  target_compile_options(host_intf_pub INTERFACE -fPIC $<$<COMPILE_LANGUAGE:CXX>:-std=c++17>)
endif()
