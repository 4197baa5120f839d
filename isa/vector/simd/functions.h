// The functions of float lanes. None uses libm or a fused multiply-add, so that every host gives the same bits.
#pragma once

#include "isa/vector/simd/rounding.h"

namespace aivsim::isa::AIVSIM_SIMD {

/// Both pass NaN on, and put -0 below +0.
AIVSIM_INLINE Floats larger(Floats a, Floats b) {
  return nan_where(is_nan(a), a == b ? from_bits(bits(a) & bits(b)) : a > b ? a : b);
}
AIVSIM_INLINE Floats smaller(Floats a, Floats b) {
  return nan_where(is_nan(a), a == b ? from_bits(bits(a) | bits(b)) : a < b ? a : b);
}
AIVSIM_INLINE Floats relu(Floats x) { return x <= 0.0F ? Floats{} : x; }

AIVSIM_INLINE int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }
AIVSIM_INLINE int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
AIVSIM_INLINE int64_t relu(int64_t x) { return larger(x, 0); }

/// In two steps, so that the result may overflow or be subnormal, and is rounded once.
AIVSIM_INLINE Floats times_power_of_two(Floats x, Ints exponent) {
  const Ints first = exponent >> 1;
  return x * from_bits((first + 127) << 23) * from_bits((exponent - first + 127) << 23);
}

/// The magnitude of a finite number other than 0 as `fraction` * 2^`exponent`, with `fraction` in [1, 2).
struct Split {
  AIVSIM_INLINE explicit Split(Floats x) {
    const Ints subnormal = magnitude(x) < 0x1p-126F;
    const Ints normal = bits(magnitude(subnormal ? x * 0x1p24F : x));
    fraction = from_bits((normal & 0x7FFFFF) | 0x3F800000);
    exponent = (normal >> 23) - 127 - (subnormal & 24);
  }

  Floats fraction;
  Ints exponent;
};

// ln 2 in two parts. The first is short enough for its product with an exponent to be exact.
inline constexpr float ln2_high = 0x1.62Ep-1F;
inline constexpr float ln2_low = static_cast<float>(0.6931471805599453 - 0x1.62Ep-1);

/// Within one unit in the last place.
AIVSIM_INLINE Floats exponential(Floats x) {
  const Floats bounded = x > -105.0F ? (x < 89.0F ? x : all(89.0F)) : all(-105.0F);
  const Floats doublings = (bounded * 1.44269504F + 0x1.8p23F) - 0x1.8p23F;
  const Floats high = bounded - doublings * ln2_high;
  const Floats low = doublings * ln2_low;
  const Floats r = high - low;
  Floats series = r * (1.0F / 5040) + 1.0F / 720;
  series = series * r + 1.0F / 120;
  series = series * r + 1.0F / 24;
  series = series * r + 1.0F / 6;
  series = series * r + 0.5F;
  const Floats near_one = 1.0F + (high + (series * (r * r) - low));
  return nan_where(is_nan(x), times_power_of_two(near_one, __builtin_convertvector(doublings, Ints)));
}

/// Within one unit in the last place, by the series of 2 atanh(f / (2 + f)).
AIVSIM_INLINE Floats logarithm(Floats x) {
  const Split split(x);
  const Ints halved = split.fraction > 1.41421356F;
  const Floats f = (halved ? split.fraction * 0.5F : split.fraction) - 1.0F;
  const Floats doublings = to_floats(split.exponent - halved);
  const Floats s = f / (2.0F + f);
  const Floats z = s * s;
  const Floats series = z * (2.0F / 3 + z * (2.0F / 5 + z * (2.0F / 7 + z * (2.0F / 9 + z * (2.0F / 11)))));
  const Floats square = 0.5F * f * f;
  const Floats result = doublings * ln2_high + (f - (square - (s * (square + series) + doublings * ln2_low)));
  const Floats infinity = from_bits(all(infinity_bits));
  return nan_where(is_nan(x) | (x < 0.0F), x == 0.0F ? -infinity : x == infinity ? infinity : result);
}

/// The middle of the interval that starts with the same `kept` bits after the point.
template <int kept>
AIVSIM_INLINE Floats midpoint(Floats fraction) {
  constexpr int32_t step = 1 << (23 - kept);
  return from_bits((bits(fraction) & -step) | step / 2);
}

/// The estimate of a function that swaps 0 and infinity, from its exact value at a midpoint: nine significant bits.
AIVSIM_INLINE Floats estimate(Floats x, Floats at_midpoint, Ints exponent) {
  const Floats infinity = from_bits(all(infinity_bits));
  const Floats result = times_power_of_two(from_bits((bits(at_midpoint) + 0x4000) & -0x8000), exponent);
  return nan_where(is_nan(x), with_sign_of(x, x == 0.0F ? infinity : magnitude(x) == infinity ? Floats{} : result));
}

AIVSIM_INLINE Floats reciprocal_estimate(Floats x) {
  const Split split(x);
  return estimate(x, 1.0F / midpoint<8>(split.fraction), -split.exponent);
}

AIVSIM_INLINE Floats reciprocal_root_estimate(Floats x) {
  const Split split(x);
  const Floats middle = midpoint<7>(split.fraction);
  const Floats root = square_root((split.exponent & 1) != 0 ? middle * 2.0F : middle);
  return nan_where(x < 0.0F, estimate(x, 1.0F / root, -(split.exponent >> 1)));
}

}  // namespace aivsim::isa::AIVSIM_SIMD
