#include "sim/source/code.h"

#include <algorithm>
#include <cctype>

namespace aivsim {
namespace {

size_t end_of(std::string_view text, std::string_view closer, size_t from) {
  const size_t found = text.find(closer, from);
  return found == std::string_view::npos ? text.size() : found + closer.size();
}

size_t end_of_literal(std::string_view text, size_t quote) {
  if (text[quote] == '"' && quote > 0 && text[quote - 1] == 'R') {
    const std::string_view tag = text.substr(quote + 1, text.find('(', quote) - quote - 1);
    return end_of(text, std::string(")").append(tag).append("\""), quote + 1);
  }
  size_t at = quote + 1;
  while (at < text.size() && text[at] != text[quote] && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

bool starts_literal(std::string_view text, size_t at) {
  const bool separates_digits = at > 0 && std::isxdigit(static_cast<unsigned char>(text[at - 1])) != 0;
  return text[at] == '"' || (text[at] == '\'' && !separates_digits);
}

}  // namespace

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (size_t at = 0; at < text.size(); at += lines.back().size()) {
    lines.emplace_back(text.substr(at, end_of(text, "\n", at) - at));
  }
  return lines;
}

std::string code_only(std::string_view text) {
  std::string code(text);
  const auto blank = [&](size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) {
      if (code[at] != '\n') code[at] = ' ';
    }
  };
  for (size_t at = 0, next = 0; at < text.size(); at = next) {
    next = at + 1;
    if (text.substr(at, 2) == "//" || text.substr(at, 2) == "/*") {
      next = end_of(text, text[at + 1] == '/' ? "\n" : "*/", at + 2);
      blank(at, next);
    } else if (starts_literal(text, at)) {
      next = end_of_literal(text, at);
      blank(at + 1, next - 1);
    }
  }
  return code;
}

bool is_name_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' || (character & 0x80) != 0;
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

size_t matching_bracket(std::string_view code, size_t offset) {
  constexpr std::string_view brackets = "()[]{}<>";
  const size_t kind = brackets.find(code[offset]);
  if (kind == std::string_view::npos) return kind;
  const bool forwards = kind % 2 == 0;
  int depth = 0;
  for (size_t at = offset; at < code.size(); forwards ? ++at : --at) {
    if (code[at] == brackets[kind]) ++depth;
    if (code[at] == brackets[kind ^ 1] && --depth == 0) return at;
  }
  return std::string_view::npos;
}

}  // namespace aivsim
