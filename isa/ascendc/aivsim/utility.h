// Small helpers that the device's headers offer beside the documented API, and that kernels use.
#pragma once

#include "aivsim/copy.h"
#include "aivsim/std.h"

namespace AscendC {

constexpr uint32_t DivCeil(uint32_t value, uint32_t unit) { return Std::ceil_division(value, unit); }
constexpr uint32_t ConstCeil(uint32_t value, uint32_t unit) { return DivCeil(value, unit); }
constexpr uint32_t Ceil(uint32_t value, uint32_t unit) { return DivCeil(value, unit); }
constexpr uint32_t AlignUp(uint32_t value, uint32_t unit) { return Std::ceil_align(value, unit); }
/// 0 if `unit` is 0.
constexpr int32_t CeilDivision(int32_t value, int32_t unit) { return unit != 0 ? Std::ceil_division(value, unit) : 0; }

template <typename T>
uint64_t GetScalarBitcodeValue(T scalarValue) {
  return aivsim::isa::bits_of_scalar(scalarValue);
}

template <typename T, typename U>
U GetScalarBitcodeValue(T scalarValue) {
  return aivsim::isa::scalar_of_bits<U>(aivsim::isa::bits_of_scalar(scalarValue));
}

}  // namespace AscendC
