// Functions of Exp and Ln. Where the vendor documents a formula, we evaluate that one, to lose the digits that it
// loses.
#include <cmath>

#include "isa/highlevel/formulas.h"

namespace aivsim::highlevel::formula {
namespace {

/// e^x / 2 into `out` and e^-x / 2 into t[0], without overflow before the halving.
void half_exponentials(const Chunk& c) {
  op::mul(c.t[0], c.x, 0.5);
  op::exp(c.t[0], c.t[0]);
  op::mul(c.out, c.t[0], 0.5);
  op::mul(c.out, c.out, c.t[0]);
  op::fill(c.t[0], 0.25);
  op::div(c.t[0], c.t[0], c.out);
}

/// Beyond it, the inverse hyperbolic functions grow as the logarithm alone.
constexpr double far = 0x1p60;

/// ln(1 + t[0]) + ln(max(`magnitude` / far, 1)) into `out`, which `magnitude` may be.
void log_one_plus(const Chunk& c, const Tile& magnitude) {
  const Tile& small = c.t[0];
  const Tile& sum = c.t[1];
  op::mul(c.out, magnitude, 1 / far);
  op::max(c.out, c.out, 1);
  op::ln(c.out, c.out);
  // What the sum rounded away comes back as a first-order term.
  op::add(sum, small, 1);
  op::add(c.t[2], sum, -1);
  op::sub(small, small, c.t[2]);
  op::div(small, small, sum);
  op::ln(sum, sum);
  op::add(sum, sum, small);
  op::add(c.out, c.out, sum);
}

/// Clears `value` where `source` is zero, even if it is NaN.
void clear_where_zero(const Tile& value, const Tile& source, const Tile& slot) {
  op::abs(slot, source);
  op::mul(slot.as(DType::s32), slot.as(DType::s32), -1);
  op::sign_mask(slot, slot);
  op::bit_and(value, value, slot);
}

/// (-1)^y into t[0]: NaN unless y is an integer.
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
  op::clamp(c.t[0], c.x, -200, 200);
  op::cast(c.t[1], c.t[0], Rounding::down);
  op::sub(c.t[0], c.t[0], c.t[1]);
  op::exp(c.t[1], c.t[1]);
  polynomial(c.out, c.t[0], std::span(series).first(terms + 1));
  op::mul(c.out, c.out, c.t[1]);
}

void sinh(const Chunk& c) {
  half_exponentials(c);
  op::sub(c.out, c.out, c.t[0]);
}

void cosh(const Chunk& c) {
  half_exponentials(c);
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

/// ln(1 + a + a² / (1 + sqrt(1 + a²))) for a = |x|.
void asinh(const Chunk& c) {
  op::abs(c.out, c.x);
  op::min(c.t[0], c.out, far);
  op::mul(c.t[1], c.t[0], c.t[0]);
  op::add(c.t[2], c.t[1], 1);
  op::sqrt(c.t[2], c.t[2]);
  op::add(c.t[2], c.t[2], 1);
  op::div(c.t[1], c.t[1], c.t[2]);
  op::add(c.t[0], c.t[0], c.t[1]);
  log_one_plus(c, c.out);
  copy_sign(c.out, c.x, c.t[0]);
}

/// ln(1 + d + sqrt(d) sqrt(d + 2)) for d = x - 1.
void acosh(const Chunk& c) {
  op::min(c.t[0], c.x, far);
  op::add(c.t[1], c.t[0], 1);
  op::add(c.t[0], c.t[0], -1);
  op::sqrt(c.t[1], c.t[1]);
  op::sqrt(c.t[2], c.t[0]);
  op::mul(c.t[1], c.t[1], c.t[2]);
  op::add(c.t[0], c.t[0], c.t[1]);
  log_one_plus(c, c.x);
}

/// ln((1 + x) / (1 - x)) / 2.
void atanh(const Chunk& c) {
  op::mul(c.t[0], c.x, -1);
  op::add(c.t[0], c.t[0], 1);
  op::add(c.out, c.x, 1);
  op::div(c.out, c.out, c.t[0]);
  op::ln(c.out, c.out);
  op::mul(c.out, c.out, 0.5);
}

/// e^(y ln |x|), times (-1)^y where x is negative.
void real_power(const Chunk& c) {
  op::abs(c.t[0], c.x);
  op::ln(c.t[0], c.t[0]);
  op::mul(c.out, c.t[0], c.y);
  clear_where_zero(c.out, c.y, c.t[1]);
  clear_where_zero(c.out, c.t[0], c.t[1]);
  op::exp(c.out, c.out);

  power_of_minus_one(c);
  op::add(c.t[0], c.t[0], -1);
  op::add(c.t[1], c.x, 0);  // turns -0 into 0
  op::sign_mask(c.t[1], c.t[1]);
  op::bit_and(c.t[0], c.t[0], c.t[1]);
  op::add(c.t[0], c.t[0], 1);
  op::mul(c.out, c.out, c.t[0]);
}

/// By squaring, over as many bits of the exponent as the parameter says.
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
  op::fill(c.out, 1);
  op::copy(square, c.x);
  for (uint32_t bit = 0; bit < static_cast<uint32_t>(c.variant.parameter); ++bit) {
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
