#pragma once

#include <stdexcept>

namespace aivsim {

/// Something the user gave us cannot be run: exit status 2. The text names the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace aivsim
