// Bit counts and conversions of single values.
#pragma once

#include "aivsim/vector/operands.h"

namespace AscendC {

template <int countValue>
int64_t GetBitCount(uint64_t valueIn) {
  static_assert(countValue == 0 || countValue == 1, "aivsim: GetBitCount counts bits that are 0 or 1");
  return __builtin_popcountll(countValue == 1 ? valueIn : ~valueIn);
}

template <int countValue>
int64_t ScalarGetCountOfValue(uint64_t valueIn) {
  return GetBitCount<countValue>(valueIn);
}

inline int64_t CountLeadingZero(uint64_t valueIn) { return valueIn == 0 ? 64 : __builtin_clzll(valueIn); }
inline int64_t ScalarCountLeadingZero(uint64_t valueIn) { return CountLeadingZero(valueIn); }

inline int64_t CountBitsCntSameAsSignBit(int64_t valueIn) {
  return valueIn == 0 || valueIn == -1 ? -1 : __builtin_clrsbll(valueIn);
}

/// The lowest bit with that value, or -1.
template <int countValue>
int64_t GetSFFValue(uint64_t valueIn) {
  static_assert(countValue == 0 || countValue == 1, "aivsim: GetSFFValue looks for a bit that is 0 or 1");
  return __builtin_ffsll(static_cast<int64_t>(countValue == 1 ? valueIn : ~valueIn)) - 1;
}

template <int countValue>
int64_t ScalarGetSFFValue(uint64_t valueIn) {
  return GetSFFValue<countValue>(valueIn);
}

template <typename T, typename U, RoundMode roundMode>
U Cast(T valueIn) {
  using namespace aivsim::vec;
  constexpr bool to_half = type_of<U> == DType::f16 && roundMode == RoundMode::CAST_ODD;
  constexpr bool to_integer =
      type_of<U> == DType::s32 && roundMode >= RoundMode::CAST_RINT && roundMode <= RoundMode::CAST_ROUND;
  static_assert(type_of<T> == DType::f32 && (to_half || to_integer),
                "aivsim: on A2, the scalar Cast goes from float to half with CAST_ODD, or to int32_t with CAST_RINT, "
                "CAST_FLOOR, CAST_CEIL or CAST_ROUND");
  return scalar_of_bits<U>(cast_scalar(valueIn, type_of<U>, roundMode));
}

template <typename T, typename U, RoundMode roundMode>
U ScalarCast(T valueIn) {
  return Cast<T, U, roundMode>(valueIn);
}

inline bfloat16_t Cast(float value) { return value; }
inline float Cast(bfloat16_t value) { return value.ToFloat(); }
inline bfloat16_t ToBfloat16(float value) { return value; }

template <typename T>
constexpr float ToFloat(const T& value) {
  return static_cast<float>(value);
}

}  // namespace AscendC
