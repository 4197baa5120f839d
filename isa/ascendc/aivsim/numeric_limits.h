// The extreme values of each element type, alone or filling a tensor.
#pragma once

#include <limits>

#include "aivsim/vector/arithmetic.h"

// `member` is that of std::numeric_limits, which knows nothing of half.
#define AIVSIM_LIMIT(Name, member, half_bits, exists)                                     \
  static constexpr T Name() {                                                             \
    static_assert(exists, "aivsim: on A2, NumericLimits has no " #Name " for this type"); \
    if constexpr (std::is_same_v<T, half>)                                                \
      return __builtin_bit_cast(half, uint16_t{half_bits});                               \
    else                                                                                  \
      return std::numeric_limits<T>::member();                                            \
  }                                                                                       \
  static void Name(const LocalTensor<T>& dst, uint32_t count, AIVSIM_CALLER) { Duplicate(dst, Name(), count, loc); }

namespace AscendC {

template <typename T>
struct NumericLimits {
 private:
  static constexpr bool is_real = std::is_same_v<T, half> || std::is_same_v<T, float>;
  static constexpr bool is_number = is_real || (std::is_integral_v<T> && sizeof(T) <= 4);

 public:
  AIVSIM_LIMIT(Max, max, 0x7BFF, is_number)
  AIVSIM_LIMIT(Lowest, lowest, 0xFBFF, is_number)
  AIVSIM_LIMIT(Min, min, 0x0400, is_number)
  AIVSIM_LIMIT(Infinity, infinity, 0x7C00, is_real)
  AIVSIM_LIMIT(QuietNaN, quiet_NaN, 0x7E00, is_real)
  AIVSIM_LIMIT(SignalingNaN, signaling_NaN, 0x7D00, is_real)
  AIVSIM_LIMIT(DeNormMin, denorm_min, 0x0001, is_real)

  static constexpr T NegativeInfinity() {
    if constexpr (std::is_same_v<T, half>)
      return __builtin_bit_cast(half, uint16_t{0xFC00});
    else
      return -Infinity();
  }
  static void NegativeInfinity(const LocalTensor<T>& dst, uint32_t count, AIVSIM_CALLER) {
    Duplicate(dst, NegativeInfinity(), count, loc);
  }
};

}  // namespace AscendC

#undef AIVSIM_LIMIT
