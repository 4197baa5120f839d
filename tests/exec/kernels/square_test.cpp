// A unit test in the manner of the operator libraries: it includes the kernel, and its build includes the tiling.
#include <gtest/gtest.h>

#include "square.cpp"
#include "tikicpulib.h"

__global__ __aicore__ void tiled_square(GM_ADDR x, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  Kernel().Process(x, data.first);
}

TEST(Square, OfRamp) {
  auto* tiling = static_cast<RampTiling*>(AscendC::GmAlloc(sizeof(RampTiling)));
  *tiling = {SHIFT, 0};
  auto* x = static_cast<float*>(AscendC::GmAlloc(32));
  for (int i = 0; i < 8; ++i) x[i] = static_cast<float>(i);
  AscendC::SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF(tiled_square, 1, reinterpret_cast<uint8_t*>(x), reinterpret_cast<uint8_t*>(tiling));
  EXPECT_EQ(x[7], 100);
  AscendC::GmFree(x);
  AscendC::GmFree(tiling);
}
