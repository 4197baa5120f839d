// Functions of Exp and Ln. Where the vendor documents a formula, we evaluate that one, to lose the digits that it
// loses.
#include <bit>
#include <cmath>
#include <numbers>

#include "isa/highlevel/formulas.h"
#include "isa/highlevel/rows.h"
#include "isa/highlevel/scalar_access.h"

namespace aivsim::highlevel::formula {
namespace {

/// e^x / 2, without overflow before the halving.
void half_exponential(const Tile& out, const Tile& x) {
  op::add(out, x, -std::numbers::ln2);
  op::exp(out, out);
}

/// ln(x + sqrt(x² + offset)) into `out`. Once the square overflows it is NaN.
void area_function(const Tile& out, const Tile& x, double offset, const Tile& slot) {
  op::mul(slot, x, x);
  op::add(slot, slot, offset);
  op::sqrt(slot, slot);
  op::add(slot, slot, x);
  op::div(out, slot, slot);
  op::mul(out, out, slot);
  op::ln(out, out);
}

/// How many bits the largest exponent has. Scalar waits for them, so that small exponents take few steps.
uint32_t exponent_bits(const Chunk& c) {
  const Tile magnitudes = c.t[0].as(DType::f32);
  const Tile largest = c.t[1].as(DType::f32);
  op::cast(magnitudes, c.y);
  op::abs(magnitudes, magnitudes);
  reduce_each_row(Fold::max, largest, magnitudes, {});
  const Number found = ScalarTurn().read(largest, 0, 0);
  return found.defined && found.value < 0x1p31 ? std::bit_width(static_cast<uint32_t>(found.value)) : 31;
}

/// (-1)^y into t[0]: NaN unless y is an integer. It leaves that NaN, or 0, in t[1].
void power_of_minus_one(const Chunk& c) {
  const Tile& result = c.t[0];
  op::clamp(result, c.y, -0x1p25, 0x1p25);
  op::cast(c.t[1], result, Rounding::down);
  op::sub(c.t[1], c.t[1], result);
  op::sqrt(c.t[1], c.t[1]);
  op::mul(result, result, 0.5);
  op::cast(c.t[2], result, Rounding::down);
  op::sub(result, c.t[2], result);
  op::mul(result, result, 4);
  op::add(result, result, 1);
  op::add(result, result, c.t[1]);
}

}  // namespace

/// With terms: e^floor(x) times that many of the series for the fraction.
void exp(const Chunk& c) {
  const auto terms = static_cast<uint32_t>(c.variant.parameter);
  if (terms == 0) return op::exp(c.out, c.x);
  std::array<double, 256> series{1};
  for (uint32_t i = 1; i <= terms; ++i) series[i] = series[i - 1] / i;
  op::cast(c.t[1], c.x, Rounding::down);
  op::sub(c.t[0], c.x, c.t[1]);
  op::exp(c.t[1], c.t[1]);
  polynomial(c.out, c.t[0], std::span(series).first(terms + 1));
  op::mul(c.out, c.out, c.t[1]);
}

void sinh(const Chunk& c) {
  op::mul(c.t[0], c.x, -1);
  half_exponential(c.t[0], c.t[0]);
  half_exponential(c.out, c.x);
  op::sub(c.out, c.out, c.t[0]);
}

void cosh(const Chunk& c) {
  half_exponential(c.out, c.x);
  op::fill(c.t[0], 0.25);
  op::div(c.t[0], c.t[0], c.out);
  op::add(c.out, c.out, c.t[0]);
}

/// (e^2x - 1) / (e^2x + 1), which is 1 to the last bit from 8.8 on.
void tanh(const Chunk& c) {
  op::clamp(c.t[0], c.x, -8.8, 8.8);
  op::mul(c.t[0], c.t[0], 2);
  op::exp(c.t[0], c.t[0]);
  op::add(c.out, c.t[0], -1);
  op::add(c.t[0], c.t[0], 1);
  op::div(c.out, c.out, c.t[0]);
}

void asinh(const Chunk& c) {
  op::abs(c.out, c.x);
  area_function(c.out, c.out, 1, c.t[0]);
  copy_sign(c.out, c.x, c.t[0]);
}

void acosh(const Chunk& c) { area_function(c.out, c.x, -1, c.t[0]); }

/// ln((1 + x) / (1 - x)) / 2.
void atanh(const Chunk& c) {
  op::mul(c.t[0], c.x, -1);
  op::add(c.t[0], c.t[0], 1);
  op::add(c.out, c.x, 1);
  op::div(c.out, c.out, c.t[0]);
  op::ln(c.out, c.out);
  op::mul(c.out, c.out, 0.5);
}

/// e^(y ln |x|), times (-1)^y where x is negative. A product that is NaN counts as 0, as on the device.
void real_power(const Chunk& c) {
  op::abs(c.t[0], c.x);
  op::ln(c.t[0], c.t[0]);
  op::mul(c.out, c.t[0], c.y);
  mask_numbers(c.t[1], c.out);
  op::bit_and(c.out, c.out, c.t[1]);
  op::exp(c.out, c.out);

  power_of_minus_one(c);
  mask_numbers(c.t[2], c.x);
  op::bit_not(c.t[2], c.t[2]);
  op::bit_and(c.t[1], c.t[1], c.t[2]);
  op::add(c.out, c.out, c.t[1]);
  op::add(c.t[0], c.t[0], -1);
  op::add(c.t[1], c.x, 0);  // turns -0 into 0
  op::sign_mask(c.t[1], c.t[1]);
  op::bit_and(c.t[0], c.t[0], c.t[1]);
  op::add(c.t[0], c.t[0], 1);
  op::mul(c.out, c.out, c.t[0]);
}

/// By squaring.
void integer_power(const Chunk& c) {
  const Tile& square = c.t[0];
  const Tile& factor = c.t[1];
  const Tile& mask = c.t[2];
  const auto multiply_where = [&](uint32_t bit, const Tile& value) {
    op::shift_left(mask, c.y, 31 - bit);
    op::sign_mask(mask, mask);
    op::add(factor, value, -1);
    op::bit_and(factor, factor, mask);
    op::add(factor, factor, 1);
    op::mul(c.out, c.out, factor);
  };
  const uint32_t bits = exponent_bits(c);
  op::fill(c.out, 1);
  op::copy(square, c.x);
  for (uint32_t bit = 0; bit < bits; ++bit) {
    multiply_where(bit, square);
    op::mul(square, square, square);
  }
  // A negative exponent leaves 0 unless the base is ±1, which is where x² (2 - x²) is positive.
  op::clamp(square, c.x, -2, 2);
  op::mul(square, square, square);
  op::mul(factor, square, -1);
  op::add(factor, factor, 2);
  op::mul(square, square, factor);
  op::max(square, square, 0);
  multiply_where(31, square);
}

}  // namespace aivsim::highlevel::formula
