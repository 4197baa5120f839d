#include "sim/source/statements.h"

#include <algorithm>

#include "sim/source/code.h"

namespace aivsim {
namespace {

/// Without comments, literals and preprocessor lines.
std::string statements_only(std::string_view text) {
  std::string code;
  bool continued = false;
  for (std::string& line : split_lines(code_only(text))) {
    const bool directive = continued || trimmed(line).starts_with('#');
    continued = directive && trimmed(line).ends_with('\\');
    if (directive) std::fill(line.begin(), std::ranges::find(line, '\n'), ' ');
    code += line;
  }
  return code;
}

class StatementFinder {
 public:
  StatementFinder(std::string_view text, int line) : code_(statements_only(text)) {
    for (int number = 1; number <= line; ++number) {
      line_begin_ = line_end_;
      line_end_ = std::min(code_.find('\n', line_begin_), code_.size()) + 1;
    }
  }

  LineStatements find() {
    sequence(0, code_.size());
    return std::move(found_);
  }

 private:
  bool on_line(size_t begin, size_t end) const { return begin < line_end_ && end > line_begin_; }
  size_t skip_space(size_t at) const { return std::min(code_.find_first_not_of(" \t\r\n", at), code_.size()); }
  size_t after_bracket(size_t at) const { return std::min(matching_bracket(code_, at), code_.size() - 1) + 1; }
  std::string_view word_at(size_t at) const {
    size_t end = at;
    while (end < code_.size() && is_name_character(code_[end])) ++end;
    return std::string_view(code_).substr(at, end - at);
  }

  void sequence(size_t begin, size_t end) {
    for (size_t at = skip_space(begin); at < end;) {
      const Statement whole{at, statement(at, std::nullopt)};
      last_ = whole;
      at = skip_space(whole.end);
    }
  }

  size_t block(size_t open) {
    const size_t end = after_bracket(open);
    if (on_line(open, end)) sequence(open + 1, end - 1);
    return end;
  }

  size_t body(size_t head_end) { return statement(skip_space(head_end), head_end); }

  /// Each of these returns the statement's end.
  size_t statement(size_t begin, std::optional<size_t> head_end) {
    if (begin >= code_.size()) return begin;
    if (code_[begin] == '{') return block(begin);
    const std::string_view word = word_at(begin);
    if (word == "if" || word == "switch" || word == "for" || word == "while" || word == "do") {
      return compound(word, {begin, 0, head_end});
    }
    if (word == "case" || word == "default" || word == "public" || word == "protected" || word == "private") {
      size_t colon = code_.find(':', begin);
      while (colon < code_.size() && code_[colon + 1] == ':') colon = code_.find(':', colon + 2);
      return std::min(colon, code_.size()) + 1;
    }
    return simple({begin, 0, head_end});
  }

  size_t compound(std::string_view keyword, Statement whole) {
    size_t head_end = whole.begin + keyword.size();
    if (keyword != "do") {
      // `if constexpr (...)`, or a macro with parentheses of its own, as in `if ASCEND_IS_AIV`.
      const size_t name = skip_space(head_end);
      head_end = name + word_at(name).size();
      if (const size_t open = skip_space(head_end); code_[open] == '(') head_end = after_bracket(open);
    }
    whole.end = body(head_end);
    const std::optional<Statement> last = last_ && last_->begin > head_end ? last_ : std::nullopt;
    const size_t next = skip_space(whole.end);
    if (keyword == "if" && word_at(next) == "else") whole.end = body(next + 4);
    if (keyword == "do") whole.end = std::min(code_.find(';', next), code_.size() - 1) + 1;

    if (on_line(whole.begin, whole.end)) found_.around.push_back({whole, keyword != "if" && keyword != "switch", last});
    if (on_line(whole.begin, head_end) && std::count(&code_[whole.begin], &code_[head_end], '(') > 1) {
      whole.is_condition = true;
      found_.statements.push_back(whole);
    }
    return whole.end;
  }

  size_t simple(Statement whole) {
    bool line_is_nested = false;
    int depth = 0;
    size_t at = whole.begin;
    for (; at < code_.size() && (code_[at] != ';' || depth > 0); ++at) {
      if (code_[at] == '(') ++depth;
      if (code_[at] == ')') --depth;
      if (code_[at] == '}') return std::max(at, whole.begin + 1);
      if (code_[at] != '{') continue;
      // Braces without a statement in them hold initial values.
      const size_t end = after_bracket(at);
      const bool has_statements =
          code_.find(';', at) < end || (depth == 0 && code_[skip_space(end)] != ';' && code_[skip_space(end)] != ',');
      if (has_statements) line_is_nested = on_line(at, block(at)) || line_is_nested;
      if (has_statements && depth == 0) return end;
      at = end - 1;
    }
    whole.end = std::min(at + 1, code_.size());
    const bool has_call = code_.find('(', whole.begin) < whole.end;
    if (has_call && !line_is_nested && on_line(whole.begin, whole.end)) found_.statements.push_back(whole);
    return whole.end;
  }

  std::string code_;
  size_t line_begin_ = 0;
  size_t line_end_ = 0;
  LineStatements found_;
  /// Of the sequence that was read last.
  std::optional<Statement> last_;
};

}  // namespace

LineStatements statements_on(std::string_view text, int line) { return StatementFinder(text, line).find(); }

}  // namespace aivsim
