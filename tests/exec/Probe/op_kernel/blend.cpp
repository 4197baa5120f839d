#include "kernel_operator.h"
#include "kernel_operator_list_tensor_intf.h"

extern "C" __global__ __aicore__ void blend(__gm__ float* x, __gm__ float* scale, GM_ADDR shifts, GM_ADDR list,
                                            __gm__ float* out, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  const float last = AscendC::ListTensorDesc(list).GetDataPtr<float>(1)[1];
  for (int i = 0; i < data.count; ++i) out[i] = x[i] * *scale + data.sum + last;
  workspace[63] = 1;
}
