// Gather, Gatherb and GatherMask, and the interpolation that is built on them.
#include "isa/vector/lower/issue.h"
#include "isa/vector/lower/overlap.h"

namespace aivsim::vec {
namespace {

VectorInstruction make_gather(Opcode code, const Operand& dst, UbRef src, UbRef offsets, bool has_work) {
  VectorInstruction instruction = make_instruction(code, dst);
  instruction.src0 = unstrided(src, dst.type);
  instruction.src1 = unstrided(offsets, DType::u32);
  if (!has_work) return instruction;
  require_alignment(src, dst.type, "source");
  require_alignment(offsets, DType::u32, "list of offsets");
  if (dst.tensor.address == src.address) {
    port().report({Code::bad_argument,
                   fmt::format("the destination of {} is also its source, which A2 does not allow", api_name()),
                   "give the result a buffer of its own"});
  }
  return instruction;
}

}  // namespace

void gather(const Operand& dst, UbRef src, UbRef offsets, uint32_t base, const Extent& extent) {
  if (extent.is_count) {
    const uint64_t count = checked_count(extent.number), lanes = lanes_of(dst.type), rest = count % lanes;
    if (count >= lanes) gather(dst, src, offsets, base, repeated(lanes, static_cast<int64_t>(count / lanes)));
    if (rest == 0) return;
    return gather({advanced(dst.tensor, (count - rest) * isa::bytes_of(dst.type)), dst.type}, src,
                  advanced(offsets, (count - rest) * sizeof(uint32_t)), base, repeated(rest, 1));
  }
  VectorInstruction instruction = make_gather(Opcode::vgather, dst, src, offsets, extent.number != 0);
  instruction.scalar = base;
  begin_extent(instruction, extent);
  require_alignment(instruction);
  const isa::ActiveLanes active(instruction);
  const uint64_t lanes = isa::end_of_lanes(active.mask);
  check_not_overtaken(
      {dst.tensor.address, uint64_t{dst.repeat_stride} * isa::block_bytes, lanes * isa::bytes_of(dst.type)},
      {offsets.address, instruction.lanes * sizeof(uint32_t), lanes * sizeof(uint32_t)}, active.repeats);
  port().issue(instruction);
}

void gather_blocks(const Operand& dst, UbRef src, UbRef offsets, int64_t repeats) {
  VectorInstruction instruction = make_gather(Opcode::vgatherb, dst, src, offsets, repeats != 0);
  instruction.dst.block_stride = std::max(dst.block_stride, 1U);
  issue_unmasked(instruction, checked_repeats(repeats));
}

void compact(UbRef dst, const Operand& src, const Operand& bits, uint32_t pattern, int64_t repeats) {
  VectorInstruction instruction = make_instruction(Opcode::vreducev2, {}, src);
  instruction.dst = unstrided(dst, src.type);
  instruction.src1 = {.tensor = bits.tensor, .type = bits.type, .repeat_stride = bits.repeat_stride};
  instruction.rows = checked_repeats(repeats, UINT16_MAX);
  if (is_present(instruction.src1)) {
    require_alignment(bits.tensor, bits.type, "pattern");
  } else if (pattern >= 1 && pattern <= 7) {
    instruction.mode = static_cast<uint8_t>(pattern);
  } else {
    port().report({Code::bad_argument,
                   fmt::format("the pattern of {} is {}; the built-in ones are 1 to 7", api_name(), pattern)});
  }

  const isa::VectorControl& control = port().sticky.vector;
  instruction.scalar = control.counter_mode ? control.mask[0] : instruction.lanes;
  // So bounded, the rows' addresses fit 32 bits.
  const uint64_t last_row = uint64_t{instruction.rows} * src.repeat_stride - src.repeat_stride;
  if (instruction.rows != 0 && (instruction.scalar > isa::ub_capacity || last_row > isa::ub_capacity)) {
    stop({Code::out_of_bounds,
          fmt::format("{} reads {} repeats of {} elements, far past the end of UB", api_name(), instruction.rows,
                      instruction.scalar),
          "check the mask, the number of repeats and their stride"});
  }
  const auto steps = static_cast<uint32_t>(instruction.rows * divide_up(instruction.scalar, instruction.lanes));
  if (steps != 0) require_alignment(dst, src.type, "destination");
  // Only the values decide how far the results reach beyond the first.
  if (src.block_stride == 1) {
    check_not_overtaken({dst.address, 0, 1},
                        {src.tensor.address, uint64_t{src.repeat_stride} * isa::block_bytes,
                         instruction.scalar * isa::bytes_of(src.type)},
                        src.repeat_stride != 0 ? instruction.rows : 0);
  }
  issue_unmasked(instruction, steps);
}

uint64_t gather_mask(UbRef dst, const Operand& src, const Operand& bits, uint32_t pattern, bool by_count,
                     uint32_t count, int64_t repeats) {
  set_mask_mode(by_count ? AscendC::MaskMode::COUNTER : AscendC::MaskMode::NORMAL);
  set_mask_bits(0, count);
  compact(dst, src, bits, pattern, repeats);
  const uint64_t kept = kept_register();
  set_mask_mode(AscendC::MaskMode::NORMAL);
  return kept;
}

uint64_t kept_register() { return port().vector_results().kept; }

void interpolate(const Interpolation& call) {
  constexpr DType type = DType::f16;
  const uint32_t repeats = checked_repeats(int64_t{call.horizontal} * call.vertical);
  if (repeats == 0) return;
  const auto samples = [&](uint32_t repeat, uint32_t stride = blocks_per_repeat) {
    return Operand{advanced(call.scratch, uint64_t{repeat} * isa::repeat_bytes), type, 1, stride};
  };
  Operand weights = samples(repeats);
  reset_mask();
  gather_blocks(samples(0), call.table, call.offsets, repeats);
  broadcast_to_blocks(weights, call.weights,
                      call.weight_per_block ? repeats : static_cast<int64_t>(divide_up(repeats, 8)));
  barrier();

  if (!call.weight_per_block) weights = {weights.tensor, type, 0, 1};
  set_mask_mode(AscendC::MaskMode::COUNTER);
  set_mask_bits(0, uint64_t{repeats} * lanes_of(type));
  binary(Opcode::vmul, samples(0), weights, samples(0), inherited(1));
  set_mask_mode(AscendC::MaskMode::NORMAL);
  reset_mask();
  barrier();

  for (uint32_t first = 0; call.horizontal > 1 && first < repeats; first += call.horizontal) {
    binary(Opcode::vadd, samples(first, 0), samples(first + 1), samples(first, 0),
           repeated(call.mask, call.horizontal - 1));
  }
  barrier();
  const uint32_t row_blocks = call.dst_row_elements * isa::bytes_of(type) / isa::block_bytes;
  unary(Opcode::vadds, {call.dst, type, call.dst_block_stride, row_blocks},
        samples(0, call.horizontal * blocks_per_repeat), repeated(call.mask, call.vertical));
}

}  // namespace aivsim::vec
