#include "isa/highlevel/scalar_access.h"

#include "aivsim/highlevel/math.h"
#include "isa/highlevel/basic.h"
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

}  // namespace

ScalarTurn::ScalarTurn() { isa::hand_over(isa::Pipe::vector, isa::Pipe::scalar); }
ScalarTurn::~ScalarTurn() { isa::hand_over(isa::Pipe::scalar, isa::Pipe::vector); }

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
  const uint32_t block = lanes_per_block(dst.type);
  {
    const ScalarTurn scalar;
    for (uint32_t i = 0; i < std::min(block, dst.columns); ++i) scalar.write(dst, 0, i, first + i * step);
  }
  for (uint32_t done = block; done < dst.columns; done *= 2) {
    op::add(dst.column_range(done, std::min(done, dst.columns - done)), dst, done * step);
  }
}

void arange(Operand dst, double first, double step, int32_t count) {
  if (!require(count >= 0, "the count of {} is negative", count)) return;
  const uint32_t block = lanes_per_block(dst.type);
  const uint32_t lanes = lanes_per_repeat(dst.type);
  const auto length = static_cast<uint32_t>(count);
  require_fits_ub({length}, dst.type);
  if (length <= block) return fill_ramp(vector_of(dst, length), first, step);
  // Like the device, it fills whole blocks and leaves the mask of its last step.
  fill_ramp(vector_of(dst, padded(length, dst.type)), first, step);
  const uint32_t last_step = length <= lanes ? block : padded(length % lanes, dst.type);
  use_lanes(0, last_step == 0 || last_step == lanes ? 128 : last_step);
}

}  // namespace aivsim::highlevel
