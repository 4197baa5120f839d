// What the modules of one core share.
#pragma once

#include "models/cross_core.h"
#include "models/event_flags.h"
#include "models/global_memory.h"
#include "models/ub.h"

namespace aivsim::models {

struct CoreContext {
  LaunchContext& launch;
  GlobalMemory& gm;
  CrossCore& cross_core;
  UnifiedBuffer& ub;
  EventFlags& flags;

  Place place;
  /// The latest time that observers have heard of.
  Cycle horizon = 0;

  InstructionRef ref(isa::InstructionId id) const { return {place.core, id}; }

  void tell_timing(const isa::Instruction& instruction, const Timing& timing) {
    horizon = std::max(horizon, timing.end);
    launch.log.timing(place, instruction, timing);
  }
  [[gnu::always_inline]] void tell_timing(const event::SyncTiming& timing) {
    horizon = std::max(horizon, timing.end);
    launch.log.timing(place, timing);
  }
  void tell_stall(const isa::Instruction& instruction, Stall stall) {
    if (stall.to <= stall.from) return;
    if (instruction.origin == isa::Origin::drain) stall.cause = StallCause::drain;
    horizon = std::max(horizon, stall.to);
    launch.log.stall(place, instruction, stall);
  }
  void tell_diagnostic(isa::Diagnostic diagnostic) const { launch.log.diagnostic(place, std::move(diagnostic)); }
};

}  // namespace aivsim::models
