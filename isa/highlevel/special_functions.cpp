// The error and gamma functions.
#include <cmath>
#include <numbers>

#include "isa/highlevel/formulas.h"

namespace aivsim::highlevel::formula {
namespace {

/// Least-squares fit of erf(x) / sqrt(w) in w - 3/8, where w = x² / (8 + x²), for |x| ≤ 4. Relative error 2.0e-6.
constexpr std::array erf_fit{1.62981487, -2.10224057, 3.56408252,  -4.78278711, 2.67988531,
                             3.5046775,  -4.35698543, -3.86257053, 2.69007946};
/// Least-squares fit of erfc(a) e^(a²) (1 + 2a) in (a - 2) / (a + 2), for 0 ≤ a ≤ 10.5. Relative error 1.9e-8.
constexpr std::array erfc_fit{1.27697839,     -0.0927640207, -0.166031204,  0.164056082,    -0.0542061646,
                              -0.00806373496, 0.00863626877, 0.00132106047, -0.00123297991, -0.000405077866};

void invert(const Tile& out, const Tile& value) {
  op::fill(out, 1);
  op::div(out, out, value);
}

/// x less the nearest integer.
void offset_from_integer(const Tile& out, const Tile& x) {
  op::cast(out, x, Rounding::nearest);
  op::sub(out, x, out);
}

/// sin(π `turns`), for turns within ±1/2. It overwrites `turns`.
void sine_of_turns(const Tile& out, const Tile& turns, const Tile& slot) {
  op::mul(turns, turns, std::numbers::pi);
  sine_series(out, turns, slot);
}

void mask_negatives(const Tile& mask, const Tile& x) {
  op::add(mask, x, 0);  // turns -0 into 0
  op::sign_mask(mask, mask);
}

/// ln Γ(t[0]) into `out`, by Stirling's series. Arguments below 4 first take four steps up.
void positive_lgamma(const Chunk& c) {
  const auto& [argument, is_small, product, shifted, inverse, series] = c.t;
  op::min(shifted, argument, 4);
  op::add(inverse, shifted, -4);
  op::sign_mask(is_small, inverse);
  op::copy(product, shifted);
  for (int step = 1; step < 4; ++step) {
    op::add(inverse, shifted, step);
    op::mul(product, product, inverse);
  }
  op::ln(product, product);
  op::bit_and(product, product, is_small);
  op::fill(shifted, 4);
  op::bit_and(shifted, shifted, is_small);
  op::add(shifted, shifted, argument);

  invert(inverse, shifted);
  op::mul(is_small, inverse, inverse);
  polynomial(series, is_small, std::array{1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680});
  op::mul(series, series, inverse);
  op::add(series, series, 0.5 * std::log(2 * std::numbers::pi) - 0.5);
  op::ln(c.out, shifted);
  op::add(c.out, c.out, -1);
  op::add(shifted, shifted, -0.5);
  op::mul(c.out, c.out, shifted);
  op::sub(c.out, c.out, product);
  op::add(c.out, c.out, series);
}

/// ψ(t[0]) into `out`, by the asymptotic series six steps up.
void positive_digamma(const Chunk& c) {
  constexpr int steps = 6;
  const auto& [argument, one, term, square, series, unused] = c.t;
  op::fill(one, 1);
  op::add(term, argument, steps);
  op::ln(c.out, term);
  op::div(term, one, term);
  op::axpy(c.out, term, -0.5);
  op::mul(square, term, term);
  polynomial(series, square, std::array{0.0, 1.0 / 12, -1.0 / 120, 1.0 / 252});
  for (int step = steps - 1; step >= 0; --step) {
    op::add(term, argument, step);
    op::div(term, one, term);
    op::add(series, series, term);
  }
  op::sub(c.out, c.out, series);
}

}  // namespace

void erf(const Chunk& c) {
  const Tile& root = c.t[0];
  op::clamp(root, c.x, -4, 4);
  op::mul(c.t[1], root, root);
  op::add(c.out, c.t[1], 8);
  op::div(c.t[1], c.t[1], c.out);
  op::add(c.t[1], c.t[1], -0.375);
  op::sqrt(c.out, c.out);
  op::div(root, root, c.out);
  polynomial(c.out, c.t[1], erf_fit);
  op::mul(c.out, c.out, root);
}

void erfc(const Chunk& c) {
  const auto& [magnitude, first, second, coarse, unused, also_unused] = c.t;
  op::abs(magnitude, c.x);
  op::min(magnitude, magnitude, 10.5);
  op::add(first, magnitude, -2);
  op::add(second, magnitude, 2);
  op::div(first, first, second);
  polynomial(c.out, first, erfc_fit);
  op::mul(first, magnitude, 2);
  op::add(first, first, 1);
  op::div(c.out, c.out, first);

  // e^(-a²) in two factors, of which the larger has an exact exponent.
  op::add(coarse, magnitude, 0x1p17);
  op::add(coarse, coarse, -0x1p17);
  op::sub(first, coarse, magnitude);
  op::add(second, coarse, magnitude);
  op::mul(first, first, second);
  op::exp(first, first);
  op::mul(c.out, c.out, first);
  op::mul(first, coarse, -1);
  op::mul(first, first, coarse);
  op::exp(first, first);
  op::mul(c.out, c.out, first);

  // erfc(-a) = 2 - erfc(a)
  copy_sign(c.out, c.x, first);
  op::sign_mask(first, c.x);
  op::fill(second, 2);
  op::bit_and(second, second, first);
  op::add(c.out, c.out, second);
}

/// For negative x, ln |Γ(x)| = ln π - ln |x| - ln |sin πx| - ln Γ(|x|).
void lgamma(const Chunk& c) {
  const auto& [magnitude, turns, reflected, slot, unused, also_unused] = c.t;
  op::abs(magnitude, c.x);
  positive_lgamma(c);
  // Every float from 2^24 on is a pole, and infinity is to be one too.
  op::min(magnitude, magnitude, 0x1p25);
  offset_from_integer(turns, magnitude);
  op::abs(turns, turns);
  sine_of_turns(reflected, turns, slot);
  op::ln(reflected, reflected);
  op::ln(magnitude, magnitude);
  op::add(reflected, reflected, magnitude);
  op::min(slot, c.out, 1e30);
  op::add(reflected, reflected, slot);
  op::mul(reflected, reflected, -1);
  op::add(reflected, reflected, std::log(std::numbers::pi));

  mask_negatives(slot, c.x);
  op::bit_and(reflected, reflected, slot);
  op::bit_not(slot, slot);
  op::bit_and(c.out, c.out, slot);
  op::bit_or(c.out, c.out, reflected);
}

/// For negative x, ψ(x) = ψ(1 - x) - π cot πx.
void digamma(const Chunk& c) {
  const auto& [argument, turns, sine, cosine, slot, is_negative] = c.t;
  mask_negatives(is_negative, c.x);
  op::fill(slot, 1);
  op::bit_and(slot, slot, is_negative);
  op::abs(argument, c.x);
  op::add(argument, argument, slot);
  positive_digamma(c);

  offset_from_integer(turns, c.x);
  op::abs(argument, turns);
  op::mul(argument, argument, -1);
  op::add(argument, argument, 0.5);
  sine_of_turns(sine, turns, slot);
  sine_of_turns(cosine, argument, slot);
  op::div(cosine, cosine, sine);
  op::div(sine, sine, sine);  // NaN at the poles
  op::mul(cosine, cosine, sine);
  op::bit_and(cosine, cosine, is_negative);
  op::axpy(c.out, cosine, -std::numbers::pi);
}

}  // namespace aivsim::highlevel::formula
