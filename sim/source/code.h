// Just enough of C++'s syntax to find calls and statements in a kernel's text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace aivsim {

/// Each line keeps its line end.
std::vector<std::string> split_lines(std::string_view text);

/// The text with blanks in place of comments and of the contents of literals. Offsets and lines stay as they are.
std::string code_only(std::string_view text);

bool is_name_character(char character);
std::string_view trimmed(std::string_view text);

/// The offset of the bracket that pairs with the one at `offset`, searching forwards from an opening one and backwards
/// from a closing one. npos if there is none.
size_t matching_bracket(std::string_view code, size_t offset);

}  // namespace aivsim
