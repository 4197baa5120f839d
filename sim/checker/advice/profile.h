// Where each core's time went, by pipe and by source line, and the advice that follows from it.
#pragma once

#include <map>

#include "sim/checker/wording.h"

namespace aivsim::checker {

using models::Cycle;

/// The work that one site gave to one pipe of one core.
struct SiteProfile {
  Place place;
  /// The instruction that lost most to bank conflicts, or else the first.
  isa::KeptInstruction sample;
  Cycle sample_conflicts = 0;
  /// The sample's, for a copy.
  std::optional<isa::Buffer> buffer;

  uint64_t instructions = 0;
  uint64_t bytes = 0;
  /// By how much it lengthened its pipe's busy time, and the part of that in which it queued for memory.
  Cycle busy = 0;
  Cycle memory_wait = 0;
  Cycle bank_conflicts = 0;
  /// Copies that used the same UB address as the one before them in the block.
  uint64_t reuses = 0;
  uint32_t last_address = 0;
  uint32_t last_block = 0;

  Occurrence occurrence() const { return occurrence_of(place, sample); }
};

struct CoreProfile {
  std::array<Cycle, isa::pipe_count> busy{};
  std::array<Cycle, isa::pipe_count> busy_until{};
  /// The cycles that its work needs whatever other cores do.
  Cycle load = 0;
  Cycle first_start = ~Cycle{0};
  Cycle cycles = 0;
  std::map<std::pair<SiteId, Pipe>, SiteProfile> sites;

  /// From the start of its first work to the end of its last.
  Cycle span() const { return load == 0 ? 0 : std::ranges::max(busy_until) - first_start; }
};

struct Profile {
  SiteId entry = isa::no_site;
  std::vector<CoreProfile> cores;

  /// The one that decides the launch's time.
  const CoreProfile& slowest() const { return *std::ranges::max_element(cores, {}, &CoreProfile::cycles); }
};

/// Advice that follows from the profile of a finished launch joins from its own file:
///   const ProfileAdvice imbalance_advice(advise_on_imbalance);
struct ProfileAdvice {
  using Function = void (*)(const Profile&, Context&);
  explicit ProfileAdvice(Function advise);
};

}  // namespace aivsim::checker
