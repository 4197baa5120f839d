// Where a token of C++ ends. All that reads C++ text does so through this.
#pragma once

#include <string_view>

namespace aivsim {

enum class LexemeKind { space, comment, literal, number, word, punctuation };

struct Lexeme {
  LexemeKind kind;
  std::string_view text;
};

/// The one with which `text` starts, which must not be empty. Space and punctuation come one character at a time,
/// except for `::`, `->`, `--`, `...` and a backslash with its line end.
Lexeme first_lexeme(std::string_view text);

bool is_name_character(char character);

}  // namespace aivsim
