#pragma once

#include <vector>

#include "sim/source/tokens.h"

namespace aivsim {

/// `kernel<<<configuration>>>(arguments)`, as positions among the tokens.
struct LaunchExpression {
  size_t callee = 0;
  /// The first of the three opening, and of the three closing, angle brackets.
  size_t open = 0;
  size_t close = 0;
  /// The parenthesis after the arguments.
  size_t last = 0;
};

/// What does not parse is left out, for the compiler to explain.
std::vector<LaunchExpression> find_launches(const Tokens& tokens);

}  // namespace aivsim
