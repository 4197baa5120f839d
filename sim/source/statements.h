// Finds the statements on a line, and the branches and loops around them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aivsim {

struct Statement {
  /// Offsets into the text.
  size_t begin = 0;
  size_t end = 0;
  /// Where the `if (...)`, `else` or loop head ends whose body it is, if it is one without braces.
  std::optional<size_t> head_end;
  /// An `if`, `switch` or loop whose condition has a call on the line.
  bool is_condition = false;

  bool operator==(const Statement&) const = default;
};

/// An `if`, a `switch` or a loop.
struct Compound {
  Statement whole;
  bool is_loop = false;
  /// The last statement of a loop's body.
  std::optional<Statement> last;
};

struct LineStatements {
  /// Those with a call.
  std::vector<Statement> statements;
  /// Those that may follow a pointer, in themselves or in their condition; outermost last.
  std::vector<Statement> following_pointers;
  /// Innermost first.
  std::vector<Compound> around;
};

/// `line` counts from 1.
LineStatements statements_on(std::string_view text, int line);

}  // namespace aivsim
