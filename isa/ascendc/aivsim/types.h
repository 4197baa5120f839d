// The device's element types that C++ lacks, as classes over their bits so that every host compiler agrees.
#pragma once

#include <cstdint>
#include <type_traits>

#include "aivsim/call.h"

namespace aivsim::isa {

constexpr uint32_t bits_of_float(float value) { return __builtin_bit_cast(uint32_t, value); }
constexpr float float_of_bits(uint32_t bits) { return __builtin_bit_cast(float, bits); }

/// Exact. A NaN becomes quiet.
constexpr float half_to_float(uint16_t bits) {
  const uint32_t sign = (bits & 0x8000u) << 16;
  const uint32_t magnitude = bits & 0x7FFFu;
  if (magnitude < 0x400) return float_of_bits(sign | bits_of_float(static_cast<float>(magnitude) * 0x1p-24f));
  if (magnitude < 0x7C00) return float_of_bits(sign | ((magnitude << 13) + 0x38000000));
  return float_of_bits(sign | magnitude << 13 | (magnitude == 0x7C00 ? 0x7F800000 : 0x7FC00000));
}

/// To nearest, ties to even.
constexpr uint16_t float_to_half(float value) {
  const uint32_t sign = bits_of_float(value) >> 16 & 0x8000;
  const uint32_t magnitude = bits_of_float(value) & 0x7FFFFFFF;
  if (magnitude > 0x7F800000) return static_cast<uint16_t>(sign | 0x7E00 | (magnitude >> 13 & 0x3FF));
  if (magnitude >= 0x47800000) return static_cast<uint16_t>(sign | 0x7C00);
  // Adding 0.5 rounds to a multiple of the smallest subnormal half.
  if (magnitude < 0x38800000)
    return static_cast<uint16_t>(sign | (bits_of_float(float_of_bits(magnitude) + 0.5f) & 0x7FF));
  return static_cast<uint16_t>(sign | (magnitude - 0x38000000 + 0xFFF + (magnitude >> 13 & 1)) >> 13);
}

constexpr float bfloat16_to_float(uint16_t bits) { return float_of_bits(uint32_t{bits} << 16); }

/// To nearest, ties to even.
constexpr uint16_t float_to_bfloat16(float value) {
  const uint32_t bits = bits_of_float(value);
  if ((bits & 0x7FFFFFFF) > 0x7F800000) return static_cast<uint16_t>(bits >> 16 | 0x40);
  return static_cast<uint16_t>((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
}

/// Truncates, and sets the last bit if that lost anything, so that a second rounding to 16 bits is still correct.
constexpr float float_rounded_to_odd(double value) {
  if (value > 0x1.fffffep127) return __builtin_inff();
  if (value < -0x1.fffffep127) return -__builtin_inff();
  const auto nearest = static_cast<float>(value);
  if (nearest == value || __builtin_isnan(value)) return nearest;
  const bool rounded_away = value < 0 ? nearest < value : nearest > value;
  return float_of_bits((bits_of_float(nearest) - (rounded_away ? 1 : 0)) | 1);
}

template <typename T>
using IfNumber = std::enable_if_t<std::is_arithmetic_v<T> || std::is_enum_v<T>, int>;

/// Arithmetic follows `_Float16`: it stays in 16 bits unless the other operand is a float or a double.
/// Only `float` is an implicit target: with `int` too, `condition ? value : 0` would be ambiguous.
template <typename Self, float (*widen)(uint16_t), uint16_t (*narrow)(float)>
struct ShortFloat {
  uint16_t bits;

  ShortFloat() = default;
  template <typename T, IfNumber<T> = 0>
  constexpr ShortFloat(T value) : bits(narrow(as_float(value))) {}
  template <typename T,
            std::enable_if_t<std::is_class_v<T> && !std::is_base_of_v<ShortFloat, T> && std::is_convertible_v<T, float>,
                             long> = 0>
  constexpr explicit ShortFloat(const T& value) : bits(narrow(value)) {}

  static constexpr Self from_bits(uint16_t pattern) { return __builtin_bit_cast(Self, pattern); }
  constexpr float ToFloat() const { return widen(bits); }

  template <typename T, std::enable_if_t<std::is_same_v<T, float>, int> = 0>
  constexpr operator T() const {
    return widen(bits);
  }
  template <typename T, std::enable_if_t<std::is_arithmetic_v<T> && !std::is_same_v<T, float>, long> = 0>
  constexpr explicit operator T() const {
    return static_cast<T>(widen(bits));
  }

  friend constexpr Self operator+(Self value) { return value; }
  friend constexpr Self operator-(Self value) { return from_bits(value.bits ^ 0x8000); }
  friend constexpr Self& operator++(Self& value) { return value += 1; }
  friend constexpr Self& operator--(Self& value) { return value -= 1; }
  friend constexpr Self operator++(Self& value, int) {
    const Self before = value;
    ++value;
    return before;
  }
  friend constexpr Self operator--(Self& value, int) {
    const Self before = value;
    --value;
    return before;
  }

  template <typename T>
  using Mixed = std::conditional_t<std::is_floating_point_v<T>, T, Self>;

#define AIVSIM_MIXED_OPERATOR(op, Same, Result)                                            \
  friend constexpr Same operator op(Self a, Self b) { return a.ToFloat() op b.ToFloat(); } \
  template <typename T, IfNumber<T> = 0>                                                   \
  friend constexpr Result operator op(Self a, T b) {                                       \
    return a.ToFloat() op + b;                                                             \
  }                                                                                        \
  template <typename T, IfNumber<T> = 0>                                                   \
  friend constexpr Result operator op(T a, Self b) {                                       \
    return +a op b.ToFloat();                                                              \
  }
#define AIVSIM_ARITHMETIC_OPERATOR(op, assign)                                   \
  AIVSIM_MIXED_OPERATOR(op, Self, Mixed<T>)                                      \
  friend constexpr Self& operator assign(Self& a, Self b) { return a = a op b; } \
  template <typename T, IfNumber<T> = 0>                                         \
  friend constexpr Self& operator assign(Self& a, T b) {                         \
    return a = a op b;                                                           \
  }                                                                              \
  template <typename T, IfNumber<T> = 0>                                         \
  friend constexpr T& operator assign(T& a, Self b) {                            \
    return a = static_cast<T>(a op b.ToFloat());                                 \
  }
  AIVSIM_ARITHMETIC_OPERATOR(+, +=)
  AIVSIM_ARITHMETIC_OPERATOR(-, -=)
  AIVSIM_ARITHMETIC_OPERATOR(*, *=)
  AIVSIM_ARITHMETIC_OPERATOR(/, /=)
  AIVSIM_MIXED_OPERATOR(==, bool, bool)
  AIVSIM_MIXED_OPERATOR(!=, bool, bool)
  AIVSIM_MIXED_OPERATOR(<, bool, bool)
  AIVSIM_MIXED_OPERATOR(<=, bool, bool)
  AIVSIM_MIXED_OPERATOR(>, bool, bool)
  AIVSIM_MIXED_OPERATOR(>=, bool, bool)
#undef AIVSIM_ARITHMETIC_OPERATOR
#undef AIVSIM_MIXED_OPERATOR

 private:
  static constexpr float as_float(float value) { return value; }
  template <typename T>
  static constexpr float as_float(T value) {
    return float_rounded_to_odd(static_cast<double>(value));
  }
};

}  // namespace aivsim::isa

struct half : aivsim::isa::ShortFloat<half, aivsim::isa::half_to_float, aivsim::isa::float_to_half> {
  using ShortFloat::ShortFloat;
};

struct bfloat16_t
    : aivsim::isa::ShortFloat<bfloat16_t, aivsim::isa::bfloat16_to_float, aivsim::isa::float_to_bfloat16> {
  using ShortFloat::ShortFloat;
};

/// One signed 4-bit value. A tensor packs two into a byte, the first in the low bits.
struct int4b_t {
  uint8_t storage;

  int4b_t() = default;
  constexpr int4b_t(int value) : storage(static_cast<uint8_t>(value & 0xF)) {}
  constexpr operator int() const { return ((storage & 0xF) ^ 8) - 8; }
};

namespace AscendC {
using ::bfloat16_t;
using ::half;
using ::int4b_t;
}  // namespace AscendC

namespace aivsim::isa {

template <typename T>
constexpr DType find_dtype() {
  if constexpr (std::is_integral_v<T>) {
    constexpr bool is_signed = std::is_signed_v<T>;
    if (sizeof(T) == 1) return is_signed ? DType::s8 : DType::u8;
    if (sizeof(T) == 2) return is_signed ? DType::s16 : DType::u16;
    if (sizeof(T) == 4) return is_signed ? DType::s32 : DType::u32;
    if (sizeof(T) == 8) return is_signed ? DType::s64 : DType::u64;
  }
  if (std::is_same_v<T, half>) return DType::f16;
  if (std::is_same_v<T, bfloat16_t>) return DType::bf16;
  if (std::is_same_v<T, float>) return DType::f32;
  if (std::is_same_v<T, double>) return DType::f64;
  return std::is_same_v<T, int4b_t> ? DType::s4 : DType::other;
}

template <typename T>
inline constexpr DType dtype_of = find_dtype<std::remove_cv_t<T>>();

}  // namespace aivsim::isa
