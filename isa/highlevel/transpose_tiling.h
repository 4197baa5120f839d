// What the transposes and their host helpers agree on.
#pragma once

#include "aivsim/highlevel/shape.h"
#include "isa/highlevel/tile.h"

namespace aivsim::highlevel {

/// Attention heads: [batches, heads, rows, width], where the rows are padded to 16.
struct Heads {
  static constexpr uint32_t side = 16;

  uint32_t batches, count, rows, width;

  uint32_t strips() const { return ceil_div(width, side); }
  uint32_t merged_strips() const { return ceil_div(count * width, side); }
  /// Where a column of one head starts in NZ data that keeps the heads apart, and in NZ data that has them merged.
  uint32_t apart(uint32_t batch, uint32_t head, uint32_t column) const {
    return ((batch * count + head) * strips() + column / side) * rows * side + column % side;
  }
  uint32_t merged(uint32_t batch, uint32_t column) const {
    return (batch * merged_strips() + column / side) * rows * side + column % side;
  }
};

/// The shape lies in the same fields as on the device, because some kernels fill them in themselves.
inline ConfusionTransposeTiling tiling_of(AscendC::TransposeType type, const Heads& heads, uint32_t size) {
  using Type = AscendC::TransposeType;
  const uint32_t block = isa::block_bytes / size;
  if (type == Type::TRANSPOSE_ND2ND_ONLY) return {block, heads.rows, heads.width};
  if (type <= Type::TRANSPOSE_NZ2NZ_0213)
    return {block, heads.batches, heads.count, heads.strips() * Heads::side, heads.rows};
  ConfusionTransposeTiling tiling{block, heads.batches, heads.count, heads.width};
  (type == Type::TRANSPOSE_NZ2NZ_012_WITH_N ? tiling.param7 : tiling.param6) = heads.rows / Heads::side;
  return tiling;
}

inline Heads heads_of(AscendC::TransposeType type, const ConfusionTransposeTiling& tiling) {
  using Type = AscendC::TransposeType;
  if (type == Type::TRANSPOSE_ND2ND_ONLY) return {1, 1, tiling.param1, tiling.param2};
  const uint32_t row_blocks = type == Type::TRANSPOSE_NZ2NZ_012_WITH_N ? tiling.param7 : tiling.param6;
  return {tiling.param1, tiling.param2, type <= Type::TRANSPOSE_NZ2NZ_0213 ? tiling.param4 : row_blocks * Heads::side,
          tiling.param3};
}

inline bool is_convertible(AscendC::TransDataConfig formats) {
  using Format = AscendC::DataFormat;
  const auto is_blocked = [](Format format) { return format == Format::NDC1HWC0 || format == Format::FRACTAL_Z_3D; };
  return formats.srcFormat == Format::NCDHW ? is_blocked(formats.dstFormat)
                                            : is_blocked(formats.srcFormat) && formats.dstFormat == Format::NCDHW;
}

}  // namespace aivsim::highlevel
