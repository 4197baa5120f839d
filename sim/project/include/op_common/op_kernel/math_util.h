// Integer rounding, for host code and kernels alike. Dividing by 0 gives the dividend; aligning to 0 gives 0.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

namespace Ops::Base {

template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
constexpr T FloorDiv(T value, T step) {
  return step != 0 ? value / step : value;
}

template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
constexpr T CeilDiv(T value, T step) {
  const bool rounds_up = step != 0 && value % step != 0 && (value > 0) == (step > 0);
  return FloorDiv(value, step) + (rounds_up ? 1 : 0);
}

template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
constexpr T FloorAlign(T value, T step) {
  return FloorDiv(value, step) * step;
}

/// Saturates.
template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
constexpr T CeilAlign(T value, T step) {
  T aligned = 0;
  return __builtin_mul_overflow(CeilDiv(value, step), step, &aligned) ? std::numeric_limits<T>::max() : aligned;
}

}  // namespace Ops::Base
