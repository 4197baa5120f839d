// Comparisons, which give a bit for each lane, and selections, which take one.
#include <fmt/core.h>

#include <cstring>

#include "isa/vector/operations.h"

namespace aivsim::isa {
namespace {

using AscendC::SELMODE;

constexpr uint32_t compare_mask_bytes = sizeof(VectorResults::compare_mask);

/// A bit for each byte that holds a bit of `lanes`.
LaneMask bytes_holding(LaneMask lanes) {
  LaneMask bytes = 0;
  for (uint32_t byte = 0; lanes != 0; ++byte, lanes >>= 8) bytes |= static_cast<uint8_t>(lanes) != 0 ? 1U << byte : 0;
  return bytes;
}

LaneMask lanes_in_bytes(LaneMask bytes) {
  LaneMask lanes = 0;
  for (uint32_t byte = 0; bytes != 0; ++byte, bytes >>= 1) lanes |= (bytes & 1) * 0xFF << 8 * byte;
  return lanes;
}

/// The bits of every repeat follow one another.
Walk packed_bits(uint64_t address, uint32_t lanes) { return Walk::packed(address, 8, lanes / 8, lanes / 8); }

Footprint bytes_of_bits(uint64_t address, const ActiveLanes& active) {
  return Footprint::of(address, (uint64_t{active.repeats - 1} * active.per_repeat + end_of_lanes(active.last) + 7) / 8);
}

/// Only the form that writes the register heeds the mask.
ActiveLanes compared_lanes(const VectorInstruction& instruction) {
  if (is_present(instruction.dst)) return all_lanes_of(instruction);
  return ActiveLanes(instruction);
}

bool add_comparison_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  const ActiveLanes active = compared_lanes(instruction);
  if (is_present(instruction.dst)) {
    accesses.push_back(access_to(instruction.dst, 0, bytes_of_bits(instruction.dst.tensor.address, active)));
  }
  add_lanes(instruction.src0, 1, active, accesses);
  add_lanes(instruction.src1, 2, active, accesses);
  return true;
}

void run_comparison(const VectorInstruction& instruction, VectorState& state) {
  const ActiveLanes active = compared_lanes(instruction);
  const Walk src0 = source_walk(instruction.src0, active, state.ub),
             src1 = source_walk(instruction.src1, active, state.ub);
  const Walk dst = packed_bits(instruction.dst.tensor.address, instruction.lanes);
  const LaneLoop loop = find_loop(instruction.op->code, DType::u8, instruction.src0.type);
  Row a{}, b{}, bits{};
  LaneWork work = work_of(instruction);
  work.dst = bits.bytes;
  work.src0 = a.bytes;
  work.src1 = is_present(instruction.src1) ? b.bytes : nullptr;
  work.lanes = instruction.lanes;
  for (uint32_t repeat = 0; repeat < active.repeats; ++repeat) {
    const LaneMask mask = active.in(repeat);
    LaneMask undefined = src0.read(state.ub, repeat, mask, a);
    if (work.src1 != nullptr) undefined |= src1.read(state.ub, repeat, mask, b);
    loop(work);
    // A byte with one good lane counts as defined: otherwise that lane would raise a false alarm.
    const LaneMask good_bytes =
        undefined == 0 && is_present(instruction.dst) ? ~LaneMask{0} : bytes_holding(mask & ~undefined);
    if (is_present(instruction.dst)) {
      dst.write(state.ub, repeat, first_lanes(instruction.lanes / 8), bits, ~good_bytes);
      continue;
    }
    VectorResults& results = state.results;
    LaneMask answers;
    std::memcpy(&answers, bits.bytes, sizeof answers);
    answers = (answers & mask) | (lane_mask_of(results.compare_mask) & ~mask);
    std::memcpy(results.compare_mask.data(), &answers, sizeof answers);
    results.compare_mask_undefined = (results.compare_mask_undefined | bytes_holding(mask)) & ~good_bytes;
  }
}

/// The kernel has left it to the compare mask to say where the bits are.
bool bits_are_anywhere(const VectorInstruction& instruction) {
  return static_cast<SELMODE>(instruction.mode) == SELMODE::VSEL_TENSOR_TENSOR_MODE &&
         !std::holds_alternative<UbRef>(instruction.more);
}

void add_selection_accesses(const VectorInstruction& instruction, const UbRef* bits, std::vector<Access>& accesses) {
  const ActiveLanes active(instruction);
  if (active.repeats == 0) return;
  add_lanes(instruction.dst, 0, active, accesses);
  if (bits != nullptr) accesses.push_back(access_to(*bits, DType::u8, 1, bytes_of_bits(bits->address, active)));
  add_lanes(instruction.src0, 2, active, accesses);
  add_lanes(instruction.src1, 3, active, accesses);
}

bool bound_selection(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  add_selection_accesses(instruction, std::get_if<UbRef>(&instruction.more), accesses);
  if (!bits_are_anywhere(instruction)) return true;
  accesses.push_back(access_to(UbRef{}, DType::u8, 1, Footprint::of(0, ub_capacity)));
  return false;
}

void run_selection(const VectorInstruction& instruction, VectorState& state) {
  const ActiveLanes active(instruction);
  const VectorResults& results = state.results;
  const UbRef addressed{static_cast<uint32_t>(results.compare_mask[0])};
  const UbRef* in_ub = std::get_if<UbRef>(&instruction.more);
  if (bits_are_anywhere(instruction)) {
    in_ub = &addressed;
    state.accesses.clear();
    if (active.repeats != 0 && bytes_of_bits(addressed.address, active).end() > ub_capacity) {
      state.fault = {
          Code::out_of_bounds,
          fmt::format("the compare mask puts the bits of this selection at {:#x}, outside UB", addressed.address),
          "store the UB address of the bits in a tensor, and pass that tensor to SetCmpMask first"};
      return;
    }
    add_selection_accesses(instruction, in_ub, state.accesses);
  }

  const Walk dst(instruction.dst, instruction.lanes);
  const Walk src0 = source_walk(instruction.src0, active, state.ub),
             src1 = source_walk(instruction.src1, active, state.ub);
  const LaneLoop loop = find_loop(Opcode::vsel, instruction.dst.type, instruction.dst.type);
  Row a{}, b{}, bits{};
  std::memcpy(bits.bytes, results.compare_mask.data(), compare_mask_bytes);
  const LaneWork work{.dst = a.bytes,
                      .src0 = a.bytes,
                      .src1 = is_present(instruction.src1) ? b.bytes : nullptr,
                      .table = bits.bytes,
                      .lanes = instruction.lanes,
                      .scalar = results.compare_mask[0]};
  for (uint32_t repeat = 0; repeat < active.repeats; ++repeat) {
    const LaneMask mask = active.in(repeat);
    LaneMask undefined_bytes = results.compare_mask_undefined;
    if (in_ub != nullptr) {
      const LaneMask needed = first_lanes((end_of_lanes(mask) + 7) / 8);
      undefined_bytes = packed_bits(in_ub->address, instruction.lanes).read(state.ub, repeat, needed, bits);
    }
    LaneMask first;
    std::memcpy(&first, bits.bytes, sizeof first);
    LaneMask undefined = lanes_in_bytes(undefined_bytes) | (src0.read(state.ub, repeat, mask, a) & first);
    if (work.src1 != nullptr) undefined |= src1.read(state.ub, repeat, mask, b) & ~first;
    loop(work);
    dst.write(state.ub, repeat, mask, a, undefined);
  }
}

bool add_compare_mask_access(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  const bool stores = is_present(instruction.dst);
  const VectorOperand& operand = stores ? instruction.dst : instruction.src0;
  accesses.push_back(access_to(operand, stores ? 0 : 1, Footprint::of(operand.tensor.address, compare_mask_bytes)));
  return true;
}

void move_compare_mask(const VectorInstruction& instruction, VectorState& state) {
  VectorResults& results = state.results;
  const LaneMask every_byte = first_lanes(compare_mask_bytes);
  Row bits;
  if (is_present(instruction.dst)) {
    std::memcpy(bits.bytes, results.compare_mask.data(), compare_mask_bytes);
    packed_bits(instruction.dst.tensor.address, 128)
        .write(state.ub, 0, every_byte, bits, results.compare_mask_undefined);
  } else {
    results.compare_mask_undefined =
        packed_bits(instruction.src0.tensor.address, 128).read(state.ub, 0, every_byte, bits);
    std::memcpy(results.compare_mask.data(), bits.bytes, compare_mask_bytes);
  }
}

}  // namespace

constinit const Behaviour comparing{add_comparison_accesses, run_comparison};
constinit const Behaviour selecting{bound_selection, run_selection};
constinit const Behaviour moving_compare_mask{add_compare_mask_access, move_compare_mask};

}  // namespace aivsim::isa
