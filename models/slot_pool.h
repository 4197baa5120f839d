#pragma once

#include <deque>
#include <new>

#include "models/observer.h"

namespace aivsim::models {

/// An instruction that has a body, from its issue until its values have moved.
struct alignas(64) Slot {
  isa::Instruction instruction;
  Cycle moves_at = 0;
  bool moved = false;
  std::vector<isa::Access> accesses;
  alignas(8) std::array<std::byte, sizeof(isa::VectorInstruction)> body;

  template <typename Body>
  void hold(const isa::InstructionHead& head, const Body& issued) {
    static_assert(sizeof issued <= sizeof body && std::is_trivially_destructible_v<Body>);
    instruction = {head, new (body.data()) Body(issued)};
    moved = false;
    accesses.clear();
  }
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
    if (free_.size() == slots_.size()) return;
    free_.clear();
    for (Slot& slot : slots_) free_.push_back(&slot);
  }

 private:
  std::deque<Slot> slots_;
  std::vector<Slot*> free_;
};

}  // namespace aivsim::models
