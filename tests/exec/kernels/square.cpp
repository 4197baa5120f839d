// x = (x + shift / 2)^2, for 8 floats. Only auto-sync orders the two vector instructions.
#include "kernel_operator.h"

using namespace AscendC;

class Kernel {
 public:
  static constexpr float weights[2] = {0.5F, 0};

  __aicore__ void Process(GM_ADDR x, float shift) {
    GlobalTensor<float> xGm;
    xGm.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x), 8);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 32);
    const LocalTensor<float> local = buffer.Get<float>();
    DataCopy(local, xGm, 8);
    PipeBarrier<PIPE_ALL>();
    Adds(local, local, shift * weights[GetBlockIdx()], 8);
    Mul(local, local, local, 8);
    PipeBarrier<PIPE_ALL>();
    DataCopy(xGm, local, 8);
  }
};

extern "C" __global__ __aicore__ void square(GM_ADDR x, float shift) { Kernel().Process(x, shift); }
