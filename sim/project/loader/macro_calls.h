// Reads macro calls that were left unexpanded in preprocessed text.
#pragma once

#include <optional>

#include "sim/driver/tokens.h"

namespace aivsim::project {

/// The tokens [first, end).
struct TokenRange {
  size_t first = 0;
  size_t end = 0;
};

/// The arguments of the call whose name is at `name`, without empty ones.
std::vector<TokenRange> arguments_of(const Tokens& tokens, size_t name);

/// Literals, booleans and the C_DT_* and C_FORMAT_* names, joined by + - * / << and | in any parentheses.
std::optional<uint64_t> constant_in(const Tokens& tokens, TokenRange range);

/// "file:line".
std::string place_of(const Tokens& tokens, size_t index);

}  // namespace aivsim::project
