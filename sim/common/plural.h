#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>

namespace aivsim {

/// "1 byte", "2048 bytes".
inline std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

}  // namespace aivsim
