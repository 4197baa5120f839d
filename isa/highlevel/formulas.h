// The elementwise APIs, each as a sequence of operations on one chunk.
#pragma once

#include <array>

#include "isa/highlevel/ops.h"

namespace aivsim::highlevel {

/// A formula may write `out` and its slots `t` at any time; `x` and `y` it only reads.
struct Chunk {
  Tile out, x, y;
  std::array<Tile, 6> t;
  Variant variant;
};

namespace formula {

/// c[0] + c[1] x + ...; `out` must not be `x`.
void polynomial(const Tile& out, const Tile& x, std::span<const double> coefficients);
/// The sine of an angle within ±π/2. It overwrites `square`.
void sine_series(const Tile& out, const Tile& angle, const Tile& square);
/// Gives `magnitude`, which is not negative, the sign of `source`.
void copy_sign(const Tile& magnitude, const Tile& source, const Tile& slot);
/// Sets every bit where `x` is not NaN, and clears the others.
void mask_numbers(const Tile& mask, const Tile& x);

// trigonometry.cpp
void sin(const Chunk& c);
void cos(const Chunk& c);
void tan(const Chunk& c);
void asin(const Chunk& c);
void acos(const Chunk& c);
void atan(const Chunk& c);

// exponentials.cpp
void exp(const Chunk& c);
void sinh(const Chunk& c);
void cosh(const Chunk& c);
void tanh(const Chunk& c);
void asinh(const Chunk& c);
void acosh(const Chunk& c);
void atanh(const Chunk& c);
void real_power(const Chunk& c);
void integer_power(const Chunk& c);

// special_functions.cpp
void erf(const Chunk& c);
void erfc(const Chunk& c);
void lgamma(const Chunk& c);
void digamma(const Chunk& c);

// activations.cpp
void sigmoid(const Chunk& c);
void swish(const Chunk& c);
void gelu(const Chunk& c);
void faster_gelu(const Chunk& c);
void faster_gelu_v2(const Chunk& c);
void geglu(const Chunk& c);
void swiglu(const Chunk& c);
void reglu(const Chunk& c);

// elementwise.cpp
void bitwise_xor(const Chunk& c);

}  // namespace formula
}  // namespace aivsim::highlevel
