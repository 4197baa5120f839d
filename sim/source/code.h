// Helpers for a kernel's text as its user typed it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/source/lexer.h"

namespace aivsim {

/// Each line keeps its line end.
std::vector<std::string> split_lines(std::string_view text);

/// The text with blanks in place of comments and of the contents of literals. Offsets and lines stay as they are.
std::string code_only(std::string_view text);

std::string_view trimmed(std::string_view text);

/// The offset of the bracket that pairs with the one at `offset`, searching forwards from an opening one and backwards
/// from a closing one. npos if there is none.
size_t matching_bracket(std::string_view code, size_t offset);

}  // namespace aivsim
