// One element's value, from its bytes.
#pragma once

#include <cmath>
#include <cstring>
#include <string>

#include "aivsim/types.h"
#include "isa/machine.h"

namespace aivsim::checker {

constexpr bool is_real(isa::DType type) { return type >= isa::DType::f16 && type <= isa::DType::f64; }

template <typename T>
T read_as(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// For a type that `is_real`.
inline double real_at(isa::DType type, const void* bytes) {
  if (type == isa::DType::f16) return isa::half_to_float(read_as<uint16_t>(bytes));
  if (type == isa::DType::bf16) return isa::bfloat16_to_float(read_as<uint16_t>(bytes));
  return type == isa::DType::f32 ? read_as<float>(bytes) : read_as<double>(bytes);
}

/// With as few digits as tell it from its type's other values. An int4b_t is the low half of the byte.
std::string element_text(isa::DType type, const void* bytes);

}  // namespace aivsim::checker
