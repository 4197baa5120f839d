// What the rows of aivsim/vector/instruction_table.h name: families of behaviour, and uses of the destination.
#pragma once

#include <cstring>
#include <span>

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
    gathering, compacting, transposing, sorting, merging;

/// The bits of a transpose's `mode`.
inline constexpr uint8_t dst_upper_half = 1, src_upper_half = 2;

inline constexpr uint32_t record_bytes = 8;
inline constexpr uint32_t records_per_repeat = repeat_bytes / record_bytes;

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
  DstUse dst_use;
};

std::span<const VectorOp> all_operations();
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

/// The value of an element of half or float.
inline float float_at(const uint8_t* element, DType type) {
  uint32_t bits = 0;
  std::memcpy(&bits, element, type == DType::f16 ? 2 : 4);
  return type == DType::f16 ? half_to_float(static_cast<uint16_t>(bits)) : float_of_bits(bits);
}

/// For a destination whose length only the values decide: as much of `most` bytes as its tensor holds.
inline void add_dst_bound(const VectorOperand& dst, uint64_t most, std::vector<Access>& accesses) {
  const uint64_t length = std::min<uint64_t>(most, dst.tensor.bytes);
  if (length == 0 || dst.tensor.address >= ub_capacity) return;
  accesses.push_back(access_to(
      dst, 0, Footprint::of(dst.tensor.address, std::min<uint64_t>(length, ub_capacity - dst.tensor.address))));
}

inline Diagnostic results_leave_ub(const VectorOperand& dst) {
  return {Code::out_of_bounds, "the results run past the end of UB from address " + std::to_string(dst.tensor.address),
          "make the destination large enough for the most that the call can give"};
}

inline Walk source_walk(const VectorOperand& operand, const ActiveLanes& active, const UbMemory& ub) {
  Walk walk(operand, active.per_repeat);
  if (is_present(operand)) walk.check_defined_once(ub, active);
  return walk;
}

inline void add_lanes(const VectorOperand& operand, uint8_t place, const ActiveLanes& active,
                      std::vector<Access>& accesses) {
  if (is_present(operand)) Walk(operand, active.per_repeat).add_accesses(active, access_to(operand, place), accesses);
}

}  // namespace aivsim::isa
