// The arithmetic of the vector unit: loops over dense lanes, which know nothing of masks, strides or UB.
#pragma once

#include "aivsim/vector/lowering.h"

namespace aivsim::isa {

using vec::Opcode;

/// A loop takes a multiple of this many lanes.
inline constexpr uint32_t lane_group = 8;

struct LaneWork {
  uint8_t* dst = nullptr;
  const uint8_t* src0 = nullptr;
  /// If it is null, comparisons and selections take `scalar`.
  const uint8_t* src1 = nullptr;
  /// A selection's bits, or the sixteen scales of a dequantisation.
  const uint8_t* table = nullptr;
  uint32_t lanes = 0;
  /// For a reduction, which takes one whole repeat: how many neighbours fold into one result.
  uint32_t fold = 0;
  uint64_t scalar = 0;
  uint8_t mode = 0;
  bool saturate_float = false;
  bool saturate_int = false;
  bool saturate_cast = true;
};

using LaneLoop = void (*)(const LaneWork&);

/// The fastest loop that this host can run; null if the operation lacks these types. All hosts give the same bits.
LaneLoop find_loop(Opcode code, DType dst, DType src);

namespace portable {
LaneLoop find_loop(Opcode code, DType dst, DType src);
}
namespace avx2 {
LaneLoop find_loop(Opcode code, DType dst, DType src);
}

}  // namespace aivsim::isa
