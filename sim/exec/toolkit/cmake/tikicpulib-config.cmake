# The vendor's CPU mode. Its kernels are simulated like any others.
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")

foreach(aivsim_soc 910B1 910B2 910B2C 910B3 910B4 910A 910 310P1 310P3 310p 310B1 310B4 910_9391
    ${SOC_VERSION} ${soc_version} ${ASCEND_PRODUCT_TYPE})
  string(REGEX REPLACE "^[Aa]scend" "" aivsim_soc "${aivsim_soc}")
  string(TOLOWER "${aivsim_soc}" aivsim_lower_soc)
  foreach(aivsim_name Ascend${aivsim_soc} ascend${aivsim_soc} ascend${aivsim_lower_soc})
    if(NOT TARGET tikicpulib::${aivsim_name})
      add_library(tikicpulib::${aivsim_name} INTERFACE IMPORTED GLOBAL)
      aivsim_offer_runtime(tikicpulib::${aivsim_name})
      set_target_properties(tikicpulib::${aivsim_name} PROPERTIES
        INTERFACE_COMPILE_DEFINITIONS "ASCENDC_CPU_DEBUG=1;__CCE_KT_TEST__=1;AIVSIM_SOC=${aivsim_name}")
    endif()
  endforeach()
endforeach()
