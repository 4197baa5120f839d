#include "isa/highlevel/tmp_size.h"

#include <algorithm>
#include <bit>

#include "aivsim/highlevel/softmax_passes.h"
#include "isa/machine.h"

namespace aivsim::highlevel::tmp_size {
namespace {

constexpr uint64_t repeat = isa::repeat_bytes;

uint64_t whole(uint64_t value, uint64_t unit) { return isa::round_up(value, unit); }
uint64_t blocks(uint64_t bytes) { return whole(bytes, isa::block_bytes); }
uint64_t per_block(uint32_t size) { return isa::block_bytes / std::max(size, 1U); }
TmpSize exactly(uint64_t bytes) { return {bytes, bytes}; }
TmpSize between(uint64_t min, uint64_t max) { return {min, std::max(min, max)}; }
TmpSize floats_per_row(uint64_t rows, uint64_t floats) { return between(4 * floats, 4 * floats * rows); }
TmpSize copies(uint64_t count, uint64_t bytes) { return between(count * repeat, count * bytes); }

/// The rows that are left after the first step of a pairwise reduction.
uint64_t after_first_fold(uint64_t count, bool halve) {
  const uint64_t power = std::bit_floor(std::max<uint64_t>(count, 1));
  return power == count && halve ? power / 2 : power;
}

uint64_t row_reduction(Reduction reduction, ReducedMatrix shape, uint32_t size) {
  const uint64_t rows = shape.rows;
  if (size == 1) return 2 * blocks(shape.columns) + 32 * rows;
  const uint64_t folded = after_first_fold(shape.columns, rows > 1);
  switch (reduction) {
    case Reduction::product:
      return repeat + (shape.may_overwrite ? 0 : 4 * (std::max<uint64_t>(folded, 8) + 8 * rows));
    case Reduction::sum:
    case Reduction::mean:
      return shape.may_overwrite || shape.columns <= 64 ? 0 : 4 * rows * folded;
    default:
      if (shape.may_overwrite || shape.columns <= per_block(size)) return 0;
      return rows * (uint64_t{shape.columns} * size < repeat ? 32 : repeat);
  }
}

}  // namespace

uint32_t live_copies(Function function, uint32_t size, bool reuse) {
  const auto by_type = [&](uint32_t for_float, uint32_t for_half) { return size == 4 ? for_float : for_half; };
  const uint32_t reused = reuse ? 1 : 0;
  switch (function) {
    case Function::log:
    case Function::log10:
    case Function::swish:
      return 0;
    case Function::round:
      return by_type(0, 1);
    case Function::floor:
    case Function::log2:
      return by_type(0, 2);
    case Function::frac:
    case Function::geglu:
      return by_type(0, 4);
    case Function::reglu:
    case Function::swiglu:
      return by_type(0, 6);
    case Function::bitwise_xor:
    case Function::clamp_max:
    case Function::clamp_min:
    case Function::sigmoid:
      return 1;
    case Function::acosh:
    case Function::ceil:
    case Function::trunc:
      return by_type(1, 2);
    case Function::atanh:
    case Function::axpy:
    case Function::sinh:
    case Function::tanh:
      return by_type(1, 4);
    case Function::fmod:
      return by_type(1, 8);
    case Function::acos:
    case Function::asin:
    case Function::cosh:
      return by_type(2, 6);
    case Function::asinh:
    case Function::sign:
    case Function::gelu:
    case Function::faster_gelu:
    case Function::faster_gelu_v2:
      return 3;
    case Function::erf:
      return by_type(3, 8);
    case Function::cos:
    case Function::exp:
    case Function::sin:
      return by_type(3 - reused, 8);
    case Function::tan:
      return by_type(4, 10);
    case Function::atan:
      return by_type(5, 12);
    case Function::erfc:
      return by_type(7, 16);
    case Function::digamma:
      return by_type(7 - reused, 16);
    case Function::lgamma:
      return by_type(8 - reused, 26);
    case Function::power:
      return power_live_copies(false, false, size);
  }
  return 0;
}

uint32_t power_live_copies(bool both_tensors, bool integer, uint32_t size) {
  if (!integer && size != 4) return 14;
  return (integer ? 6 : 4) + (both_tensors ? 0 : 1);
}

TmpSize elementwise(Function function, uint64_t count, uint32_t size, bool reuse) {
  const uint64_t live = live_copies(function, size, reuse);
  switch (function) {
    case Function::axpy:
      if (size == 4) return {};
      break;
    case Function::reglu:
      if (size == 4) return exactly(repeat);
      break;
    case Function::log2:
      if (size == 2) return copies(1, 4 * count);
      break;
    case Function::acosh:
      return between(live * repeat, std::max(live * count, repeat) * size);
    case Function::exp:
      if (size == 2) return copies(4, 4 * count);
      break;
    case Function::clamp_max:
    case Function::clamp_min:
      return between(8 * per_block(size), count);
    case Function::gelu:
    case Function::faster_gelu:
    case Function::faster_gelu_v2:
      return copies(live, 4 * count);
    case Function::power:
      return power(count, size, false, false);
    default:
      break;
  }
  return copies(live, count * size);
}

TmpSize power(uint64_t count, uint32_t size, bool both_tensors, bool integer) {
  const uint64_t live = power_live_copies(both_tensors, integer, size);
  const uint64_t extra = integer ? 0 : repeat;
  return between(live * (size == 4 ? repeat : repeat / 2) + extra, live * count * size + extra);
}

TmpSize cumulative_sum(uint64_t rows, uint64_t columns, uint32_t size, bool along_rows) {
  if (!along_rows) return exactly(size == 2 ? 4 * rows * columns : 0);
  const uint64_t row_bytes = columns * (size == 2 ? 6 : 8);
  return between(16 * row_bytes, whole(rows, 16) * row_bytes);
}

TmpSize softmax(uint64_t rows, uint64_t pitch, uint32_t size) {
  return floats_per_row(rows, per_block(size) + pitch + 64);
}

TmpSize softmax_flash(uint64_t rows, uint64_t pitch, uint32_t size, bool update) {
  return update ? floats_per_row(rows, 4 * per_block(size) + 2 * pitch) : softmax(rows, pitch, size);
}

TmpSize softmax_flash_v2(uint64_t rows, uint64_t pitch, uint32_t size, uint32_t sum_size, bool basic_block,
                         bool packed) {
  const bool whole_repeats = basic_block && pitch % 64 == 0;
  const uint64_t fewest_rows = packed ? std::min(per_block(size), rows) : whole_repeats ? 8 : 1;
  const bool blocked = whole_repeats && rows % 8 == 0;
  while (blocked && rows * pitch >= 16384) rows /= 2;
  return between(fewest_rows * flash_v2_row_bytes(pitch, size, sum_size, whole_repeats),
                 rows * flash_v2_row_bytes(pitch, size, sum_size, blocked));
}

TmpSize softmax_flash_v3(uint64_t rows, uint64_t pitch, uint32_t sum_size) {
  return floats_per_row(rows, 5 * per_block(sum_size) + 2 * pitch + 64);
}

TmpSize softmax_gradient(uint64_t rows, uint64_t pitch, uint32_t size, bool front) {
  return floats_per_row(rows, per_block(size) * (front && size != 2 ? 1 : 2) + pitch * (size == 2 ? 3 : 1) + 64);
}

TmpSize layer_norm(uint64_t rows, uint64_t pitch, uint32_t size, bool reuse) {
  const uint64_t live = reuse && size == 4 ? 2 : 3;
  const uint64_t moments = 2 * blocks(4 * rows);
  return between(live * blocks(4 * pitch) + moments, live * blocks(4 * rows * pitch) + moments);
}

TmpSize layer_norm_with_rstd(uint64_t rows, uint64_t pitch, uint32_t size) {
  const TmpSize last_step = normalize(rows, pitch, size);
  return between(last_step.min + blocks(4 * rows), last_step.max + blocks(4 * rows));
}

TmpSize normalize(uint64_t rows, uint64_t pitch, uint32_t gamma_size) {
  return between(std::max(blocks(4 * rows), 4 * pitch * (gamma_size == 4 ? 2 : 4)), 8 * pitch * (1 + whole(rows, 8)));
}

TmpSize rms_norm(uint64_t rows, uint64_t pitch, uint32_t size) {
  const uint64_t floats = pitch * (size == 2 ? 2 : 1);
  return between(4 * (floats + 8), 4 * (rows * floats + whole(rows, std::max<uint64_t>(per_block(size), 1))));
}

TmpSize batch_norm(uint64_t rows, uint64_t columns, uint32_t size, bool basic_block) {
  const uint64_t strip = basic_block ? 64 : per_block(size);
  const uint64_t moments = 2 * blocks(4 * columns);
  return between(12 * rows * strip + moments, 3 * blocks(4 * rows * columns) + moments);
}

TmpSize layer_norm_gradient(uint64_t rows, uint64_t pitch, uint32_t size, bool reuse) {
  const uint64_t row_bytes = pitch * size * (size == 2 ? 9 : reuse ? 4 : 6);
  return {std::min(rows, pitch) * row_bytes, std::max(rows, pitch) * row_bytes};
}

TmpSize affine_gradient(uint64_t rows, uint64_t pitch, uint32_t size) {
  return floats_per_row(rows, pitch * (size == 2 ? 4 : 2));
}

TmpSize welford_update(uint64_t count, uint32_t size, bool reuse) {
  return copies(size == 2 ? 3 : reuse ? 1 : 2, 4 * whole(count, 64));
}

TmpSize welford_finalize(uint64_t count) { return between(4 * repeat, 2 * repeat + 8 * count); }

TmpSize reduce(Reduction reduction, ReducedMatrix shape, uint32_t size) {
  if (shape.along_rows) return exactly(row_reduction(reduction, shape, size));
  if (shape.may_overwrite) return {};
  return exactly(after_first_fold(shape.rows, shape.rows > 1) * blocks(uint64_t{shape.columns} * size));
}

TmpSize row_sums(uint64_t columns, uint32_t size) {
  return exactly(blocks(whole(columns * size, repeat) / repeat * size));
}

TmpSize row_means(uint64_t columns, uint32_t size, bool in_float) {
  const uint64_t repeats = whole(columns * (in_float ? 4 : size), repeat) / repeat;
  return exactly(blocks(repeats) + (in_float ? 2 * blocks(2 * columns) : 0));
}

TmpSize xor_sum(uint64_t count, bool reuse) { return exactly(copies(reuse ? 2 : 3, 2 * count).max); }

TmpSize sort(uint64_t count) { return exactly(8 * count); }

TmpSize top_k(uint64_t rows, uint64_t columns, bool small, bool has_indices, bool largest) {
  const uint64_t indices = has_indices ? 0 : 4;
  return exactly(small ? rows * columns * (8 + indices + (largest ? 0 : 4)) + 64 : columns * (16 + indices));
}

TmpSize broadcast(uint64_t rows, uint64_t columns, uint64_t src_count, uint32_t size, bool along_rows) {
  const uint64_t widened = size == 1 ? blocks(2 * src_count) + blocks(2 * rows * columns) : 0;
  if (src_count == 1 || src_count == rows * columns) return exactly(size == 1 ? widened + 32 : 0);
  if (!along_rows) return exactly(widened + 32);
  size = std::max(size, 2U);
  const uint64_t staged_row = columns * size % 32 == 0 ? 0 : blocks(columns * size);
  return between(per_block(size) * (32 + staged_row) + widened, 32 * whole(rows, 8) + rows * staged_row + widened);
}

TmpSize pad(uint64_t count) { return between(1024, 64 * whole(count, 16)); }

TmpSize transpose(AscendC::TransposeType type, uint64_t rows, uint32_t size) {
  using Type = AscendC::TransposeType;
  if (type == Type::TRANSPOSE_ND2ND_ONLY) return {};
  const uint64_t square = 16 * 16 * size;
  return type <= Type::TRANSPOSE_NZ2NZ_0213 ? between(square, 16 * rows * size) : exactly(2 * square);
}

TmpSize convert_format(AscendC::TransDataConfig formats, Volume volume) {
  using Format = AscendC::DataFormat;
  const uint64_t channel = 2 * uint64_t{volume.depth} * whole(volume.area, 16);
  const uint64_t batch = channel * whole(volume.channels, 16);
  const uint64_t batches = whole(volume.batches, 16);
  if (formats.dstFormat == Format::NDC1HWC0) return exactly(batch + channel);
  if (formats.srcFormat == Format::NDC1HWC0) return exactly(batch + 512);
  if (formats.dstFormat == Format::FRACTAL_Z_3D)
    return exactly(batches * batch + std::max(channel * volume.channels, 2 * batches * volume.depth * volume.area));
  return exactly(batches * batch * (volume.batches % 16 == 0 && volume.channels % 16 == 0 ? 1 : 2));
}

TmpSize select(uint64_t count, uint32_t mask_size) {
  const auto bytes = [&](uint64_t elements) {
    return std::max<uint64_t>(1024, 2 * whole(elements, 32) + 512) + blocks(count * mask_size);
  };
  return {bytes(std::min<uint64_t>(count, 4096)), bytes(count)};
}

TmpSize drop_out(uint64_t count) { return copies(2, 4 * count); }
TmpSize quantize(uint64_t count) { return between(2 * repeat, blocks(2 * count)); }
TmpSize dequantize(uint64_t rows, uint64_t columns) {
  return between(4 * (72 + 2 * columns), 4 * (72 + (rows + 1) * columns));
}

TmpSize anti_quantize(uint64_t rows, uint64_t columns, uint64_t scales, bool transposed) {
  if (scales == 1) return between(1024, 4 * rows * columns);
  return exactly(transposed ? 320 * scales : 8 * scales + repeat * rows);
}

}  // namespace aivsim::highlevel::tmp_size
