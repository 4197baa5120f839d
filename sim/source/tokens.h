// The tokens of a source without its comments and directives; in a preprocessor's output, those of the user's files.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/source/lexer.h"

namespace aivsim {

/// `# 12 "add.asc" 1 3`
struct LineMarker {
  int line = 0;
  std::string file;
  bool enters = false;
  bool returns = false;
  bool system = false;
};

std::optional<LineMarker> parse_line_marker(std::string_view line);

/// `text` as a C++ string literal.
std::string string_literal(std::string_view text);

struct Token {
  /// A view of the text: one lexeme.
  std::string_view text;
  uint32_t file = 0;
  int line = 0;

  bool is_word() const;
  bool is_one_of(std::initializer_list<std::string_view> texts) const;
};

/// The tokens [first, end).
struct TokenRange {
  size_t first = 0;
  size_t end = 0;
};

class Tokens {
 public:
  static constexpr size_t none = SIZE_MAX;

  /// Keeps a view of the text.
  explicit Tokens(std::string_view text);

  size_t size() const { return tokens_.size(); }
  /// An empty token beyond either end.
  const Token& operator[](size_t index) const;
  bool is(size_t index, std::string_view text) const { return (*this)[index].text == text; }
  /// Whether the text at this token goes on with these characters, as `<<<` does.
  bool starts(size_t index, std::string_view characters) const;

  size_t offset(size_t index) const { return tokens_[index].text.data() - text_.data(); }
  size_t end_offset(size_t index) const { return offset(index) + tokens_[index].text.size(); }
  const std::string& file_of(size_t index) const { return files_[tokens_[index].file]; }
  /// The other half of a parenthesis, bracket or brace, or `none`.
  size_t partner(size_t index) const { return index < size() ? partners_[index] : none; }
  /// The index after this token, or after the whole group that it opens.
  size_t after(size_t index) const;
  /// What commas part in the parentheses that open here, without empty ranges.
  std::vector<TokenRange> arguments(size_t open) const;
  /// The `<` that belongs to this `>`, or `none`.
  size_t template_arguments_start(size_t close) const;
  /// [first, end) on one line.
  std::string spelling(size_t first, size_t end) const;

  std::string_view text() const { return text_; }
  const std::vector<std::string>& user_files() const { return files_; }
  const std::set<std::string>& system_files() const { return system_files_; }

 private:
  void follow(const LineMarker& marker);
  size_t read_line(size_t position);
  void pair_brackets();

  std::string_view text_;
  std::vector<Token> tokens_;
  std::vector<size_t> partners_;
  std::vector<std::string> files_{""};
  std::set<std::string> system_files_;
  bool in_system_file_ = false;
  uint32_t file_ = 0;
  int line_ = 1;
};

}  // namespace aivsim
