#include "isa/vector/lower/overlap.h"

#include <bitset>

#include "isa/vector/lower/issue.h"

namespace aivsim::vec {
namespace {

constexpr uint32_t blocks_in_ub = isa::ub_capacity / isa::block_bytes;

/// The blocks of one repeat that have an enabled lane. The others, and any outside UB, are `blocks_in_ub`.
using RepeatBlocks = std::array<uint64_t, blocks_per_repeat>;

RepeatBlocks blocks_of(const VectorOperand& operand, const isa::ActiveLanes& active, uint32_t repeat) {
  RepeatBlocks blocks;
  blocks.fill(blocks_in_ub);
  const uint32_t lanes = active.per_repeat / operand.blocks;
  const uint64_t first = operand.tensor.address / isa::block_bytes + uint64_t{repeat} * operand.repeat_stride;
  for (uint32_t index = 0; index < operand.blocks; ++index) {
    if ((active.in(repeat) >> index * lanes & isa::first_lanes(lanes)) == 0) continue;
    blocks[index] = std::min<uint64_t>(first + uint64_t{index} * operand.block_stride, blocks_in_ub);
  }
  return blocks;
}

/// Whether each lane gets its source's value, as when adding 0 spreads a block.
bool only_copies(const VectorInstruction& instruction) {
  const DType type = instruction.dst.type;
  const uint64_t one = type == DType::f32 ? isa::bits_of_float(1) : type == DType::f16 ? isa::float_to_half(1) : 1;
  switch (instruction.op->code) {
    case Opcode::vadds:
      return instruction.scalar == 0;
    case Opcode::vmuls:
      return instruction.scalar == one;
    default:
      return instruction.op->code == Opcode::vcopy;
  }
}

/// A block that is copied onto itself is as good as unwritten.
RepeatBlocks without_own_copies(RepeatBlocks written, const RepeatBlocks& read) {
  for (size_t index = 0; index < read.size(); ++index) {
    if (written[index] == read[index]) written[index] = blocks_in_ub;
  }
  return written;
}

bool shifted_within_repeat(const RepeatBlocks& written, const RepeatBlocks& read) {
  for (size_t index = 0; index < read.size(); ++index) {
    if (read[index] == blocks_in_ub || read[index] == written[index]) continue;
    if (std::ranges::find(written, read[index]) != written.end()) return true;
  }
  return false;
}

bool may_accumulate(const VectorInstruction& instruction, const VectorOperand& source) {
  return instruction.op->dst_use == isa::DstUse::accumulator && &source == &instruction.src1 &&
         source.type != DType::s16 && (source.repeat_stride == 0 || instruction.dst.repeat_stride == 0);
}

void report_overlap(const VectorInstruction& instruction, const VectorOperand& source, std::string_view how,
                    std::string help) {
  const char* role = &source == &instruction.src1   ? "second source"
                     : is_present(instruction.src1) ? "first source"
                                                    : "source";
  port().report({Code::bad_argument,
                 fmt::format("the destination of {} at {:#x} overlaps its {} at {:#x}{}", api_name(),
                             instruction.dst.tensor.address, role, source.tensor.address, how),
                 std::move(help)});
}

void compare_blocks(const VectorInstruction& instruction, const VectorOperand& source, const isa::ActiveLanes& active) {
  const VectorOperand& dst = instruction.dst;
  const bool accumulates = may_accumulate(instruction, source);
  std::bitset<blocks_in_ub + 1> earlier;
  for (uint32_t repeat = 0; repeat < active.repeats; ++repeat) {
    const RepeatBlocks read = blocks_of(source, active, repeat);
    RepeatBlocks written = blocks_of(dst, active, repeat);
    if (only_copies(instruction)) written = without_own_copies(written, read);
    if (source.blocks == dst.blocks && shifted_within_repeat(written, read)) {
      return report_overlap(instruction, source, " only in part, which leaves the result undefined",
                            "make the two the same elements, or give the result a buffer of its own");
    }
    if (!accumulates && std::ranges::any_of(read, [&](uint64_t block) { return earlier[block]; })) {
      const bool could_accumulate = instruction.op->dst_use == isa::DstUse::accumulator && dst.repeat_stride == 0;
      return report_overlap(instruction, source, fmt::format(", so repeat {} reads what an earlier one wrote", repeat),
                            could_accumulate
                                ? "to accumulate half, float or int32_t, pass the destination as the second source"
                                : "give the result a buffer of its own");
    }
    for (const uint64_t block : written) earlier[block] = block != blocks_in_ub;
  }
}

bool is_plainly_in_place(const VectorOperand& dst, const VectorOperand& source, const isa::ActiveLanes& active) {
  if (dst.tensor.address != source.tensor.address || dst.block_stride != source.block_stride) return false;
  const uint32_t span = (isa::end_of_lanes(active.mask) - 1) * source.blocks / active.per_repeat * source.block_stride;
  return dst.blocks <= source.blocks && dst.repeat_stride <= source.repeat_stride &&
         (active.repeats == 1 ||
          (source.repeat_stride > span && (dst.blocks < source.blocks || dst.repeat_stride == source.repeat_stride)));
}

/// Whether one of the first `steps` of `written` touches the range.
bool reaches(const Sweep& written, uint64_t steps, uint64_t address, uint64_t length) {
  if (steps == 0 || address + length <= written.address) return false;
  const uint64_t last_before_end = written.pitch == 0 ? 0 : (address + length - 1 - written.address) / written.pitch;
  return written.address + std::min(last_before_end, steps - 1) * written.pitch + written.length > address;
}

}  // namespace

void report_overtaken(uint64_t dst, uint64_t source, uint32_t step) {
  port().report({Code::bad_argument,
                 fmt::format("the destination of {} at {:#x} overlaps its source at {:#x}, so repeat {} reads what an "
                             "earlier one wrote",
                             api_name(), dst, source, step),
                 "give the result a buffer of its own"});
}

void check_not_overtaken(const Sweep& written, const Sweep& read, uint32_t steps) {
  if (steps < 2 || !reaches(written, steps - 1, read.address, (steps - 1) * read.pitch + read.length)) return;
  for (uint32_t step = 1; step < steps; ++step) {
    if (reaches(written, step, read.address + step * read.pitch, read.length))
      return report_overtaken(written.address, read.address, step);
  }
}

void check_not_overtaken(const Sweep& written, const VectorOperand& source, const isa::ActiveLanes& active) {
  if (active.repeats < 2 || !is_present(source)) return;
  const isa::Walk walk(source, active.per_repeat);
  const uint64_t second = walk.address(1), end = walk.address(active.repeats - 1, active.per_repeat - 1) + 1;
  if (!reaches(written, active.repeats - 1, second, end - second)) return;
  for (uint32_t repeat = 1; repeat < active.repeats; ++repeat) {
    bool overtaken = false;
    walk.for_each_run(repeat, active.in(repeat), [&](uint64_t address, uint32_t /*lane*/, uint32_t lanes) {
      overtaken = overtaken || reaches(written, repeat, address, walk.bytes_in(lanes));
    });
    if (overtaken) return report_overtaken(written.address, source.tensor.address, repeat);
  }
}

void check_block_stride(const VectorOperand& dst, const isa::ActiveLanes& active) {
  if (dst.block_stride != 0 || active.repeats == 0) return;
  const uint32_t lanes = active.per_repeat / dst.blocks;
  if (isa::lowest_lane(active.in(0)) / lanes == (isa::end_of_lanes(active.in(0)) - 1) / lanes) return;
  port().report(
      {Code::bad_argument,
       fmt::format("the destination of {} has a block stride of 0, so several results go to one block", api_name()),
       "strides run from start to start: 1 makes the blocks adjacent"});
}

void check_overlap(const VectorInstruction& instruction) {
  if (instruction.repeats == 0) return;
  const VectorOperand& dst = instruction.dst;
  // Duplicate writes the same value whichever block comes last.
  if (dst.block_stride == 0 && is_present(instruction.src0))
    return check_block_stride(dst, isa::ActiveLanes(instruction));
  const auto reach = [&](const VectorOperand& operand) {
    const uint64_t blocks =
        uint64_t{instruction.repeats - 1} * operand.repeat_stride + (operand.blocks - 1) * operand.block_stride + 1;
    return operand.tensor.address + blocks * isa::block_bytes;
  };
  for (const VectorOperand* source : {&instruction.src0, &instruction.src1}) {
    if (!is_present(*source) || reach(dst) <= source->tensor.address || reach(*source) <= dst.tensor.address) continue;
    const bool widening_sum = instruction.op->dst_use == isa::DstUse::read && source->blocks < dst.blocks;
    if (widening_sum) return check_apart(instruction);
    const isa::ActiveLanes active(instruction);
    if (active.repeats != 0 && !is_plainly_in_place(dst, *source, active)) compare_blocks(instruction, *source, active);
  }
}

void check_apart(const VectorInstruction& instruction) {
  static thread_local std::vector<isa::Access> accesses;
  accesses.clear();
  isa::add_accesses(instruction, accesses);
  for (const isa::Access& written : accesses) {
    if (!written.writes()) continue;
    for (const isa::Access& read : accesses) {
      if (read.operand == 0 || !isa::overlap(written.bytes, read.bytes)) continue;
      return port().report(
          {Code::bad_argument,
           fmt::format("the destination of {} at {:#x} overlaps a source at {:#x}, which A2 does not allow here",
                       api_name(), written.bytes.address, read.bytes.address),
           "give the result a buffer of its own"});
    }
  }
}

}  // namespace aivsim::vec
