// A unit test in the manner of the operator libraries: it includes the kernel, and its build includes the tiling.
#include <gtest/gtest.h>

#include "square.cpp"
#include "tikicpulib.h"

TEST(Square, OfRamp) {
  const RampTiling tiling{SHIFT, 0};
  auto* x = static_cast<float*>(AscendC::GmAlloc(32));
  for (int i = 0; i < 8; ++i) x[i] = static_cast<float>(i);
  AscendC::SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF(square, 1, reinterpret_cast<uint8_t*>(x), tiling.first);
  EXPECT_EQ(x[7], 100);
  AscendC::GmFree(x);
}
