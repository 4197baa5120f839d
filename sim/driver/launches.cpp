#include "sim/driver/launches.h"

namespace aivsim {
namespace {

bool is_name(const Token& token) {
  return token.is_word() && !token.is_one_of({"if", "else", "for", "while", "do", "switch", "return", "constexpr"});
}

bool opens_launch(const Tokens& tokens, size_t i) { return tokens.starts(i, "<<<") && !tokens.is(i - 1, "operator"); }

/// The first token of the expression that ends before `end`, such as `ns::add<half>` or `table[i].entry`.
size_t callee_start(const Tokens& tokens, size_t end) {
  for (size_t i = end - 1; i < tokens.size();) {
    if (tokens.is(i, ">")) {
      const size_t open = tokens.template_arguments_start(i);
      if (open == Tokens::none) return Tokens::none;
      i = open - 1;
    } else if (tokens[i].is_one_of({")", "]"}) && tokens.partner(i) != Tokens::none) {
      const size_t open = tokens.partner(i);
      if (tokens.is(i, ")") && !is_name(tokens[open - 1]) && !tokens.is(open - 1, ">")) return open;
      i = open - 1;
    } else if (is_name(tokens[i])) {
      if (tokens.is(i - 1, "template")) --i;
      if (!tokens[i - 1].is_one_of({"::", ".", "->"})) return i;
      if (tokens.is(i - 1, "::") && !is_name(tokens[i - 2]) && !tokens.is(i - 2, ">")) return i - 1;
      i -= 2;
    } else {
      break;
    }
  }
  return Tokens::none;
}

/// The last `>>>(` of the statement, since a cast in the configuration can end in the same way.
size_t configuration_end(const Tokens& tokens, size_t first) {
  size_t end = Tokens::none;
  for (size_t i = first; i < tokens.size() && !tokens[i].is_one_of({";", ")", "}", "]"}); i = tokens.after(i)) {
    if (opens_launch(tokens, i)) break;
    if (tokens.starts(i, ">>>") && tokens.is(i + 3, "(") && tokens.partner(i + 3) != Tokens::none) end = i;
  }
  return end;
}

}  // namespace

std::vector<LaunchExpression> find_launches(const Tokens& tokens) {
  std::vector<LaunchExpression> launches;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!opens_launch(tokens, i)) continue;
    const size_t callee = callee_start(tokens, i);
    const size_t close = configuration_end(tokens, i + 3);
    if (callee == Tokens::none || close == Tokens::none) continue;
    launches.push_back({callee, i, close, tokens.partner(close + 3)});
    i = close + 2;
  }
  return launches;
}

}  // namespace aivsim
