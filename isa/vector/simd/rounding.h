// Between each element type and float lanes, in every rounding mode.
#pragma once

#include <limits>

#include "isa/vector/simd/registers.h"

namespace aivsim::isa::AIVSIM_SIMD {

using AscendC::RoundMode;

template <typename T>
inline constexpr bool is_short_float = std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>;

template <typename T>
inline constexpr int64_t highest = std::numeric_limits<T>::max();
template <>
inline constexpr int64_t highest<int4b_t> = 7;
template <typename T>
inline constexpr int64_t lowest = std::is_unsigned_v<T> ? 0 : -highest<T> - 1;

template <typename T>
AIVSIM_INLINE int64_t clamped(int64_t x) {
  return x < lowest<T> ? lowest<T> : x > highest<T> ? highest<T> : x;
}

/// To a whole number, keeping the sign of a zero.
AIVSIM_INLINE Floats integral(Floats x, RoundMode mode) {
  const Floats size = magnitude(x);
  const Floats nearest = size < 0x1p23F ? (size + 0x1p23F) - 0x1p23F : size;
  if (mode <= RoundMode::CAST_RINT) return with_sign_of(x, nearest);
  const Floats down = nearest > size ? nearest - 1.0F : nearest;
  Ints up{};
  if (mode == RoundMode::CAST_FLOOR) up = (down != size) & (x < 0.0F);
  if (mode == RoundMode::CAST_CEIL) up = (down != size) & (x > 0.0F);
  if (mode == RoundMode::CAST_ROUND) up = size - down >= 0.5F;
  return with_sign_of(x, up ? down + 1.0F : down);
}

template <typename T>
AIVSIM_INLINE Floats widen(Halves x) {
  if constexpr (std::is_same_v<T, half>) return widen_halves(x);
  return reinterpret_cast<Floats>(reinterpret_cast<Words>(widen_ints<uint16_t>(x)) << 16);
}

/// To nearest, ties to even. A NaN must be ours.
template <typename T>
AIVSIM_INLINE Halves nearest(Floats x) {
  if constexpr (std::is_same_v<T, half>) return nearest_halves(x);
  const auto pattern = reinterpret_cast<Words>(x);
  return narrow_ints<uint16_t>(
      reinterpret_cast<Ints>((is_nan(x) ? pattern : pattern + 0x7FFF + (pattern >> 16 & 1)) >> 16));
}

template <typename T>
AIVSIM_INLINE Halves directed(Floats x, RoundMode mode) {
  const Ints finite = bits(magnitude(x)) < infinity_bits;
  // The float's last bit is too small to do more than break a tie.
  if (mode == RoundMode::CAST_ROUND) return nearest<T>(from_bits(bits(x) | (finite & 1)));
  const Halves near = nearest<T>(x);
  const Floats back = widen<T>(near);
  const Ints inexact = finite & (back != x);
  Ints result = widen_ints<uint16_t>(near) + (magnitude(back) > magnitude(x));
  if (mode == RoundMode::CAST_FLOOR) result -= inexact & (x < 0.0F);
  if (mode == RoundMode::CAST_CEIL) result -= inexact & (x > 0.0F);
  if (mode == RoundMode::CAST_ODD) result |= inexact & 1;
  return narrow_ints<uint16_t>(result);
}

template <typename T>
AIVSIM_INLINE Halves narrow(Floats x, RoundMode mode, bool saturate) {
  if (saturate) {
    const Floats most = all(std::is_same_v<T, half> ? 65504.0F : 0x1.FEp127F);
    x = is_nan(x) ? Floats{} : magnitude(x) > most ? with_sign_of(x, most) : x;
  }
  x = nan_where(is_nan(x), x);
  return mode <= RoundMode::CAST_RINT ? nearest<T>(x) : directed<T>(x, mode);
}

/// An intermediate result, as T would hold it.
template <typename T>
AIVSIM_INLINE Floats rounded(Floats x, bool saturate) {
  if constexpr (is_short_float<T>) return widen<T>(narrow<T>(x, RoundMode::CAST_RINT, saturate));
  return x;
}

/// Exact, except that int32_t rounds to nearest.
template <typename T>
AIVSIM_INLINE Floats load(const uint8_t* from, size_t lane) {
  if constexpr (std::is_same_v<T, float>) {
    return read<Floats>(from + lane * sizeof(T));
  } else if constexpr (is_short_float<T>) {
    return widen<T>(read<Halves>(from + lane * sizeof(T)));
  } else if constexpr (std::is_same_v<T, int4b_t>) {
    Ints nibbles{};
    for (uint32_t index = 0; index < width; ++index) nibbles[index] = from[(lane + index) / 2] >> index % 2 * 4 & 15;
    return to_floats((nibbles ^ 8) - 8);
  } else {
    return to_floats(load_ints<T>(from, lane));
  }
}

/// A whole number as a T: clamped, or else its low bits. NaN gives 0.
template <typename T>
inline int64_t integer_of(float x, bool saturate) {
  constexpr float limit = 0x1p100F;
  if (x >= limit || x <= -limit) return !saturate ? 0 : x > 0 ? highest<T> : lowest<T>;
  if (__builtin_isnan(x)) return 0;
  const auto exact = static_cast<__int128_t>(x);
  if (!saturate) return static_cast<int64_t>(exact);
  return exact > highest<T> ? highest<T> : exact < lowest<T> ? lowest<T> : static_cast<int64_t>(exact);
}

template <typename T>
AIVSIM_INLINE Ints integers_of(Floats x, bool saturate) {
  Ints result{};
  if (!saturate) {
    for (uint32_t index = 0; index < width; ++index)
      result[index] = static_cast<int32_t>(integer_of<T>(x[index], false));
    return result;
  }
  const Ints above = x >= static_cast<float>(highest<T>);
  const Floats least = all(static_cast<float>(lowest<T>));
  result = __builtin_convertvector((above | is_nan(x)) ? Floats{} : x < least ? least : x, Ints);
  return above ? all(static_cast<int32_t>(highest<T>)) : result;
}

template <typename T>
AIVSIM_INLINE void store(const LaneWork& work, size_t lane, Floats x, RoundMode mode) {
  if constexpr (std::is_same_v<T, float>) {
    write(work.dst + lane * sizeof(T), nan_where(is_nan(x), x));
  } else if constexpr (is_short_float<T>) {
    write(work.dst + lane * sizeof(T), narrow<T>(x, mode, work.saturate_float));
  } else if constexpr (std::is_same_v<T, int64_t>) {
    const Floats whole = integral(x, mode);
    for (uint32_t index = 0; index < width; ++index) {
      write(work.dst + (lane + index) * sizeof(T), integer_of<T>(whole[index], work.saturate_cast));
    }
  } else if constexpr (std::is_same_v<T, int4b_t>) {
    const Ints nibbles = integers_of<T>(integral(x, mode), work.saturate_cast) & 15;
    for (uint32_t index = 0; index < width; index += 2) {
      work.dst[(lane + index) / 2] = static_cast<uint8_t>(nibbles[index] | nibbles[index + 1] << 4);
    }
  } else {
    store_ints<T>(work.dst, lane, integers_of<T>(integral(x, mode), work.saturate_cast));
  }
}

inline float float_of_integer(int64_t x, RoundMode mode) {
  const uint64_t size = x < 0 ? 0 - static_cast<uint64_t>(x) : x;
  if (mode <= RoundMode::CAST_RINT || size >> 24 == 0) return static_cast<float>(x);
  const uint64_t step = uint64_t{1} << (40 - __builtin_clzll(size));
  const uint64_t lost = size & (step - 1);
  const bool away = mode == RoundMode::CAST_ROUND
                        ? lost >= step / 2
                        : lost != 0 && mode == (x < 0 ? RoundMode::CAST_FLOOR : RoundMode::CAST_CEIL);
  const auto result = static_cast<float>(size - lost + (away ? step : 0));
  return x < 0 ? -result : result;
}

}  // namespace aivsim::isa::AIVSIM_SIMD
