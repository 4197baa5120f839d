#include "sim/source/code.h"

#include <algorithm>

namespace aivsim {
std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (size_t at = 0; at < text.size(); at += lines.back().size()) {
    lines.emplace_back(text.substr(at, std::min(text.find('\n', at), text.size() - 1) + 1 - at));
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
  for (size_t at = 0; at < text.size();) {
    const auto [kind, lexeme] = first_lexeme(text.substr(at));
    if (kind == LexemeKind::comment) blank(at, at + lexeme.size());
    if (kind == LexemeKind::literal) blank(at + lexeme.find_first_of("\"'") + 1, at + lexeme.size() - 1);
    at += lexeme.size();
  }
  return code;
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
