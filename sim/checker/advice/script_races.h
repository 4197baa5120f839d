// Asks the race detector about a script.
#pragma once

#include "sim/checker/advice/script.h"

namespace aivsim::checker {

/// An edit is safe if it raises neither count. The second keeps it from leaning on the compiler's syncs.
struct RaceCounts {
  size_t with_auto_sync = 0;
  size_t without = 0;

  static RaceCounts of(const Script& script);
  bool allow(const Script& edited) const;
};

/// Two actions of one block that only the compiler's syncs could order.
struct Race {
  size_t block;
  isa::InstructionHead earlier, later;
};

/// The first that `matters`. Of one action's races that is the one with the nearest partner on another pipe.
std::optional<Race> first_race(const Script& script, const std::function<bool(const Race&)>& matters);

/// The sites of Scalar's hand-written syncs that may order a read of Vector's registers, which no access shows.
std::vector<SiteId> register_guards(const Script& script);

}  // namespace aivsim::checker
