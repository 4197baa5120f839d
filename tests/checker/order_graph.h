// Happens-before by brute force: a graph with nodes for each call's issue, start and end. It shares no code with the
// checker.
#pragma once

#include <set>

#include "tests/checker/random_program.h"

namespace aivsim::test {

struct Race {
  /// Within a block, `at` is the later call in program order.
  int at = 0;
  int other = 0;
  isa::Code code = isa::Code::read_after_write;

  auto operator<=>(const Race&) const = default;
};

struct Verdict {
  bool hangs = false;
  /// A race across blocks stands here both ways round.
  std::set<Race> races;
};

/// Without auto-sync.
Verdict judge_by_graph(const Program& program);

}  // namespace aivsim::test
