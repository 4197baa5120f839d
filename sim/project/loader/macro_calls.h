// Reads macro calls that were left unexpanded in preprocessed text.
#pragma once

#include <optional>

#include "sim/source/tokens.h"

namespace aivsim::project {

/// Literals, booleans and the C_DT_* and C_FORMAT_* names, joined by + - * / << and | in any parentheses.
std::optional<uint64_t> constant_in(const Tokens& tokens, TokenRange range);

/// "file:line".
std::string place_of(const Tokens& tokens, size_t index);

}  // namespace aivsim::project
