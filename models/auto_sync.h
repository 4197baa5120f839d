// The syncs that the device compiler inserts: Vector after Vector, and Scalar against every pipe.
#pragma once

#include <array>
#include <vector>

#include "isa/instruction.h"
#include "models/fifo.h"

namespace aivsim::models {

/// Follows one block in program order. It asks for a sync only where bytes really conflict and nothing orders them yet,
/// since a surplus sync would hide races.
class AutoSync {
 public:
  void clear();
  void note_set(isa::Flag flag, isa::InstructionId id);
  void note_wait(isa::Flag flag);
  void note_barrier(isa::Pipe pipe, isa::InstructionId id);
  void note_work(const isa::Instruction& instruction);
  /// Whether `instruction` must first wait for earlier work of the pipe `earlier`.
  bool needs_sync(const isa::Instruction& instruction, isa::Pipe earlier) const;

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
  struct FlagState {
    Fifo<Knowledge> sets;
    uint64_t early_waits = 0;
  };

  void note_access(const isa::Instruction& instruction, const isa::Access& access);
  void make_room(isa::Pipe pipe);
  void learn(isa::Pipe pipe, const Knowledge& knowledge);
  /// What `observer` knows of `pipe`. A pipe inherits what Scalar has waited for, but not Scalar's own accesses.
  isa::InstructionId known(isa::Pipe observer, isa::Pipe pipe) const;

  std::array<Knowledge, isa::pipe_count> knowledge_{};
  std::array<std::vector<Pending>, isa::pipe_count> pending_;
  std::array<FlagState, isa::flag_count> flags_;
  uint64_t unmatched_waits_ = 0;
  isa::InstructionId last_late_set_ = 0;
};

}  // namespace aivsim::models
