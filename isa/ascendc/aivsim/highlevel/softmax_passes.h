// How the device splits a softmax's rows into passes. Kernels and hosts both ask.
#pragma once

#include "aivsim/highlevel/tiling_structs.h"

namespace aivsim::highlevel {

/// As many rows at a time as have `row_bytes` of temporary space each, in multiples of `unit`.
template <typename Tiling>
constexpr Tiling softmax_passes(uint32_t rows, uint32_t columns, uint32_t sum_size, uint32_t row_bytes,
                                uint32_t tmp_bytes, bool equal_passes, uint32_t unit = 8) {
  const uint32_t block = sum_size == 0 ? 0 : 32 / sum_size;
  uint32_t pass = tmp_bytes / row_bytes > rows ? rows : tmp_bytes / row_bytes;
  if (pass < rows && pass > unit) pass -= pass % unit;
  if (equal_passes && pass > 8 && rows % 8 == 0 && columns % 64 == 0) {
    while (pass % 8 != 0 || rows % pass != 0) --pass;
    while (uint64_t{pass} * columns >= 16384) pass /= 2;
  }
  const uint32_t passes = pass == 0 ? 0 : rows / pass;
  const uint32_t tail = pass == 0 ? 0 : rows % pass;
  return {rows,           columns, rows * columns, rows,         block,  rows * block, pass,           columns,
          pass * columns, pass,    block,          pass * block, passes, tail,         tail * columns, tail * block};
}

constexpr uint32_t flash_v2_row_bytes(uint32_t columns, uint32_t src_size, uint32_t sum_size, bool basic_block) {
  const uint32_t block = sum_size == 0 ? 0 : 32 / sum_size;
  const uint32_t widened = src_size == 2 ? columns + (basic_block ? 0 : block) : 0;
  return 4 * (block + widened + (basic_block && columns == 1024 ? 128 : 64));
}

constexpr AscendC::tiling::SoftMaxTiling flash_v2_passes(uint32_t rows, uint32_t columns, uint32_t src_size,
                                                         uint32_t sum_size, uint32_t tmp_bytes, bool basic_block,
                                                         bool packed) {
  const bool blocked = basic_block && rows % 8 == 0 && columns % 64 == 0;
  return softmax_passes<AscendC::tiling::SoftMaxTiling>(rows, columns, sum_size,
                                                        flash_v2_row_bytes(columns, src_size, sum_size, blocked),
                                                        tmp_bytes, blocked, packed && src_size == 2 ? 16 : 8);
}

}  // namespace aivsim::highlevel
