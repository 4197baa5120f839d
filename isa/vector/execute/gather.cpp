// Operations whose addresses depend on values: gathers by offset, and the packing of chosen lanes.
#include <fmt/core.h>

#include <bitset>

#include "isa/vector/operations.h"

namespace aivsim::isa {
namespace {

constexpr uint32_t offset_bits = 32;

/// The source of a gather: checks each offset, and notes which blocks were read.
class GatherSource {
 public:
  GatherSource(const VectorInstruction& instruction, uint32_t piece_bytes, VectorState& state)
      : src_(instruction.src0),
        start_(src_.tensor.address + static_cast<uint32_t>(instruction.scalar)),
        piece_bytes_(piece_bytes),
        state_(state) {}

  /// Raises a fault and gives nothing if the offset is bad. Addresses wrap at 32 bits.
  std::optional<uint32_t> address_of(const Row& offsets, uint32_t lane, uint64_t first_index) {
    uint32_t offset;
    std::memcpy(&offset, offsets.bytes + lane * sizeof offset, sizeof offset);
    const uint32_t address = start_ + offset;
    if ((address & (piece_bytes_ - 1)) != 0 || address >= ub_capacity) {
      state_.fault = fault_of(address, offset, first_index + lane);
      return std::nullopt;
    }
    blocks_[address / block_bytes] = true;
    begin_ = std::min(begin_, address);
    end_ = std::max(end_, address + piece_bytes_);
    return address;
  }

  /// Exact at both ends, and by blocks between them.
  void add_accesses() const {
    AccessJoiner joiner(access_to(src_, 1), state_.accesses);
    for (uint32_t block = begin_ / block_bytes; block * block_bytes < end_; ++block) {
      const uint32_t from = std::max(begin_, block * block_bytes);
      if (blocks_[block]) joiner.add(from, std::min(end_, (block + 1) * block_bytes) - from);
    }
    joiner.finish();
  }

 private:
  Diagnostic fault_of(uint32_t address, uint32_t offset, uint64_t index) const {
    const char* help = "offsets count bytes, not elements";
    if (address < ub_capacity) {
      return {Code::misaligned,
              fmt::format("offset {} of this gather is {}, which leads to UB address {:#x}, not a multiple of {}",
                          index, offset, address, piece_bytes_),
              help};
    }
    return {Code::out_of_bounds,
            fmt::format("offset {} of this gather is {}, which leads outside UB", index, static_cast<int32_t>(offset)),
            help};
  }

  const VectorOperand& src_;
  uint32_t start_;
  uint32_t piece_bytes_;
  VectorState& state_;
  std::bitset<ub_capacity / block_bytes> blocks_;
  uint32_t begin_ = ub_capacity, end_ = 0;
};

bool gathers_blocks(const VectorInstruction& instruction) { return instruction.op->code == Opcode::vgatherb; }

/// A lane for each offset.
ActiveLanes active_offsets(const VectorInstruction& instruction) {
  return gathers_blocks(instruction) ? ActiveLanes(instruction.repeats * 8, 8) : ActiveLanes(instruction);
}

Walk offset_walk(const VectorInstruction& instruction, const ActiveLanes& active) {
  return Walk::packed(instruction.src1.tensor.address, offset_bits, active.per_repeat,
                      active.per_repeat * offset_bits / 8);
}

void add_known_gather_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  const ActiveLanes active = active_offsets(instruction);
  add_lanes(instruction.dst, 0, gathers_blocks(instruction) ? all_lanes_of(instruction) : active, accesses);
  offset_walk(instruction, active).add_accesses(active, access_to(instruction.src1, 2), accesses);
}

bool bound_gather(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  add_known_gather_accesses(instruction, accesses);
  const UbRef src = instruction.src0.tensor;
  if (src.address < ub_capacity && src.bytes != 0) {
    accesses.push_back(
        access_to(instruction.src0, 1, Footprint::of(src.address, std::min(src.bytes, ub_capacity - src.address))));
  }
  return false;
}

// An offset that nobody wrote gives an undefined result, not a fault: tiles often run past their last valid element.
void run_gather(const VectorInstruction& instruction, VectorState& state) {
  const ActiveLanes active = active_offsets(instruction);
  const Walk dst(instruction.dst, instruction.lanes), offset_list = offset_walk(instruction, active);
  const uint32_t size = repeat_bytes / active.per_repeat;
  GatherSource source(instruction, size, state);
  Row offsets{}, results{};
  for (uint32_t repeat = 0; repeat < active.repeats && !state.fault; ++repeat) {
    const LaneMask mask = active.in(repeat);
    LaneMask undefined = offset_list.read(state.ub, repeat, mask, offsets);
    std::memset(results.bytes, poison_byte, repeat_bytes);
    if (gathers_blocks(instruction)) dst.write(state.ub, repeat, first_lanes(instruction.lanes), results, ~LaneMask{0});
    for (LaneMask rest = mask & ~undefined; rest != 0; rest &= rest - 1) {
      const uint32_t lane = lowest_lane(rest);
      const std::optional<uint32_t> from = source.address_of(offsets, lane, uint64_t{repeat} * active.per_repeat);
      if (!from) break;
      if (gathers_blocks(instruction)) {
        move_bytes(state.ub, dst.address(repeat, lane * instruction.lanes / 8), *from, block_bytes);
        continue;
      }
      std::memcpy(results.bytes + lane * size, state.ub.at(*from), size == 2 ? 2 : 4);
      if (!state.ub.is_defined(*from) || !state.ub.is_defined(*from + size - 1)) undefined |= LaneMask{1} << lane;
    }
    if (!gathers_blocks(instruction)) dst.write(state.ub, repeat, mask, results, undefined);
  }
  state.accesses.clear();
  add_known_gather_accesses(instruction, state.accesses);
  source.add_accesses();
}

// Compaction takes `rows` rows of `scalar` lanes. `mode` is a built-in pattern, or 0 for the bits in `src1`.

/// Within a row, the blocks go on at the block stride.
Walk walk_of_row(const VectorInstruction& instruction, uint32_t row) {
  VectorOperand operand = instruction.src0;
  operand.tensor.address += row * operand.repeat_stride * block_bytes;
  operand.repeat_stride = operand.blocks * operand.block_stride;
  return {operand, instruction.lanes};
}

uint64_t pattern_address(const VectorInstruction& instruction, uint32_t row) {
  return instruction.src1.tensor.address + uint64_t{row} * instruction.src1.repeat_stride * block_bytes;
}

void add_compaction_sources(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  const ActiveLanes active(instruction.scalar, instruction.lanes);
  AccessJoiner joiner(access_to(instruction.src0, 1), accesses);
  for (uint32_t row = 0; row < instruction.rows; ++row) {
    const Walk src = walk_of_row(instruction, row);
    for (uint32_t repeat = 0; repeat < active.repeats; ++repeat) {
      src.for_each_run(repeat, active.in(repeat),
                       [&](uint64_t address, uint32_t, uint32_t lanes) { joiner.add(address, src.bytes_in(lanes)); });
    }
  }
  joiner.finish();
  if (!is_present(instruction.src1)) return;
  accesses.push_back(access_to(instruction.src1, 2,
                               Footprint::of(pattern_address(instruction, 0), (instruction.scalar + 7) / 8,
                                             instruction.rows, instruction.src1.repeat_stride * block_bytes)));
}

bool bound_compaction(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  add_dst_bound(instruction.dst, instruction.rows * instruction.scalar * bytes_of(instruction.dst.type), accesses);
  add_compaction_sources(instruction, accesses);
  return false;
}

LaneMask built_in_pattern(uint8_t number) {
  constexpr std::array<uint8_t, 8> bytes{0, 0x55, 0xAA, 0x11, 0x22, 0x44, 0x88, 0xFF};
  return ~LaneMask{0} / 0xFF * bytes[number];
}

void run_compaction(const VectorInstruction& instruction, VectorState& state) {
  const ActiveLanes active(instruction.scalar, instruction.lanes);
  const uint32_t size = bytes_of(instruction.dst.type);
  const uint64_t start = instruction.dst.tensor.address;
  uint64_t end = start;
  Row values{}, kept{};
  for (uint32_t step = 0; step < instruction.repeats; ++step) {
    const uint32_t row = step / active.repeats, repeat = step % active.repeats;
    const LaneMask mask = active.in(repeat);
    const LaneMask undefined = walk_of_row(instruction, row).read(state.ub, repeat, mask, values);
    const uint64_t bits = pattern_address(instruction, row) + repeat * instruction.lanes / 8;
    LaneMask chosen = built_in_pattern(instruction.mode);
    if (is_present(instruction.src1)) std::memcpy(&chosen, state.ub.at(bits), (end_of_lanes(mask) + 7) / 8);

    uint32_t count = 0;
    LaneMask kept_undefined = 0;
    for (chosen &= mask; chosen != 0; chosen &= chosen - 1, ++count) {
      const uint32_t lane = lowest_lane(chosen);
      std::memcpy(kept.bytes + count * size, values.bytes + lane * size, size == 2 ? 2 : 4);
      if (has_lane(undefined, lane) || (is_present(instruction.src1) && !state.ub.is_defined(bits + lane / 8))) {
        kept_undefined |= LaneMask{1} << count;
      }
    }
    if (end + count * size > ub_capacity) {
      state.fault = results_leave_ub(instruction.dst);
      break;
    }
    Walk::packed(end, size * 8, instruction.lanes, 0).write(state.ub, 0, first_lanes(count), kept, kept_undefined);
    end += count * size;
  }
  state.results.kept = (end - start) / size;
  if (instruction.repeats == 0) return;
  state.accesses.clear();
  if (end != start) state.accesses.push_back(access_to(instruction.dst, 0, Footprint::of(start, end - start)));
  add_compaction_sources(instruction, state.accesses);
}

}  // namespace

constinit const Behaviour gathering{bound_gather, run_gather};
constinit const Behaviour compacting{bound_compaction, run_compaction};

}  // namespace aivsim::isa
