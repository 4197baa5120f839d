#include "isa/highlevel/scalar_access.h"

#include "aivsim/highlevel/math.h"
#include "isa/frame/events.h"
#include "isa/highlevel/basic.h"
#include "isa/highlevel/scalar_work.h"
#include "isa/highlevel/scratch.h"

namespace aivsim::highlevel {
namespace {

double value_of_bits(DType type, uint32_t bits) {
  switch (type) {
    case DType::f16:
      return isa::half_to_float(bits);
    case DType::bf16:
      return isa::bfloat16_to_float(bits);
    case DType::f32:
      return isa::float_of_bits(bits);
    case DType::s16:
      return static_cast<int16_t>(bits);
    default:
      return static_cast<int32_t>(bits);
  }
}

/// Each block of the first repeat comes from the one before, and so does each further repeat.
void continue_ramp(const Tile& dst, double step) {
  const uint32_t block = lanes_per_block(dst.type);
  const uint32_t lanes = lanes_per_repeat(dst.type);
  for (uint32_t done = block; done < dst.columns; done += done < lanes ? block : lanes) {
    const uint32_t width = done < lanes ? block : lanes;
    charge(ScalarWork::next_round);
    op::add(dst.column_range(done, std::min(width, dst.columns - done)), dst.column_range(done - width, width),
            width * step);
  }
}

}  // namespace

ScalarTurn::ScalarTurn(Drain drain) {
  if (drain == Drain::vector) frame::hand_over_by_pipe(isa::Pipe::vector, isa::Pipe::scalar);
}

ScalarTurn::~ScalarTurn() { frame::hand_over_by_pipe(isa::Pipe::scalar, isa::Pipe::vector); }

Number ScalarTurn::read(const Tile& tile, uint32_t row, uint32_t column) const {
  Number number;
  isa::port().load(tile.at(row, column), tile.type, &number.bits, isa::bytes_of(tile.type), &number.defined);
  number.value = value_of_bits(tile.type, number.bits);
  return number;
}

void ScalarTurn::write(const Tile& tile, uint32_t row, uint32_t column, double value, bool defined) const {
  const uint64_t bits = element_bits(tile.type, value);
  isa::port().store(tile.at(row, column), tile.type, &bits, isa::bytes_of(tile.type), defined);
}

void fill_ramp(const Tile& dst, double first, double step) {
  for (uint32_t i = 0; i < std::min(lanes_per_block(dst.type), dst.columns); ++i)
    op::fill_columns(dst, i, 1, first + i * step);
  continue_ramp(dst, step);
}

void arange(Operand dst, double first, double step, int32_t count) {
  if (!require(count >= 0, "the count of {} is negative", count)) return;
  const uint32_t block = lanes_per_block(dst.type);
  const uint32_t lanes = lanes_per_repeat(dst.type);
  const auto length = static_cast<uint32_t>(count);
  require_fits_ub({length}, dst.type);
  {
    const ScalarTurn scalar(Drain::nothing);
    for (uint32_t i = 0; i < std::min(block, length); ++i) scalar.write(vector_of(dst, length), 0, i, first + i * step);
  }
  if (length <= block) return;
  // Like the device, it fills whole blocks and leaves the mask of its last step.
  continue_ramp(vector_of(dst, padded(length, dst.type)), step);
  const uint32_t last_step = length <= lanes ? block : padded(length % lanes, dst.type);
  use_lanes(0, last_step == 0 || last_step == lanes ? 128 : last_step);
}

}  // namespace aivsim::highlevel
