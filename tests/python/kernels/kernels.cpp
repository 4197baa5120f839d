// Two entries, so that the tests wait for few compiles. Each fault's line has a tag.
#include "kernel_operator.h"

using namespace AscendC;

#ifndef ELEMENT
#define ELEMENT float
#endif

struct Plan {
  uint16_t step;
  uint64_t count;
};

enum Fault : int32_t { none, race, deadlock, crash, endless, overrun, truncated };

// z[i] = x[i] + offset, where each block takes `count` elements.
extern "C" __global__ __aicore__ void shift(GM_ADDR x, GM_ADDR z, float offset, uint32_t count, Fault fault) {
  GlobalTensor<ELEMENT> xGm, zGm;
  xGm.SetGlobalBuffer((__gm__ ELEMENT*)x + GetBlockIdx() * count);
  zGm.SetGlobalBuffer((__gm__ ELEMENT*)z + GetBlockIdx() * count);
  if (count == 0) return;
  TPipe pipe;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, 8192);
  LocalTensor<ELEMENT> values = buffer.Get<ELEMENT>();

  DataCopy(values, xGm, count);
  if (fault != deadlock) SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
  WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);  // [deadlock]
  Adds(values, values, static_cast<ELEMENT>(offset), count);
  if (fault != race) PipeBarrier<PIPE_ALL>();
  if (fault == crash) __builtin_trap();  // [crash]
  for (volatile int32_t spinning = fault; spinning == endless;) {
  }
  if (fault == truncated) --count;
  DataCopy(zGm[fault == overrun ? 4096 : 0], values, count);  // [store]
}

// Writes down what it was given.
template <typename T>
__global__ __aicore__ void echo(__gm__ int64_t* seen, __gm__ T* values, T number, int8_t small, bool flag,
                                Plan by_value, GM_ADDR by_address) {
  values[0] = number;
  seen[0] = small;
  seen[1] = flag;
  seen[2] = by_value.step + by_value.count;
  seen[3] = by_address == nullptr ? -1 : reinterpret_cast<__gm__ Plan*>(by_address)->count;
}
