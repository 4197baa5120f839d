#pragma once

#include <string>

#include "isa/input_error.h"

namespace aivsim::test {

/// The message with which `action` rejects its input, or "accepted".
template <typename Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace aivsim::test
