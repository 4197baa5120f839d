// Moves within UB that follow fixed patterns.
#include <cstring>

#include "isa/vector/operations.h"

namespace aivsim::isa {
namespace {

// Each row has `scalar` bytes. The repeat strides lead from row to row, and the block strides along a row.

template <typename Visit>
void for_each_stretch(const VectorInstruction& instruction, bool adjacent, const Visit& visit) {
  const uint64_t step = adjacent ? instruction.scalar : block_bytes;
  for (uint64_t row = 0; row < instruction.rows; ++row) {
    for (uint64_t done = 0; done < instruction.scalar; done += step) {
      const auto address_in = [&](const VectorOperand& operand) {
        return operand.tensor.address + row * operand.repeat_stride * block_bytes + done * operand.block_stride;
      };
      visit(address_in, std::min(step, instruction.scalar - done));
    }
  }
}

bool add_row_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  for (const VectorOperand* operand : {&instruction.dst, &instruction.src0}) {
    AccessJoiner joiner(access_to(*operand, operand == &instruction.dst ? 0 : 1), accesses);
    for_each_stretch(instruction, operand->block_stride == 1,
                     [&](const auto& address_in, uint64_t length) { joiner.add(address_in(*operand), length); });
    joiner.finish();
  }
  return true;
}

void copy_rows(const VectorInstruction& instruction, VectorState& state) {
  const bool adjacent = instruction.dst.block_stride == 1 && instruction.src0.block_stride == 1;
  for_each_stretch(instruction, adjacent, [&](const auto& address_in, uint64_t length) {
    move_bytes(state.ub, address_in(instruction.dst), address_in(instruction.src0), length);
  });
}

bool add_broadcast_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  const VectorOperand& src = instruction.src0;
  add_lanes(instruction.dst, 0, all_lanes_of(instruction), accesses);
  accesses.push_back(
      access_to(src, 1, Footprint::of(src.tensor.address, instruction.repeats * 8 * bytes_of(src.type))));
  return true;
}

void broadcast_elements(const VectorInstruction& instruction, VectorState& state) {
  const Walk dst(instruction.dst, instruction.lanes);
  const uint32_t size = bytes_of(instruction.dst.type);
  for (uint32_t index = 0; index < instruction.repeats * 8; ++index) {
    const uint64_t from = instruction.src0.tensor.address + uint64_t{index} * size;
    const uint64_t to = dst.address(index / 8, index % 8 * instruction.lanes / 8);
    uint32_t word = 0;
    std::memcpy(&word, state.ub.at(from), size);
    std::array<uint32_t, block_bytes / sizeof word> block{};
    block.fill(size == 2 ? word * 0x10001 : word);
    std::memcpy(state.ub.at(to), block.data(), block_bytes);
    state.ub.set_defined(to, block_bytes, state.ub.all_defined(from, size));
  }
}

}  // namespace

constinit const Behaviour copying_rows{add_row_accesses, copy_rows};
constinit const Behaviour broadcasting{add_broadcast_accesses, broadcast_elements};

}  // namespace aivsim::isa
