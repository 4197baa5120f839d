// Which vector APIs do the job of a scalar loop.
#pragma once

#include <map>

#include "sim/checker/advice/script.h"

namespace aivsim::checker {

/// What one site does in a loop, over a whole block.
struct LoopPart {
  const Action* first = nullptr;
  ScalarRun sum{.times = 0};
  Cycle cycles = 0;

  /// That of its first run.
  const isa::Access& access() const { return first->instruction.accesses.front(); }
};

struct ScalarLoop {
  /// By site, and whether it writes.
  std::map<std::pair<SiteId, bool>, LoopPart> parts;
  Cycle cycles = 0;
};

/// Judged by how the loop walks its tensors, and by the operators on its lines. A hint, which no verdict uses.
std::string vector_help(const ScalarLoop& loop);

}  // namespace aivsim::checker
