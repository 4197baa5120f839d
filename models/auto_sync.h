// The syncs that the device compiler inserts: Vector after Vector, and Scalar against every pipe.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "isa/instruction.h"
#include "models/fifo.h"
#include "models/host/memory_hints.h"

namespace aivsim::models {

/// Follows one block in program order. It asks for a sync only where bytes really conflict and nothing orders them yet,
/// since a surplus sync would hide races.
class AutoSync {
 public:
  void clear();
  [[gnu::always_inline]] void note_set(isa::Flag flag, isa::InstructionId id) {
    FlagState& state = flags_[flag.index()];
    Knowledge& carried = state.sets.push();
    carried = knowledge_[isa::index_of(flag.from)];
    carried[isa::index_of(flag.from)] = id;
    if (state.early_waits != 0) match_early_wait(flag, id);
  }
  [[gnu::always_inline]] void note_wait(isa::Flag flag) {
    FlagState& state = flags_[flag.index()];
    if (!state.sets.empty()) return learn(flag.to, state.sets.pop());
    ++state.early_waits;
    ++unmatched_waits_;
  }
  void note_barrier(isa::Pipe pipe, isa::InstructionId id);
  void note_work(const isa::Instruction& instruction);
  /// Whether `instruction` must first wait for earlier work of the pipe `earlier`.
  bool needs_sync(const isa::Instruction& instruction, isa::Pipe earlier) const {
    const isa::InstructionId ordered = known(instruction.pipe, earlier);
    return last_work_[isa::index_of(earlier)] > ordered && conflicts(instruction, earlier, ordered);
  }

  /// Whether some instruction from `id` on may depend on a later one, through a wait that was issued before its set.
  bool runs_out_of_order_from(isa::InstructionId id) const { return unmatched_waits_ > 0 || last_late_set_ >= id; }

 private:
  /// For each pipe, its last instruction that is known to have ended.
  using Knowledge = std::array<isa::InstructionId, isa::pipe_count>;
  struct Pending {
    isa::Footprint bytes;
    isa::Space space;
    bool writes;
    isa::InstructionId id;
  };
  struct alignas(host_line_bytes) FlagState {
    Fifo<Knowledge> sets;
    uint64_t early_waits = 0;
  };

  /// These two return false if no pending access can take this one in.
  bool renew(isa::Pipe pipe, const isa::Access& access, isa::InstructionId id);
  bool extend(isa::Pipe pipe, const isa::Access& access, isa::InstructionId id);
  void add(isa::Pipe pipe, const isa::Access& access, isa::InstructionId id);
  bool conflicts(const isa::Instruction& instruction, isa::Pipe earlier, isa::InstructionId ordered) const;
  void make_room(isa::Pipe pipe);
  void match_early_wait(isa::Flag flag, isa::InstructionId set);
  void learn(isa::Pipe pipe, const Knowledge& knowledge) {
    Knowledge& own = knowledge_[isa::index_of(pipe)];
    for (size_t other = 0; other < isa::pipe_count; ++other) own[other] = std::max(own[other], knowledge[other]);
  }
  /// What `observer` knows of `pipe`. A pipe inherits what Scalar has waited for, but not Scalar's own accesses.
  isa::InstructionId known(isa::Pipe observer, isa::Pipe pipe) const;

  std::array<Knowledge, isa::pipe_count> knowledge_{};
  Knowledge last_work_{};
  std::array<std::vector<Pending>, isa::pipe_count> pending_;
  std::array<FlagState, isa::flag_count> flags_;
  uint64_t unmatched_waits_ = 0;
  isa::InstructionId last_late_set_ = 0;
};

}  // namespace aivsim::models
