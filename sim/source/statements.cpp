#include "sim/source/statements.h"

#include <algorithm>

#include "sim/source/tokens.h"

namespace aivsim {
namespace {

/// Positions are those of tokens; only a Statement has offsets.
class StatementFinder {
 public:
  StatementFinder(std::string_view text, int line) : tokens_(text), line_(line) {}

  LineStatements find() {
    sequence(0, tokens_.size());
    return std::move(found_);
  }

 private:
  bool on_line(size_t first, size_t end) const {
    return tokens_[first].line <= line_ && tokens_[end - 1].line >= line_;
  }
  size_t count_of(std::string_view text, size_t first, size_t end) const {
    size_t count = 0;
    for (size_t at = first; at < end; ++at) count += tokens_.is(at, text) ? 1 : 0;
    return count;
  }
  bool may_follow_pointer(size_t first, size_t end) const {
    for (size_t at = first; at < end; ++at) {
      const bool is_product = at > first && (tokens_[at - 1].is_word() || tokens_[at - 1].is_one_of({")", "]"})) &&
                              !tokens_.is(at - 1, "return");
      if (tokens_[at].is_one_of({"[", "->"}) || (tokens_.is(at, "*") && !is_product)) return true;
    }
    return false;
  }
  size_t after_next(std::string_view text, size_t at) const {
    while (at + 1 < tokens_.size() && !tokens_.is(at, text)) ++at;
    return std::min(at + 1, tokens_.size());
  }
  /// A brace that conditional code leaves open reaches to the end.
  size_t after_group(size_t open) const {
    return tokens_.partner(open) == Tokens::none ? tokens_.size() : tokens_.after(open);
  }
  Statement spanning(size_t first, size_t end, bool is_body = false) const {
    return {tokens_.offset(first), tokens_.end_offset(end - 1),
            is_body ? std::optional(tokens_.end_offset(first - 1)) : std::nullopt};
  }

  void sequence(size_t first, size_t end) {
    while (first < end) {
      const size_t next = statement(first, false);
      last_ = spanning(first, next);
      first = next;
    }
  }

  /// Each of these returns the statement's end.
  size_t block(size_t open) {
    const size_t end = after_group(open);
    if (on_line(open, end)) sequence(open + 1, end - 1);
    return end;
  }

  size_t statement(size_t first, bool is_body) {
    if (first >= tokens_.size()) return tokens_.size();
    const Token& token = tokens_[first];
    if (token.text == "{") return block(first);
    if (token.is_one_of({"if", "switch", "for", "while", "do"})) return compound(first, is_body);
    if (token.is_one_of({"case", "default", "public", "protected", "private"})) return after_next(":", first);
    return simple(first, is_body);
  }

  size_t compound(size_t first, bool is_body) {
    const Token& keyword = tokens_[first];
    size_t body = first + 1;
    if (keyword.text != "do") {
      // `if constexpr (...)`, or a macro with parentheses of its own, as in `if ASCEND_IS_AIV`.
      if (tokens_[body].is_word()) ++body;
      if (tokens_.is(body, "(")) body = after_group(body);
    }
    size_t end = statement(body, true);
    const std::optional<Statement> last = last_ && last_->begin > tokens_.end_offset(body - 1) ? last_ : std::nullopt;
    if (keyword.text == "if" && tokens_.is(end, "else")) end = statement(end + 1, true);
    if (keyword.text == "do") end = after_next(";", end);

    Statement whole = spanning(first, end, is_body);
    if (on_line(first, end)) found_.around.push_back({whole, !keyword.is_one_of({"if", "switch"}), last});
    whole.is_condition = true;
    if (on_line(first, body) && count_of("(", first, body) > 1) found_.statements.push_back(whole);
    if (on_line(first, body) && may_follow_pointer(first, body)) found_.following_pointers.push_back(whole);
    return end;
  }

  size_t simple(size_t first, bool is_body) {
    bool line_is_nested = false;
    int depth = 0;
    size_t at = first;
    for (; at < tokens_.size() && (!tokens_.is(at, ";") || depth > 0); ++at) {
      depth += tokens_.is(at, "(") - tokens_.is(at, ")");
      if (tokens_.is(at, "}")) return std::max(at, first + 1);
      if (!tokens_.is(at, "{")) continue;
      // Braces without a statement in them hold initial values.
      const size_t end = after_group(at);
      const bool has_statements = count_of(";", at, end) > 0 || (depth == 0 && !tokens_[end].is_one_of({";", ","}));
      if (has_statements) line_is_nested = on_line(at, block(at)) || line_is_nested;
      if (has_statements && depth == 0) return end;
      at = end - 1;
    }
    const size_t end = std::min(at + 1, tokens_.size());
    if (line_is_nested || !on_line(first, end)) return end;
    if (count_of("(", first, end) > 0) found_.statements.push_back(spanning(first, end, is_body));
    if (may_follow_pointer(first, end)) found_.following_pointers.push_back(spanning(first, end, is_body));
    return end;
  }

  Tokens tokens_;
  int line_;
  LineStatements found_;
  /// Of the sequence that was read last.
  std::optional<Statement> last_;
};

}  // namespace

LineStatements statements_on(std::string_view text, int line) { return StatementFinder(text, line).find(); }

}  // namespace aivsim
