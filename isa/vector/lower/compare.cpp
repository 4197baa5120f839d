// Compare, Compares and Select.
#include <utility>

#include "isa/vector/lower/issue.h"
#include "isa/vector/lower/overlap.h"

namespace aivsim::vec {
namespace {

using AscendC::CMPMODE;
using AscendC::SELMODE;

/// The most repeats whose bits end on a block, for both widths of lane.
constexpr uint32_t compare_chunk = 252;
constexpr uint32_t compare_mask_alignment = 16;

void report_dropped_lanes(uint64_t count, uint32_t lanes) {
  port().report(
      {Code::bad_argument,
       fmt::format("{} takes whole repeats of {} elements, so it compares {} of these {}", api_name(), lanes,
                   count - count % lanes, count),
       fmt::format("round the count up to {}, and make the buffers that large", divide_up(count, lanes) * lanes)});
}

void issue_comparison(VectorInstruction instruction, uint32_t repeats) {
  instruction.repeats = repeats;
  const Sweep bits{instruction.dst.tensor.address, instruction.lanes / 8U, instruction.lanes / 8U};
  for (const VectorOperand* source : {&instruction.src0, &instruction.src1})
    check_not_overtaken(bits, *source, all_lanes_of(instruction));
  issue_unmasked(instruction, repeats);
}

/// How many lanes of a repeat there are up to the last that `mask` selects.
uint64_t lanes_spanned_by(const Mask& mask, uint32_t lanes) {
  if (mask.bits == nullptr) return std::min<uint64_t>(mask.lanes, lanes);
  return isa::end_of_lanes(isa::lane_mask_of({mask.bits[0], lanes > 64 ? mask.bits[1] : 0}));
}

/// The device ignores the mask, and reads whole repeats. Where only lanes that the kernel did not ask for lie beyond
/// the tensor, nothing is wrong, so no buffer bounds the read.
void excuse_unasked_lanes(VectorOperand& source, uint64_t asked_lanes, uint32_t repeats) {
  if (!is_present(source) || repeats == 0 || asked_lanes == 0) return;
  const auto end_of = [&](uint64_t lanes) {
    const uint64_t last_block = (lanes * isa::bits_of(source.type) / 8 - 1) / isa::block_bytes;
    return (uint64_t{repeats - 1} * source.repeat_stride + last_block * source.block_stride + 1) * isa::block_bytes;
  };
  const uint64_t bytes = isa::round_up(source.tensor.bytes, isa::block_bytes);
  if (end_of(asked_lanes) <= bytes && end_of(lanes_of(source.type)) > bytes) source.tensor.buffer = isa::no_buffer;
}

void compare_counted(VectorInstruction instruction, uint64_t count) {
  if (count % instruction.lanes != 0) report_dropped_lanes(count, instruction.lanes);
  for (uint64_t left = count / instruction.lanes;; left -= compare_chunk) {
    issue_comparison(instruction, std::min<uint64_t>(left, compare_chunk));
    if (left < compare_chunk) return;
    instruction.dst.tensor = advanced(instruction.dst.tensor, compare_chunk * instruction.lanes / 8);
    instruction.src0.tensor = advanced(instruction.src0.tensor, compare_chunk * isa::repeat_bytes);
    instruction.src1.tensor = advanced(instruction.src1.tensor, compare_chunk * isa::repeat_bytes);
  }
}

/// Scalar cannot write the compare mask, so the value goes through the reserved tail.
void load_compare_mask_with(uint64_t value, DType type) {
  constexpr uint32_t copies = 32;
  VectorInstruction fill = make_instruction(Opcode::vector_dup, {reserved_tail(), type});
  fill.scalar = value;
  fill.repeats = 1;
  fill.control.mask = {isa::first_lanes(copies), 0};
  port().write_registers(1);
  port().issue(fill);
  barrier();
  load_compare_mask(reserved_tail());
}

VectorInstruction make_selection(const Operand& dst, const Operand& src0, const Operand& src1, SELMODE mode) {
  VectorInstruction instruction = make_instruction(Opcode::vsel, dst, src0, src1);
  instruction.mode = static_cast<uint8_t>(mode);
  return instruction;
}

bool check_select_mode(SELMODE mode, bool has_scalar) {
  if (mode <= SELMODE::VSEL_TENSOR_TENSOR_MODE && has_scalar == (mode == SELMODE::VSEL_TENSOR_SCALAR_MODE)) return true;
  port().report({Code::bad_argument,
                 fmt::format("the mode of Select does not fit its second choice, which is a {}",
                             has_scalar ? "scalar" : "tensor"),
                 has_scalar ? "use VSEL_TENSOR_SCALAR_MODE" : "use VSEL_TENSOR_TENSOR_MODE or VSEL_CMPMASK_SPR"});
  return false;
}

}  // namespace

void compare(UbRef dst, const Operand& src0, const Operand& src1, uint64_t scalar, CMPMODE mode, const Extent& extent) {
  if (src0.type == DType::s32 && mode != CMPMODE::EQ) {
    port().report({Code::bad_argument,
                   fmt::format("for int32_t, {} tests for equality whatever its mode says", api_name()),
                   "Cast to float first"});
  }
  VectorInstruction instruction =
      make_instruction(src1.type == DType::other ? Opcode::vcmpvs : Opcode::vcmpv, {}, src0, src1);
  instruction.dst = unstrided(dst, DType::u8);
  instruction.mode = static_cast<uint8_t>(mode);
  instruction.scalar = scalar;
  require_types(instruction);
  if (extent.number != 0) require_alignment(dst, DType::u8, "destination");
  if (extent.is_count) return compare_counted(instruction, checked_count(extent.number));
  const uint32_t repeats = checked_repeats(extent.number);
  for (VectorOperand* source : {&instruction.src0, &instruction.src1}) {
    excuse_unasked_lanes(*source, lanes_spanned_by(extent.mask, instruction.lanes), repeats);
  }
  issue_comparison(instruction, repeats);
}

void compare_into_register(const Operand& src0, const Operand& src1, CMPMODE mode, const Extent& extent) {
  VectorInstruction instruction = make_instruction(Opcode::vcmp, {}, src0, src1);
  instruction.mode = static_cast<uint8_t>(mode);
  require_types(instruction);
  begin_extent(instruction, extent);
  require_alignment(instruction);
  port().issue(instruction);
}

void load_compare_mask(UbRef src) {
  require_alignment(src, DType::u8, "source", compare_mask_alignment);
  issue_unmasked({.op = &isa::operation(Opcode::set_cmpmask), .src0 = unstrided(src, DType::u8)}, 1);
}

void store_compare_mask(UbRef dst) {
  require_alignment(dst, DType::u8, "destination", compare_mask_alignment);
  issue_unmasked({.op = &isa::operation(Opcode::get_cmpmask), .dst = unstrided(dst, DType::u8)}, 1);
}

void select(const Operand& dst, UbRef bits, const Operand& src0, const Operand& src1, uint64_t scalar, SELMODE mode,
            const Extent& extent) {
  if (!check_select_mode(mode, src1.type == DType::other)) return;
  Extent masked = extent;
  if (!std::exchange(masked.sets_mask, true) && extent.mask.bits == nullptr && extent.mask.lanes == 0) {
    port().report({Code::bad_argument,
                   "Select sets the mask whatever isSetMask says, so MASK_PLACEHOLDER disables every lane",
                   "pass the real mask, or use SetCmpMask and the form of Select without a mask"});
  }
  if (extent.number != 0) require_alignment(bits, DType::u8, "selection");
  VectorInstruction instruction = make_selection(dst, src0, src1, mode);
  if (mode == SELMODE::VSEL_CMPMASK_SPR) {
    load_compare_mask(bits);
  } else {
    instruction.more = bits;
    load_compare_mask_with(is_present(instruction.src1) ? bits.address : scalar,
                           is_present(instruction.src1) ? DType::u32 : dst.type);
  }
  barrier();
  issue_lanewise(instruction, masked);
  if (extent.is_count && is_present(instruction.src1)) barrier();
  if (extent.is_count && mode != SELMODE::VSEL_CMPMASK_SPR) {
    const uint32_t lanes = instruction.lanes;
    check_not_overtaken({dst.tensor.address, isa::repeat_bytes, isa::repeat_bytes},
                        {bits.address, lanes / 8, lanes / 8},
                        static_cast<uint32_t>(divide_up(std::max<int64_t>(extent.number, 0), lanes)));
  }
}

void select_by_register(const Operand& dst, UbRef bits, const Operand& src0, const Operand& src1, SELMODE mode,
                        int64_t repeats) {
  if (!check_select_mode(mode, src1.type == DType::other)) return;
  VectorInstruction instruction = make_selection(dst, src0, src1, mode);
  if (mode == SELMODE::VSEL_TENSOR_SCALAR_MODE) {
    require_alignment(bits, DType::u8, "selection");
    instruction.more = bits;
  }
  issue_lanewise(instruction, inherited(repeats));
}

}  // namespace aivsim::vec
