#include "isa/highlevel/device_traits.h"

#include "isa/highlevel/tile.h"
#include "isa/highlevel/tmp_size.h"

namespace aivsim::highlevel {
namespace {

template <typename... Functions>
bool is_one_of(Function function, Functions... functions) {
  return ((function == functions) || ...);
}

/// Mostly what the host helpers reckon with.
uint32_t element_bytes(Function function, DType type, const Variant& variant, bool has_scalar) {
  using enum Function;
  const uint32_t size = isa::bytes_of(type);
  const uint32_t gelu_size = variant.high_precision ? 4 : size;
  const uint32_t widened = gelu_size == size ? 0 : 4;
  switch (function) {
    case clamp_max:
    case clamp_min:
      return 0;
    case exp:
      if (variant.parameter == 0) return 0;
      break;
    case faster_gelu:
      return gelu_size + widened;
    case gelu:
      return 2 * gelu_size + widened;
    case faster_gelu_v2:
      return 3 * gelu_size + widened;
    case erfc:
      return size == 4 ? 20 : 24;
    case swiglu:
      return size == 4 ? 0 : 6;
    case power:
      return size == 2 ? 28 : size * tmp_size::power_live_copies(!has_scalar, type == DType::s32, size);
    default:
      break;
  }
  return size * tmp_size::live_copies(function, size, variant.reuses_source);
}

uint32_t further_passes(Function function, DType type, const Variant& variant, bool has_scalar) {
  using enum Function;
  const bool is_half = type == DType::f16;
  switch (function) {
    case acos:
      return 24;
    case asin:
      return is_half ? 24 : 28;
    case atan:
      return is_half ? 65 : 42;
    case cos:
      return 3;
    case digamma:
      return is_half ? 180 : 144;
    case exp:
      return static_cast<uint32_t>(1.5 * variant.parameter);
    case lgamma:
      return is_half ? 70 : 164;
    case power:
      return type != DType::s32 ? (is_half ? 10 : 7) : has_scalar ? 34 : 66;
    case tan:
      return 4;
    default:
      return 0;
  }
}

}  // namespace

DeviceTraits traits_of(Function function, DType type, const Variant& variant, bool has_scalar) {
  using enum Function;
  // Most functions of halves work on a copy in float.
  const bool is_wide = isa::bytes_of(type) == 4;
  DeviceTraits traits{element_bytes(function, type, variant, has_scalar)};
  if (is_one_of(function, exp, sigmoid, geglu, swiglu)) traits.granule = lanes_per_block(type);
  traits.further_passes = further_passes(function, type, variant, has_scalar);
  traits.splits_space = traits.element_bytes != 0 || is_one_of(function, ceil, trunc, swiglu);
  traits.spends_x = is_wide && variant.reuses_source &&
                    (is_one_of(function, sin, cos, lgamma, digamma) || (function == exp && variant.parameter != 0));
  traits.rereads_x = traits.spends_x || is_one_of(function, sign, asin, acos, swish, bitwise_xor) ||
                     (is_wide && is_one_of(function, digamma, fmod, frac, geglu, reglu, swiglu)) ||
                     (is_wide && function == power && (has_scalar || type == DType::s32));
  traits.rereads_y = function == bitwise_xor || (type == DType::f32 && is_one_of(function, fmod, power, geglu, swiglu));
  return traits;
}

}  // namespace aivsim::highlevel
