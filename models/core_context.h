// What the modules of one core share.
#pragma once

#include <deque>

#include "models/cross_core.h"
#include "models/event_flags.h"
#include "models/global_memory.h"
#include "models/ub.h"

namespace aivsim::models {

/// An instruction from its issue until its values have moved.
struct alignas(64) Slot {
  isa::Instruction instruction;
  Cycle issued = 0;
  Cycle moves_at = 0;
  bool moved = false;
};

/// Reuses the slot that was given back last, so that a running kernel allocates nothing.
class SlotPool {
 public:
  Slot& take() {
    if (free_.empty()) return slots_.emplace_back();
    Slot& slot = *free_.back();
    free_.pop_back();
    return slot;
  }
  void give_back(Slot& slot) { free_.push_back(&slot); }
  void give_back_all() {
    free_.clear();
    for (Slot& slot : slots_) free_.push_back(&slot);
  }

 private:
  std::deque<Slot> slots_;
  std::vector<Slot*> free_;
};

struct CoreContext {
  LaunchContext& launch;
  GlobalMemory& gm;
  CrossCore& cross_core;
  UnifiedBuffer& ub;
  EventFlags& flags;

  Place place;
  SlotPool slots;
  /// The latest time that observers have heard of.
  Cycle horizon = 0;

  InstructionRef ref(const isa::Instruction& instruction) const { return {place.core, instruction.id}; }

  void tell_timing(const isa::Instruction& instruction, const Timing& timing) {
    horizon = std::max(horizon, timing.end);
    launch.tell(&Observer::on_timing, place, instruction, timing);
  }
  void tell_stall(const isa::Instruction& instruction, Stall stall) {
    if (stall.to <= stall.from) return;
    if (instruction.origin == isa::Origin::drain) stall.cause = StallCause::drain;
    horizon = std::max(horizon, stall.to);
    launch.tell(&Observer::on_stall, place, instruction, stall);
  }
  void tell_diagnostic(const isa::Diagnostic& diagnostic) const {
    launch.tell(&Observer::on_diagnostic, place, diagnostic);
  }
};

}  // namespace aivsim::models
