#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>

namespace aivsim {

/// `many` is for a plural that does not just add an s.
inline std::string noun_for(uint64_t number, std::string_view one, std::string_view many = {}) {
  return number != 1 && many.empty() ? fmt::format("{}s", one) : std::string(number == 1 ? one : many);
}

/// "1 byte", "2048 bytes".
inline std::string counted(uint64_t number, std::string_view one, std::string_view many = {}) {
  return fmt::format("{} {}", number, noun_for(number, one, many));
}

}  // namespace aivsim
