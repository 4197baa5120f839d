// The lane-wise APIs: each is one instruction.
#include "isa/vector/lower/issue.h"

namespace aivsim::vec {
namespace {

Operand as_shorts(Operand operand) {
  operand.type = DType::u16;
  return operand;
}

void check_shift(uint64_t scalar, DType type) {
  const uint32_t width = isa::bits_of(type);
  if (scalar <= width) return;
  const int64_t shift = type == DType::s16   ? static_cast<int16_t>(scalar)
                        : type == DType::s32 ? static_cast<int32_t>(scalar)
                                             : static_cast<int64_t>(scalar);
  port().report({Code::bad_argument,
                 fmt::format("{} shifts {} by 0 to {} bits, not by {}", api_name(), isa::name_of(type), width, shift)});
}

}  // namespace

void binary(Opcode code, const Operand& dst, const Operand& src0, const Operand& src1, const Extent& extent) {
  // The instruction has only 16-bit lanes, and the API passes its count on unchanged.
  if ((code == Opcode::vand || code == Opcode::vor) && dst.type != DType::s16 && dst.type != DType::u16) {
    if (!extent.is_count)
      frame::refuse(fmt::format("with a mask, A2 has {} only for int16_t and uint16_t", api_name()));
    return binary(code, as_shorts(dst), as_shorts(src0), as_shorts(src1), extent);
  }
  issue_lanewise(make_instruction(code, dst, src0, src1), extent);
}

void unary(Opcode code, const Operand& dst, const Operand& src, const Extent& extent, uint64_t scalar, bool round) {
  if (code == Opcode::vshl || code == Opcode::vshr) check_shift(scalar, dst.type);
  VectorInstruction instruction = make_instruction(code, dst, src);
  instruction.scalar = scalar;
  instruction.mode = round ? 1 : 0;
  issue_lanewise(instruction, extent);
}

}  // namespace aivsim::vec
