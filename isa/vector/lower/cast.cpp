// The APIs that change the element type.
#include "isa/vector/lower/issue.h"
#include "isa/vector/lower/overlap.h"

namespace aivsim::vec {
namespace {

using AscendC::RoundMode;

constexpr std::array<std::string_view, 7> round_mode_names{"CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                                           "CAST_ROUND", "CAST_TRUNC", "CAST_ODD"};

/// A bit for each RoundMode that the pair of types has.
uint32_t round_modes_of(DType dst, DType src) {
  constexpr uint32_t none = 0b1, directed = 0b111110, odd = 0b1000000;
  switch (src) {
    case DType::f32:
      return dst == DType::f16 ? none | directed | odd : directed;
    case DType::f16:
      return dst == DType::f32 ? none : isa::bits_of(dst) <= 8 ? none | directed : directed;
    case DType::bf16:
      return dst == DType::f32 ? none : directed;
    case DType::s16:
      return dst == DType::f16 ? none | directed : dst == DType::f32 ? none : 0;
    case DType::s32:
      return dst == DType::f16 ? none | directed | odd : dst == DType::f32 ? none | directed : none;
    case DType::s64:
      return dst == DType::f32 ? directed : none;
    default:
      return none;
  }
}

void report_missing_cast(DType dst, DType src, RoundMode mode) {
  const uint32_t modes = round_modes_of(dst, src);
  std::string choices;
  for (size_t index = 0; index < round_mode_names.size(); ++index) {
    if ((modes >> index & 1) == 0) continue;
    choices += choices.empty() ? "use " : modes >> index == 1 ? " or " : ", ";
    choices += round_mode_names[index];
  }
  const auto number = static_cast<size_t>(mode);
  port().report(
      {Code::bad_argument,
       fmt::format("A2 has no Cast from {} to {} with {}, so the call does nothing", isa::name_of(src),
                   isa::name_of(dst), number < round_mode_names.size() ? round_mode_names[number] : "this mode"),
       modes == 0 ? "go through half" : choices});
}

void check_whole_bytes(const Extent& extent) {
  if (!extent.sets_mask) return;
  const auto splits_pair = [](uint64_t bits) { return ((bits ^ bits >> 1) & ~uint64_t{0} / 3) != 0; };
  const uint64_t* bits = extent.mask.bits;
  bool splits = (extent.is_count ? extent.number : extent.mask.lanes) % 2 != 0;
  if (bits != nullptr) {
    splits = port().sticky.vector.counter_mode ? bits[0] % 2 != 0 : splits_pair(bits[0]) || splits_pair(bits[1]);
  }
  if (!splits) return;
  port().report({Code::bad_argument, "this Cast takes only one of two int4b_t elements that share a byte",
                 "make the count or the mask even"});
}

uint64_t scale_word(float scale, int16_t offset, bool is_signed) {
  if (offset < -256 || offset > 255) {
    port().report({Code::bad_argument, fmt::format("the offset of SetDeqScale is {}, outside -256 to 255", offset)});
  }
  return uint64_t{is_signed} << 46 | (static_cast<uint64_t>(offset) & 0x1FF) << 37 | isa::bits_of_float(scale);
}

/// As much of AddDeqRelu as fits the reserved tail. It keeps its intermediate results in the two sources.
void add_deq_relu_chunk(const Operand& dst, const Operand& src0, const Operand& src1, uint32_t repeats) {
  const auto step = [&](Opcode code, const Operand& to, const Operand& a, const Operand& b = {}, float scalar = 0) {
    VectorInstruction instruction = make_instruction(code, to, a, b);
    instruction.scalar = isa::bits_of_float(scalar);
    issue_step(instruction, repeats);
    barrier();
  };
  const isa::VectorControl& control = port().sticky.vector;
  const Operand sums{reserved_tail(), DType::s32}, floats{src0.tensor, DType::f32};
  step(Opcode::vadd, sums, src0, src1);
  step(Opcode::vconv, floats, sums);
  for (const float factor : {0x1p-17F, isa::half_to_float(static_cast<uint16_t>(control.deq_scale)), 0x1p17F}) {
    step(Opcode::vmuls, floats, floats, {}, factor);
  }
  step(Opcode::vconv, {src1.tensor, DType::f16, 1, blocks_per_repeat / 2}, floats);
  const uint32_t stride = control.counter_mode ? blocks_per_repeat : blocks_per_repeat / 2;
  const Operand zeros{reserved_tail(), DType::f16, 1, stride};
  step(Opcode::vector_dup, zeros, {});
  step(Opcode::vmax, dst, zeros, {src1.tensor, DType::f16, 1, stride});
}

}  // namespace

void cast(const Operand& dst, const Operand& src, RoundMode mode, const Extent& extent) {
  if (mode > RoundMode::CAST_ODD || (round_modes_of(dst.type, src.type) >> static_cast<uint32_t>(mode) & 1) == 0) {
    return report_missing_cast(dst.type, src.type, mode);
  }
  if (dst.type == DType::s4 || src.type == DType::s4) check_whole_bytes(extent);
  const bool scales = dst.type == DType::f16 && src.type == DType::s32;
  VectorInstruction instruction = make_instruction(scales ? Opcode::vconv_deq : Opcode::vconv, dst, src);
  instruction.mode = static_cast<uint8_t>(mode);
  instruction.scalar = port().sticky.vector.deq_scale;
  issue_lanewise(instruction, extent);
}

uint64_t cast_scalar(float value, DType to, RoundMode mode) {
  std::array<float, isa::lane_group> values{value};
  std::array<uint32_t, isa::lane_group> results{};
  isa::find_loop(Opcode::vconv, to, DType::f32)({.dst = reinterpret_cast<uint8_t*>(results.data()),
                                                 .src0 = reinterpret_cast<const uint8_t*>(values.data()),
                                                 .lanes = isa::lane_group,
                                                 .mode = static_cast<uint8_t>(mode)});
  return results[0];
}

void cast_dequant(const Operand& dst, const Operand& src, bool per_lane, bool upper_half, const Extent& extent) {
  if (src.type == DType::s32) return cast(dst, src, RoundMode::CAST_RINT, extent);
  VectorInstruction instruction =
      make_instruction(per_lane ? Opcode::vconv_vdeqs162b8 : Opcode::vconv_deqs162b8, dst, src);
  instruction.scalar = port().sticky.vector.deq_scale;
  if (per_lane) {
    if (instruction.scalar >= isa::ub_capacity / isa::block_bytes) {
      stop({Code::bad_argument,
            fmt::format("{} looks for sixteen scales in UB, but SetDeqScale gave a single one", api_name()),
            "pass false as the template argument isVecDeq, or give SetDeqScale a tensor and a VdeqInfo"});
    }
    instruction.more = UbRef{static_cast<uint32_t>(instruction.scalar * isa::block_bytes)};
  }
  // The results of each source block fill half a block.
  instruction.dst.blocks = blocks_per_repeat;
  begin_extent(instruction, extent);
  require_alignment(instruction);
  check_overlap(instruction);
  if (upper_half) instruction.dst.tensor = advanced(dst.tensor, isa::block_bytes / 2);
  port().issue(instruction);
  end_extent(extent);
}

void add_deq_relu(const Operand& dst, const Operand& src0, const Operand& src1, const Extent& extent) {
  VectorInstruction whole = make_instruction(Opcode::vadd, src0, src0, src1);
  begin_extent(whole, extent);
  const uint32_t chunk = reserved_tail().bytes / isa::repeat_bytes;
  const bool counts = whole.control.counter_mode;
  for (uint32_t done = 0; done < whole.repeats; done += chunk) {
    const auto rest_of = [&](Operand operand, uint32_t repeats) {
      operand.tensor = advanced(operand.tensor, uint64_t{repeats} * operand.repeat_stride * isa::block_bytes);
      return operand;
    };
    if (counts && whole.repeats > chunk) {
      set_mask_bits(0, std::min<uint64_t>(chunk * whole.lanes, whole.control.mask[0] - uint64_t{done} * whole.lanes));
    }
    // Under a counter, the last step takes twice as many lanes to a repeat as the others.
    add_deq_relu_chunk(rest_of(dst, counts ? done / 2 : done), rest_of(src0, done), rest_of(src1, done),
                       std::min(chunk, whole.repeats - done));
  }
  end_extent(extent);
}

void set_deq_scale(uint64_t bits) {
  port().sticky.vector.deq_scale = bits;
  port().write_registers(1);
}

void set_deq_scale(float scale, int16_t offset, bool is_signed) { set_deq_scale(scale_word(scale, offset, is_signed)); }

void set_deq_scale(UbRef table, const AscendC::VdeqInfo& info) {
  require_alignment(table, DType::u64, "tensor");
  for (uint32_t lane = 0; lane < AscendC::VDEQ_TENSOR_SIZE; ++lane) {
    store_value(table, DType::u64, lane,
                {scale_word(info.vdeqScale[lane], info.vdeqOffset[lane], info.vdeqSignMode[lane])});
  }
  set_deq_scale(table.address / isa::block_bytes);
}

}  // namespace aivsim::vec
