// The transpose of sixteen listed blocks, done `rows` times.
#include "isa/vector/operations.h"

namespace aivsim::isa {
namespace {

constexpr uint32_t listed_blocks = 16;

/// One side of the transpose. Bytes use only half of each block.
class TransposeSide {
 public:
  TransposeSide(const VectorInstruction& instruction, bool is_dst)
      : operand_(is_dst ? instruction.dst : instruction.src0),
        blocks_(is_dst ? std::get<BlockLists>(instruction.more).dst : std::get<BlockLists>(instruction.more).src),
        length_(bytes_of(operand_.type) == 1 ? block_bytes / 2 : block_bytes),
        offset_((instruction.mode & (is_dst ? dst_upper_half : src_upper_half)) != 0 ? block_bytes - length_ : 0) {}

  uint32_t length() const { return length_; }
  uint64_t address(uint32_t row, uint32_t index) const {
    return (blocks_[index] + uint64_t{row} * operand_.repeat_stride) * block_bytes + offset_;
  }

  void add_accesses(uint32_t rows, uint8_t place, std::vector<Access>& accesses) const {
    const size_t first = accesses.size();
    AccessJoiner joiner(access_to(operand_, place), accesses);
    for (uint32_t index = 0; index < listed_blocks; ++index) joiner.add(address(0, index), length_);
    joiner.finish();
    repeat_accesses(accesses, first, rows, uint64_t{operand_.repeat_stride} * block_bytes);
  }

 private:
  const VectorOperand& operand_;
  const std::array<uint16_t, listed_blocks>& blocks_;
  uint32_t length_, offset_;
};

bool add_transpose_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  TransposeSide(instruction, true).add_accesses(instruction.rows, 0, accesses);
  TransposeSide(instruction, false).add_accesses(instruction.rows, 1, accesses);
  return true;
}

/// The columns of the source, one after another, fill the destination's blocks.
template <typename T>
void transpose_as(const VectorInstruction& instruction, UbMemory& ub) {
  const TransposeSide dst(instruction, true), src(instruction, false);
  const uint32_t columns = src.length() / sizeof(T);
  for (uint32_t row = 0; row < instruction.rows; ++row) {
    std::array<T, listed_blocks * listed_blocks> results;
    std::array<bool, listed_blocks * listed_blocks> undefined{};
    bool any_undefined = false;
    for (uint32_t index = 0; index < listed_blocks; ++index) {
      const uint64_t from = src.address(row, index);
      const bool defined = ub.all_defined(from, src.length());
      any_undefined |= !defined;
      for (uint32_t column = 0; column < columns; ++column) {
        std::memcpy(&results[column * listed_blocks + index], ub.at(from + column * sizeof(T)), sizeof(T));
        undefined[column * listed_blocks + index] = !defined && !ub.all_defined(from + column * sizeof(T), sizeof(T));
      }
    }
    for (uint32_t index = 0; index < listed_blocks; ++index) {
      const uint64_t to = dst.address(row, index);
      std::memcpy(ub.at(to), &results[index * columns], dst.length());
      ub.set_defined(to, dst.length());
      for (uint32_t column = 0; any_undefined && column < columns; ++column) {
        if (undefined[index * columns + column]) ub.set_defined(to + column * sizeof(T), sizeof(T), false);
      }
    }
  }
}

void run_transpose(const VectorInstruction& instruction, VectorState& state) {
  const uint32_t size = bytes_of(instruction.dst.type);
  (size == 1   ? transpose_as<uint8_t>
   : size == 2 ? transpose_as<uint16_t>
               : transpose_as<uint32_t>)(instruction, state.ub);
}

}  // namespace

constinit const Behaviour transposing{add_transpose_accesses, run_transpose};

}  // namespace aivsim::isa
