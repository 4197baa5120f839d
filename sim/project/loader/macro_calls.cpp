#include "sim/project/loader/macro_calls.h"

#include <fmt/core.h>

#include <cstring>

#include "graph/utils/type_utils.h"

namespace aivsim::project {
namespace {

std::optional<uint64_t> value_of_word(std::string word) {
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  if (word.starts_with("C_DT_")) {
    const ge::DataType type = ge::TypeUtils::SerialStringToDataType(word.substr(2));
    if (type != ge::DT_UNDEFINED) return type;
  }
  if (word.starts_with("C_FORMAT_")) {
    const ge::Format format = ge::TypeUtils::SerialStringToFormat(word.substr(std::strlen("C_FORMAT_")));
    if (format != ge::FORMAT_RESERVED) return format;
  }
  std::erase(word, '\'');
  const bool binary = word.starts_with("0b");
  char* rest = nullptr;
  const uint64_t value = std::strtoull(word.c_str() + (binary ? 2 : 0), &rest, binary ? 2 : 0);
  if (rest == word.c_str() || std::strspn(rest, "uUlL") != std::strlen(rest)) return std::nullopt;
  return value;
}

/// The operator outside all parentheses that is applied last.
size_t loosest_operator(const Tokens& tokens, TokenRange range) {
  for (const std::string_view symbols : {"|", "<", "+-", "*/"}) {
    size_t last = Tokens::none;
    for (size_t at = range.first; at < range.end; at = tokens.after(at)) {
      const std::string_view text = tokens[at].text;
      const bool is_symbol = text.size() == 1 && symbols.find(text) != std::string_view::npos;
      if (is_symbol && (text != "<" || tokens.starts(at, "<<"))) last = at;
    }
    if (last != Tokens::none) return last;
  }
  return Tokens::none;
}

std::optional<uint64_t> combined(uint64_t left, char symbol, uint64_t right) {
  switch (symbol) {
    case '|':
      return left | right;
    case '<':
      return right < 64 ? std::optional(left << right) : std::nullopt;
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    default:
      return right != 0 ? std::optional(left / right) : std::nullopt;
  }
}

}  // namespace

std::optional<uint64_t> constant_in(const Tokens& tokens, TokenRange range) {
  if (range.first >= range.end) return std::nullopt;
  if (range.first + 1 == range.end) return value_of_word(std::string(tokens[range.first].text));
  if (tokens.is(range.first, "(") && tokens.after(range.first) == range.end) {
    return constant_in(tokens, {range.first + 1, range.end - 1});
  }
  const size_t split = loosest_operator(tokens, range);
  if (split == Tokens::none) return std::nullopt;
  const char symbol = tokens[split].text.front();
  const std::optional<uint64_t> left = constant_in(tokens, {range.first, split});
  const std::optional<uint64_t> right = constant_in(tokens, {split + (symbol == '<' ? 2 : 1), range.end});
  return left && right ? combined(*left, symbol, *right) : std::nullopt;
}

std::string place_of(const Tokens& tokens, size_t index) {
  return fmt::format("{}:{}", tokens.file_of(index), tokens[index].line);
}

}  // namespace aivsim::project
