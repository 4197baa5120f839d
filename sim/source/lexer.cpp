#include "sim/source/lexer.h"

#include <fmt/core.h>

#include <algorithm>

namespace aivsim {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_decimal_digit(char character) { return character >= '0' && character <= '9'; }

/// Each of these gives the length of the token with which `rest` starts.
size_t splice_length(std::string_view rest) {
  return rest.starts_with("\\\n") ? 2 : rest.starts_with("\\\r\n") ? 3 : 0;
}

size_t quoted_length(std::string_view rest) {
  size_t length = 1;
  while (length < rest.size() && rest[length] != rest[0] && rest[length] != '\n') {
    length += rest[length] == '\\' ? std::max<size_t>(2, splice_length(rest.substr(length))) : 1;
  }
  return std::min(rest.size(), length < rest.size() && rest[length] == '\n' ? length : length + 1);
}

size_t raw_string_length(std::string_view rest) {
  const size_t open = rest.substr(0, 18).find('(');
  if (open == npos) return quoted_length(rest);
  const std::string closer = fmt::format("){}\"", rest.substr(1, open - 1));
  const size_t close = rest.find(closer, open);
  return close == npos ? rest.size() : close + closer.size();
}

size_t number_length(std::string_view rest) {
  size_t length = 1;
  for (; length < rest.size(); ++length) {
    const char character = rest[length];
    const bool sign = (character == '+' || character == '-') && std::string_view("eEpP").find(rest[length - 1]) != npos;
    const bool separator = character == '\'' && length + 1 < rest.size() && is_name_character(rest[length + 1]);
    if (!is_name_character(character) && character != '.' && !sign && !separator) break;
  }
  return length;
}

size_t comment_length(std::string_view rest) {
  if (rest[1] == '*') return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  size_t length = 2;
  while (length < rest.size() && rest[length] != '\n')
    length += std::max<size_t>(1, splice_length(rest.substr(length)));
  return length;
}

}  // namespace

bool is_name_character(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return byte >= 0x80 || byte == '_' || byte == '$' || is_decimal_digit(character) ||
         ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

Lexeme first_lexeme(std::string_view text) {
  const auto take = [&](LexemeKind kind, size_t length) { return Lexeme{kind, text.substr(0, length)}; };
  if (static_cast<unsigned char>(text[0]) <= ' ') return take(LexemeKind::space, 1);
  if (text.starts_with("\xEF\xBB\xBF")) return take(LexemeKind::space, 3);
  if (const size_t length = splice_length(text)) return take(LexemeKind::space, length);
  if (text.starts_with("//") || text.starts_with("/*")) return take(LexemeKind::comment, comment_length(text));
  if (text[0] == '"' || text[0] == '\'') return take(LexemeKind::literal, quoted_length(text));
  if (is_decimal_digit(text[0])) return take(LexemeKind::number, number_length(text));
  if (is_name_character(text[0])) {
    const size_t length = std::find_if_not(text.begin(), text.end(), is_name_character) - text.begin();
    const std::string_view word = text.substr(0, length);
    const bool raw_prefix = word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R";
    if (!raw_prefix || text.substr(length, 1) != "\"") return {LexemeKind::word, word};
    return take(LexemeKind::literal, length + raw_string_length(text.substr(length)));
  }
  // In `i-->>>` the minus signs belong together.
  const bool is_pair = text.starts_with("::") || text.starts_with("->") || text.starts_with("--");
  return take(LexemeKind::punctuation, text.starts_with("...") ? 3 : is_pair ? 2 : 1);
}

}  // namespace aivsim
