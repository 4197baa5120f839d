// The 16-bit floats of host code, with which it reads ValueDepend inputs and packs scalars into a tiling.
#pragma once

#include "aivsim/types.h"

namespace Ops::Base {

/// Computes as a float. Made from a uint16_t, it takes that as its bits.
struct fp16_t {
  uint16_t val = 0;

  fp16_t() = default;
  fp16_t(uint16_t bits) : val(bits) {}
  template <typename T, aivsim::isa::IfNumber<T> = 0>
  fp16_t(T number) : val(half(number).bits) {}
  template <typename T, aivsim::isa::IfNumber<T> = 0>
  fp16_t& operator=(T number) {
    val = half(number).bits;
    return *this;
  }

  operator float() const { return toFloat(); }
  float toFloat() const { return aivsim::isa::half_to_float(val); }
  double toDouble() const { return toFloat(); }
};

/// Computes as a float.
struct bfloat16 {
  uint16_t value = 0;

  bfloat16() = default;
  template <typename T, aivsim::isa::IfNumber<T> = 0>
  bfloat16(T number) : value(bfloat16_t(number).bits) {}

  operator float() const { return aivsim::isa::bfloat16_to_float(value); }
};

}  // namespace Ops::Base
