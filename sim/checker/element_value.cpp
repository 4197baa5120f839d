#include "sim/checker/element_value.h"

#include <fmt/core.h>

namespace aivsim::checker {

std::string element_text(isa::DType type, const void* bytes) {
  using enum isa::DType;
  if (is_real(type)) {
    const double value = real_at(type, bytes);
    if (std::isnan(value)) return "nan";
    if (type == f64) return fmt::format("{}", value);
    if (type == f32) return fmt::format("{}", static_cast<float>(value));
    for (int digits = 1; digits < 6; ++digits) {
      const float shown = std::strtof(fmt::format("{:.{}g}", value, digits).c_str(), nullptr);
      const uint16_t bits = type == f16 ? isa::float_to_half(shown) : isa::float_to_bfloat16(shown);
      if (bits == read_as<uint16_t>(bytes) && (shown == value || value != std::floor(value)))
        return fmt::format("{}", shown);
    }
    return fmt::format("{}", static_cast<float>(value));
  }
  uint64_t bits = 0;
  std::memcpy(&bits, bytes, isa::bytes_of(type));
  const uint32_t unused = 64 - isa::bits_of(type);
  const bool is_signed = type == s4 || type == s8 || type == s16 || type == s32 || type == s64;
  return is_signed ? std::to_string(static_cast<int64_t>(bits << unused) >> unused) : std::to_string(bits);
}

}  // namespace aivsim::checker
