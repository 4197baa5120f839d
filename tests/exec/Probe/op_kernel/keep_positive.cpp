#include "kernel_operator.h"

extern "C" __global__ __aicore__ void keep_positive(__gm__ float* x, __gm__ float* y, __gm__ uint64_t* shape,
                                                    GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  uint64_t kept = 0;
  for (int i = 0; i < data.count; ++i) {
    if (x[i] > 0) y[kept++] = x[i];
  }
  shape[0] = 1 | uint64_t{1} << 31;
  shape[1] = kept;
}
