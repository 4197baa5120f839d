// The table of operations, and the families of behaviour that its rows name.
#pragma once

#include "isa/vector/lane_loop.h"
#include "isa/vector/walk.h"

namespace aivsim::isa {

/// What an instruction works on as it runs.
struct VectorState {
  UbMemory& ub;
  VectorResults& results;
  std::vector<Access>& accesses;
  std::optional<Diagnostic> fault;
};

/// The two halves of instruction.h's interface, for operations that differ only in their arithmetic.
struct Behaviour {
  bool (*add_accesses)(const VectorInstruction&, std::vector<Access>&);
  void (*execute)(const VectorInstruction&, VectorState&);
};

extern const Behaviour lane_by_lane, comparing, selecting, moving_compare_mask, reducing, copying_rows, broadcasting,
    gathering, gathering_blocks, compacting, transposing, sorting, merging;

/// What an operation may do with its destination, besides writing it.
enum class DstUse : uint8_t {
  written,
  read,         ///< it is also an input
  accumulator,  ///< a repeat may read, as the second source, what the one before wrote
};

struct VectorOp {
  Opcode code;
  std::string_view name;
  CostClass cost;
  const Behaviour* behaviour;
  DstUse dst_use = DstUse::written;
};

const VectorOp& operation(Opcode code);

/// The arguments of an instruction's loop, without its lanes.
inline LaneWork work_of(const VectorInstruction& instruction) {
  return {.scalar = instruction.scalar,
          .mode = instruction.mode,
          .saturate_float = instruction.control.saturate_float,
          .saturate_int = instruction.control.saturate_int,
          .saturate_cast = instruction.control.saturate_cast};
}

constexpr bool is_present(const VectorOperand& operand) { return operand.type != DType::other; }

inline void add_lanes(const VectorOperand& operand, uint8_t place, const ActiveLanes& active,
                      std::vector<Access>& accesses) {
  if (is_present(operand)) Walk(operand, active.per_repeat).add_accesses(active, access_to(operand, place), accesses);
}

}  // namespace aivsim::isa
