#pragma once

#include <deque>

#include "models/events/observer.h"
#include "models/host/memory_hints.h"

namespace aivsim::models {

/// An instruction that has a body, from its issue until its values have moved.
struct alignas(host_line_bytes) Slot {
  isa::Instruction instruction;
  Cycle moves_at = 0;
  bool moved = false;
  /// A copy that runs a little past its allocation.
  bool overruns = false;
  /// Its body; for a copy, with the accesses beside it.
  alignas(8) std::array<std::byte, sizeof(isa::VectorInstruction)> storage;
  /// Those of a vector instruction, which can be many.
  std::vector<isa::Access> accesses;

  /// Returns where to make the body, or something that starts with it.
  template <typename Stored>
  void* hold(const isa::InstructionHead& head) {
    static_assert(sizeof(Stored) <= sizeof storage && std::is_trivially_destructible_v<Stored>);
    instruction = {head, storage.data()};
    moved = overruns = false;
    return storage.data();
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
