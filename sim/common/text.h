#pragma once

#include <string>

namespace aivsim {

/// For another program's output that ends a message.
inline std::string without_last_newlines(const std::string& text) {
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

}  // namespace aivsim
