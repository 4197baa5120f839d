// A scalar of any type as the low bits of a register.
#pragma once

#include <cstdint>

namespace aivsim::isa {

template <typename T>
uint64_t bits_of_scalar(const T& value) {
  uint64_t bits = 0;
  __builtin_memcpy(&bits, static_cast<const void*>(&value), sizeof value < sizeof bits ? sizeof value : sizeof bits);
  return bits;
}

template <typename T>
T scalar_of_bits(uint64_t bits) {
  T value{};
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof value < sizeof bits ? sizeof value : sizeof bits);
  return value;
}

}  // namespace aivsim::isa
