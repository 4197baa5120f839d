// Copy, Brcb, and DataCopy within UB.
#include "isa/frame/dma.h"
#include "isa/vector/lower/issue.h"
#include "isa/vector/lower/overlap.h"

namespace aivsim::vec {
namespace {

void issue_rows(VectorInstruction instruction, uint32_t rows, uint64_t row_bytes) {
  if (rows != 0 && row_bytes > isa::ub_capacity) {
    stop({Code::out_of_bounds,
          fmt::format("{} moves {} bytes at once, and all of UB has {}", api_name(), row_bytes, isa::ub_capacity)});
  }
  if (instruction.dst.block_stride == 1 && instruction.src0.block_stride == 1 && rows != 0) {
    const auto rows_of = [&](const VectorOperand& side) {
      return Sweep{side.tensor.address, uint64_t{side.repeat_stride} * isa::block_bytes, row_bytes};
    };
    const Sweep written = rows_of(instruction.dst), read = rows_of(instruction.src0);
    // A row that stays where it is may be read again.
    const bool stays = written.address == read.address;
    if (!stays || (read.pitch != 0 && read.pitch != written.pitch)) check_not_overtaken(written, read, rows);
    if (!stays && rows == 1) {
      check_not_overtaken({written.address, isa::repeat_bytes, isa::repeat_bytes},
                          {read.address, isa::repeat_bytes, isa::repeat_bytes},
                          static_cast<uint32_t>(row_bytes / isa::repeat_bytes));
    }
  }
  instruction.rows = static_cast<uint16_t>(rows);
  instruction.scalar = row_bytes;
  const uint64_t repeats = instruction.op->code == Opcode::vcopy_rows ? rows * divide_up(row_bytes, isa::repeat_bytes)
                                                                      : divide_up(rows * row_bytes, isa::repeat_bytes);
  issue_unmasked(instruction, static_cast<uint32_t>(repeats));
}

}  // namespace

void copy(const Operand& dst, const Operand& src, const Extent& extent) {
  const char* help = "split the copy into one call for each repeat";
  frame::check_at_most("dstRepeatSize", dst.repeat_stride, 4095, help);
  frame::check_at_most("srcRepeatSize", src.repeat_stride, 4095, help);
  const isa::VectorControl& control = port().sticky.vector;
  if (!control.counter_mode || extent.is_count)
    return issue_lanewise(make_instruction(Opcode::vcopy, dst, src), extent);

  // The counter gives the length of each repeat, which may exceed 256 bytes.
  VectorInstruction instruction = make_instruction(Opcode::vcopy_rows, dst, src);
  begin_extent(instruction, extent);
  issue_rows(instruction, checked_repeats(extent.number), control.mask[0] * isa::bytes_of(dst.type));
}

void broadcast_to_blocks(const Operand& dst, UbRef src, int64_t repeats, bool may_overlap) {
  VectorInstruction instruction = make_instruction(Opcode::vbrcb, dst);
  instruction.src0 = unstrided(src, dst.type);
  instruction.repeats = checked_repeats(repeats);
  if (instruction.repeats != 0) require_alignment(src, dst.type, "source");
  check_block_stride(instruction.dst, all_lanes_of(instruction));
  if (!may_overlap) check_apart(instruction);
  issue_unmasked(instruction, instruction.repeats);
}

}  // namespace aivsim::vec

void aivsim::frame::issue_ub_copy(UbRef dst, UbRef src, DType type, const AscendC::DataCopyParams& params) {
  const uint32_t blocks = params.blockLen;
  if (blocks != 0 && params.blockCount != 0) {
    require_aligned(dst, type, "destination");
    require_aligned(src, type, "source");
  }
  vec::issue_rows({.op = &isa::operation(vec::Opcode::copy_ubuf_to_ubuf),
                   .dst = {.tensor = dst, .type = type, .repeat_stride = blocks + params.dstStride},
                   .src0 = {.tensor = src, .type = type, .repeat_stride = blocks + params.srcStride}},
                  params.blockCount, uint64_t{blocks} * isa::block_bytes);
}
