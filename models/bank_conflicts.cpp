#include "models/bank_conflicts.h"

#include <algorithm>

namespace aivsim::models {
namespace {

constexpr uint32_t bank_groups = 16;
constexpr uint32_t blocks_per_bank_row = 2048;  // 64 KB: the banks of a group lie this far apart

/// The blocks of one repeat on one side, reading or writing.
class BlockSet {
 public:
  void add(const isa::VectorOperand& operand, uint32_t repeat) {
    const uint32_t first = operand.tensor.address / isa::block_bytes + repeat * operand.repeat_stride;
    for (uint32_t index = 0; index < std::min<uint32_t>(operand.blocks, 8); ++index) {
      const uint32_t block = first + index * operand.block_stride;
      if (std::find(blocks_.begin(), blocks_.begin() + count_, block) != blocks_.begin() + count_) continue;
      blocks_[count_++] = block;
      deepest_ = std::max(deepest_, ++depth_[block % bank_groups]);
      banks_ |= uint64_t{1} << (block / blocks_per_bank_row % 4 * bank_groups + block % bank_groups);
    }
  }
  uint8_t deepest() const { return deepest_; }
  uint64_t banks() const { return banks_; }

 private:
  std::array<uint32_t, 16> blocks_{};
  std::array<uint8_t, bank_groups> depth_{};
  uint8_t count_ = 0;
  uint8_t deepest_ = 0;
  uint64_t banks_ = 0;
};

}  // namespace

BankUse bank_use(const isa::VectorInstruction& instruction) {
  BankUse use;
  uint64_t written_banks = 0;
  for (uint32_t repeat = 0; repeat < instruction.repeats; ++repeat) {
    BlockSet reads, writes;
    reads.add(instruction.src0, repeat);
    reads.add(instruction.src1, repeat);
    writes.add(instruction.dst, repeat);
    const uint8_t beats = std::max({uint8_t{1}, reads.deepest(), writes.deepest()});
    use.beats += beats;
    if (beats == 1 && (reads.banks() & written_banks) != 0) ++use.read_write_conflicts;
    written_banks = writes.banks();
  }
  return use;
}

VectorWork vector_work(const isa::VectorInstruction& instruction, const BankUse& use, const ChipParameters& chip) {
  const isa::DType type = instruction.src0.type == isa::DType::other ? instruction.dst.type : instruction.src0.type;
  const auto& cost = chip.vector.costs[static_cast<size_t>(isa::cost_class_of(instruction))];
  const uint64_t per_repeat = cost.repeat[isa::bits_of(type) > 16 ? 1 : 0];
  const uint64_t least = per_repeat * instruction.repeats;
  // Arithmetic waits for its operands. A slower unit, such as a reduction's, has read them while it was busy.
  uint64_t cycles = per_repeat <= 2 ? per_repeat * use.beats : std::max(least, use.beats);
  if (per_repeat == 1) cycles += static_cast<uint64_t>(chip.read_write_conflict * double(use.read_write_conflicts));
  return {cycles, cycles - least};
}

}  // namespace aivsim::models
