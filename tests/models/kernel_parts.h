// Short forms for the kernels of the models' tests.
#pragma once

#include "kernel_operator.h"
#include "tests/support/catch.h"
#include "tests/support/rig.h"

namespace aivsim::test {

using AscendC::HardEvent;
using models::Cycle;

inline AscendC::LocalTensor<float> ub_at(uint32_t address, uint32_t count) {
  return {AscendC::TPosition::VECCALC, address, count};
}

template <typename T>
AscendC::GlobalTensor<T> tensor_of(const GmArray<T>& array, size_t first = 0) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(array.data + first);
  return tensor;
}

template <HardEvent event>
void hand_over() {
  AscendC::SetFlag<event>(0);
  AscendC::WaitFlag<event>(0);
}

inline Cycle length_of(const TimedInstruction& timed) { return timed.timing.end - timed.timing.start; }
inline std::vector<TimedInstruction> loads_of(const Run& run) { return run.named("copy_gm_to_ubuf"); }
inline std::vector<TimedInstruction> stores_of(const Run& run) { return run.named("copy_ubuf_to_gm"); }

inline size_t inserted_syncs(const Run& run) {
  size_t count = 0;
  for (const auto& timed : run.instructions) count += timed.instruction.origin == isa::Origin::auto_sync ? 1 : 0;
  return count;
}

}  // namespace aivsim::test
