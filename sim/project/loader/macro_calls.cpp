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

}  // namespace

std::vector<TokenRange> arguments_of(const Tokens& tokens, size_t name) {
  std::vector<TokenRange> arguments;
  const size_t close = tokens.is(name + 1, "(") ? tokens.partner(name + 1) : Tokens::none;
  if (close == Tokens::none) return arguments;
  size_t first = name + 2;
  for (size_t at = first; at <= close; at = tokens.after(at)) {
    if (at != close && !tokens.is(at, ",")) continue;
    if (at > first) arguments.push_back({first, at});
    first = at + 1;
  }
  return arguments;
}

std::optional<uint64_t> constant_in(const Tokens& tokens, TokenRange range) {
  uint64_t sum = 0;
  for (size_t at = range.first; at < range.end; ++at) {
    if (tokens.is(at, "(") || tokens.is(at, ")") || tokens.is(at, "+")) continue;
    const std::optional<uint64_t> term = value_of_word(std::string(tokens[at].text));
    if (!term) return std::nullopt;
    sum += *term;
  }
  return sum;
}

std::string place_of(const Tokens& tokens, size_t index) {
  return fmt::format("{}:{}", tokens.file_of(index), tokens[index].line);
}

}  // namespace aivsim::project
