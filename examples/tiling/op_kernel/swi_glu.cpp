// Each core takes `perCore` elements, `tile` at a time. The build supplies DTYPE_GATE and the struct SwiGluTiling.
#include "kernel_operator.h"

using namespace AscendC;

template <typename T>
class KernelSwiGlu {
 public:
  __aicore__ inline void Init(GM_ADDR gate, GM_ADDR up, GM_ADDR y, const SwiGluTiling& tiling) {
    const uint64_t begin = GetBlockIdx() * tiling.perCore;
    length = tiling.total - begin < tiling.perCore ? tiling.total - begin : tiling.perCore;
    tile = tiling.tile;
    gateGm.SetGlobalBuffer((__gm__ T*)gate + begin, length);
    upGm.SetGlobalBuffer((__gm__ T*)up + begin, length);
    yGm.SetGlobalBuffer((__gm__ T*)y + begin, length);
    pipe.InitBuffer(gateQueue, tiling.buffers, tile * sizeof(T));
    pipe.InitBuffer(upQueue, tiling.buffers, tile * sizeof(T));
    pipe.InitBuffer(yQueue, tiling.buffers, tile * sizeof(T));
  }

  __aicore__ inline void Process() {
    for (uint64_t at = 0; at < length; at += tile) {
      const uint32_t count = length - at < tile ? length - at : tile;
      const DataCopyExtParams burst{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
      CopyIn(gateQueue, gateGm[at], burst);
      CopyIn(upQueue, upGm[at], burst);
      Compute(count);
      CopyOut(yGm[at], burst);
    }
  }

 private:
  using InQueue = TQue<TPosition::VECIN, 1>;

  __aicore__ inline void CopyIn(InQueue& queue, const GlobalTensor<T>& from, const DataCopyExtParams& burst) {
    LocalTensor<T> local = queue.template AllocTensor<T>();
    DataCopyPad(local, from, burst, DataCopyPadExtParams<T>{false, 0, 0, 0});
    queue.EnQue(local);
  }

  __aicore__ inline void Compute(uint32_t count) {
    LocalTensor<T> gate = gateQueue.template DeQue<T>();
    LocalTensor<T> up = upQueue.template DeQue<T>();
    LocalTensor<T> y = yQueue.template AllocTensor<T>();
    Muls(y, gate, static_cast<T>(-1), count);
    Exp(y, y, count);
    Adds(y, y, static_cast<T>(1), count);
    Div(y, gate, y, count);
    Mul(y, y, up, count);
    yQueue.EnQue(y);
    gateQueue.FreeTensor(gate);
    upQueue.FreeTensor(up);
  }

  __aicore__ inline void CopyOut(const GlobalTensor<T>& to, const DataCopyExtParams& burst) {
    LocalTensor<T> y = yQueue.template DeQue<T>();
    DataCopyPad(to, y, burst);
    yQueue.FreeTensor(y);
  }

  TPipe pipe;
  InQueue gateQueue, upQueue;
  TQue<TPosition::VECOUT, 1> yQueue;
  GlobalTensor<T> gateGm, upGm, yGm;
  uint64_t length;
  uint32_t tile;
};

extern "C" __global__ __aicore__ void swi_glu(GM_ADDR gate, GM_ADDR up, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(tilingData, tiling);
  KernelSwiGlu<DTYPE_GATE> op;
  op.Init(gate, up, y, tilingData);
  op.Process();
}
