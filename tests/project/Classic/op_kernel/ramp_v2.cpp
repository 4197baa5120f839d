#include "kernel_operator.h"

using namespace AscendC;

#if ORIG_DTYPE_X == DT_INT32
static_assert(std::is_same_v<DTYPE_Y, int32_t> && FORMAT_Y == FORMAT_ND);
#else
static_assert(std::is_same_v<DTYPE_Y, float> && FORMAT_Y == FORMAT_ND);
#endif

template <typename T>
__aicore__ inline GlobalTensor<T> At(GM_ADDR address, uint32_t first = 0) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer((__gm__ T*)address + first);
  return tensor;
}

extern "C" __global__ __aicore__ void ramp_v2(GM_ADDR x, GM_ADDR bias, GM_ADDR slope, GM_ADDR y, GM_ADDR workspace,
                                              GM_ADDR tiling) {
  if (TILING_KEY_IS(1)) {
    GET_TILING_DATA_WITH_STRUCT(RampTiling, data, tiling);
    GET_TILING_DATA_MEMBER(RampTiling, step, step, tiling);
    const uint32_t first = GetBlockIdx() * data.extents[1];
    const DTYPE_X offset = data.offset + (bias != nullptr ? At<DTYPE_BIAS>(bias).GetValue(0) : 0);
    for (uint32_t at = 0; at < data.extents[1]; ++at) {
      At<DTYPE_Y>(y, first).SetValue(at, step.slope * At<DTYPE_X>(x, first).GetValue(at) + offset);
    }
    if (GetBlockIdx() == 0) At<int32_t>(GetUserWorkspace(workspace)).SetValue(1023, 1);
  } else if (TILING_KEY_IS(7)) {
#if TILING_KEY_VAR == 7
    GET_TILING_DATA(data, tiling);
    At<DTYPE_Y>(y).SetValue(0, data.count);
#endif
  }
}
