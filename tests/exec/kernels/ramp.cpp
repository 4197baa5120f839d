// x[i] = first + i * step, for 8 floats. The workspace gets a mark where the kernel sees it start.
#include "kernel_operator.h"
#include "ramp_tiling.h"

// square.cpp has a class of the same name.
class Kernel {
 public:
  static constexpr float weights[2] = {1, 0};

  __aicore__ void Process(GM_ADDR x, float first, float step) {
    step *= weights[AscendC::GetBlockIdx()];
    for (int i = 0; i < 8; ++i) reinterpret_cast<__gm__ float*>(x)[i] = first + static_cast<float>(i) * step;
  }
};

extern "C" __global__ __aicore__ void ramp(GM_ADDR x, GM_ADDR workspace, RampTiling tiling) {
  Kernel().Process(x, tiling.first, tiling.step);
  *workspace = 1;
}
