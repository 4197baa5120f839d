#pragma once

#include "isa/vector/operations.h"

namespace aivsim::isa {

/// What one repeat of a reducing instruction gives.
struct ReductionShape {
  explicit ReductionShape(const VectorInstruction& instruction)
      : has_index(instruction.op->cost == CostClass::repeat_extreme),
        results(instruction.op->cost == CostClass::pair_sum       ? instruction.lanes / 2
                : instruction.op->cost == CostClass::block_reduce ? 8
                                                                  : 1),
        fold(instruction.lanes / results),
        result_bytes(bytes_of(instruction.src0.type)) {
    const auto order = static_cast<AscendC::ReduceOrder>(instruction.mode);
    if (!has_index || order == AscendC::ReduceOrder::ORDER_ONLY_VALUE) return;
    result_bytes = order == AscendC::ReduceOrder::ORDER_ONLY_INDEX ? sizeof(uint32_t) : 2 * result_bytes;
  }

  /// The unit of the destination's repeat stride.
  uint32_t repeat_bytes() const { return results * result_bytes; }

  bool has_index;
  uint32_t results;
  /// Lanes for each result.
  uint32_t fold;
  uint32_t result_bytes;
};

}  // namespace aivsim::isa
