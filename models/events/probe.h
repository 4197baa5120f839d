// Where the modules of one core tell observers what happens.
#pragma once

#include "models/events/event_log.h"
#include "models/events/unwritten_origins.h"

namespace aivsim::models {

struct Probe {
  EventLog& log;
  Place place;
  /// The latest time that observers have heard of.
  Cycle horizon = 0;
  UnwrittenOrigins unwritten;

  InstructionRef ref(isa::InstructionId id) const { return {place.core, id}; }

  void tell_timing(const isa::Instruction& instruction, const Timing& timing) {
    horizon = std::max(horizon, timing.end);
    log.timing(place, instruction, timing);
  }
  [[gnu::always_inline]] void tell_timing(const event::SyncTiming& timing) {
    horizon = std::max(horizon, timing.end);
    log.timing(place, timing);
  }
  void tell_stall(const isa::Instruction& instruction, Stall stall) {
    if (stall.to <= stall.from) return;
    if (instruction.origin == isa::Origin::drain) stall.cause = StallCause::drain;
    horizon = std::max(horizon, stall.to);
    log.stall(place, instruction, stall);
  }
  void tell_diagnostic(isa::Diagnostic diagnostic) const { log.diagnostic(place, std::move(diagnostic)); }
};

}  // namespace aivsim::models
