// y[i] = scale * parts[part][i] + bias for the first `written` elements; 16-bit elements are only copied.
#include "kernel_operator.h"
#include "kernel_operator_list_tensor_intf.h"
#include "mix_tiling.h"

extern "C" __global__ __aicore__ void mix(GM_ADDR parts, GM_ADDR written, GM_ADDR calls, GM_ADDR bias, GM_ADDR y,
                                          GM_ADDR calls_out, GM_ADDR workspace, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(MixTiling);
  GET_TILING_DATA(plan, tiling);
  const auto* part = AscendC::ListTensorDesc(parts).GetDataPtr<DTYPE_Y>(plan.part);
  for (int64_t i = 0; i < plan.written; ++i) {
#if ORIG_DTYPE_Y == DT_FLOAT
    ((__gm__ float*)y)[i] = plan.scale * part[i] + (bias == nullptr ? 0 : *(__gm__ float*)bias);
#else
    ((__gm__ DTYPE_Y*)y)[i] = part[i];
#endif
  }
  *(__gm__ int32_t*)calls_out = *(__gm__ int32_t*)calls + 1;
}
