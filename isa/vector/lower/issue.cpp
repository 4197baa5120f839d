#include "isa/vector/lower/issue.h"

#include "isa/vector/lower/overlap.h"

namespace aivsim::vec {
namespace {

/// No stride of more than 0 keeps more repeats than this inside UB.
constexpr uint64_t most_counted_repeats = isa::ub_capacity / 2;

VectorOperand strided(const Operand& operand, uint32_t lanes) {
  if (operand.type == DType::other) return {};
  const auto blocks = static_cast<uint8_t>(lanes * isa::bits_of(operand.type) / (8 * isa::block_bytes));
  return {operand.tensor, operand.type, blocks, operand.block_stride, operand.repeat_stride};
}

void set_mask_argument(const Mask& mask, const VectorInstruction& instruction) {
  const uint32_t lanes = instruction.lanes;
  // For wide types the array may have one word.
  if (mask.bits != nullptr) return set_mask_bits(lanes > 64 ? mask.bits[1] : 0, mask.bits[0]);
  if (mask.lanes > lanes) {
    port().report({Code::bad_argument,
                   fmt::format("the mask of {} is {}, and one repeat has only {} lanes", api_name(),
                               static_cast<int64_t>(mask.lanes), lanes),
                   "the mask counts the elements of one repeat; add repeats, or use the form that takes a count"});
  }
  set_leading_mask(mask.lanes);
}

uint32_t counted_repeats(const VectorInstruction& instruction, const Extent& extent) {
  const uint64_t count = instruction.control.mask[0];
  if (count <= most_counted_repeats * instruction.lanes) {
    return static_cast<uint32_t>((count + instruction.lanes - 1) >> std::countr_zero(instruction.lanes));
  }
  if (extent.is_count && extent.sets_mask) {
    stop({Code::out_of_bounds, fmt::format("{} is given {} elements, far more than UB holds", api_name(), count),
          "pass the count of one tile"});
  }
  stop({Code::bad_argument,
        fmt::format("{} runs in counter mode, and so takes the mask {:#x} for a number of elements", api_name(), count),
        "call SetMaskNorm() first, or give the count to SetVectorMask<T, MaskMode::COUNTER>"});
}

/// With a lane on, the model's own bounds check has more to say.
[[gnu::cold, gnu::noinline]] void check_idle_operand(const VectorInstruction& instruction, const VectorOperand& operand,
                                                     const char* role) {
  if (isa::ActiveLanes(instruction).repeats != 0) return;
  stop({Code::out_of_bounds,
        fmt::format("the {} of {} starts at {:#x}, outside UB; that faults even with no lane on", role, api_name(),
                    operand.tensor.address),
        "skip the call when it has nothing to do"});
}

}  // namespace

UbRef advanced(UbRef tensor, uint64_t bytes) {
  tensor.address += static_cast<uint32_t>(bytes);
  tensor.bytes -= static_cast<uint32_t>(std::min<uint64_t>(bytes, tensor.bytes));
  return tensor;
}

UbRef reserved_tail() { return {isa::ub_reserved_tail, isa::ub_capacity - isa::ub_reserved_tail}; }

VectorInstruction make_instruction(Opcode code, const Operand& dst, const Operand& src0, const Operand& src1) {
  const uint32_t widest = std::max({isa::bits_of(dst.type), isa::bits_of(src0.type), 16U});
  const uint32_t lanes = isa::repeat_bytes * 8 >> std::countr_zero(widest);
  return {.op = &isa::operation(code),
          .dst = strided(dst, lanes),
          .src0 = strided(src0, lanes),
          .src1 = strided(src1, lanes),
          .lanes = static_cast<uint8_t>(lanes)};
}

VectorOperand unstrided(UbRef tensor, DType type) { return {.tensor = tensor, .type = type}; }

uint32_t checked_repeats(int64_t repeats, uint32_t most) {
  if (repeats >= 0 && repeats <= most) return static_cast<uint32_t>(repeats);
  const auto wrapped = static_cast<uint32_t>(repeats & most);
  port().report(
      {Code::bad_argument,
       fmt::format("{} takes 0 to {} repeats, so the device runs these {} as {}", api_name(), most, repeats, wrapped),
       fmt::format("split the call into several of at most {} repeats", most)});
  return wrapped;
}

uint64_t checked_count(int64_t count) {
  if (count >= 0) return count;
  port().report({Code::bad_argument, fmt::format("the count of {} is {}", api_name(), count),
                 "check how the last tile's length is computed"});
  return 0;
}

void begin_extent(VectorInstruction& instruction, const Extent& extent) {
  isa::Port& scalar = port();
  isa::VectorControl& control = scalar.sticky.vector;
  if (extent.is_count) {
    for (VectorOperand* operand : {&instruction.dst, &instruction.src0, &instruction.src1}) {
      operand->block_stride = 1;
      operand->repeat_stride = operand->blocks != 0 ? operand->blocks : 1;
    }
  }
  if (extent.sets_mask && extent.is_count) {
    control.counter_mode = true;
    control.mask = {checked_count(extent.number), 0};
    scalar.write_registers(2);
  } else if (extent.sets_mask) {
    set_mask_argument(extent.mask, instruction);
  }
  instruction.control = control;
  instruction.repeats = control.counter_mode ? counted_repeats(instruction, extent)
                        : extent.is_count    ? 1
                                             : checked_repeats(extent.number);
}

void end_extent(const Extent& extent) {
  if (!extent.is_count || !extent.sets_mask) return;
  isa::Port& scalar = port();
  scalar.sticky.vector.counter_mode = false;
  scalar.sticky.vector.mask = isa::VectorControl{}.mask;
  scalar.write_registers(2);
}

void require_alignment(UbRef tensor, DType type, const char* role, uint32_t bytes) {
  const uint32_t excess = tensor.address & (bytes - 1);
  if (excess == 0 && tensor.bytes != 0) return;
  if (bytes == isa::block_bytes) return frame::require_aligned(tensor, type, role);
  frame::require_memory(tensor, role);
  if (excess == 0) return;
  stop({Code::misaligned,
        fmt::format("the {} of {} starts at UB address {:#x}, {} bytes past a {}-byte boundary", role, api_name(),
                    tensor.address, excess, bytes),
        fmt::format("make offsets into this LocalTensor<{}> multiples of {} elements", isa::name_of(type),
                    bytes / isa::bytes_of(type))});
}

void require_alignment(const VectorInstruction& instruction) {
  if (instruction.repeats == 0) return;
  const auto require = [&](const VectorOperand& operand, const char* role) {
    if (operand.blocks == 0) return;
    require_alignment(operand.tensor, operand.type, role);
    if (operand.tensor.address >= isa::ub_capacity) check_idle_operand(instruction, operand, role);
  };
  require(instruction.dst, "destination");
  require(instruction.src0, is_present(instruction.src1) ? "first source" : "source");
  require(instruction.src1, "second source");
}

void require_types(const VectorInstruction& instruction) {
  const DType dst = instruction.dst.type, src = instruction.src0.type;
  if (isa::find_loop(instruction.op->code, dst, src) != nullptr) return;
  frame::refuse(dst == src || src == DType::other
                    ? fmt::format("A2 has no {} for {}", api_name(), isa::name_of(dst))
                    : fmt::format("A2 has no {} from {} to {}", api_name(), isa::name_of(src), isa::name_of(dst)));
}

void issue_lanewise(VectorInstruction instruction, const Extent& extent) {
  require_types(instruction);
  begin_extent(instruction, extent);
  require_alignment(instruction);
  check_overlap(instruction);
  port().issue(instruction);
  end_extent(extent);
}

void issue_step(VectorInstruction instruction, uint32_t repeats) {
  begin_extent(instruction, inherited(repeats));
  require_alignment(instruction);
  port().issue(instruction);
}

Value load_value(UbRef tensor, DType type, uint64_t index) {
  Value value;
  port().load(advanced(tensor, index * isa::bytes_of(type)), type, &value.bits, isa::bytes_of(type), &value.defined);
  return value;
}

void store_value(UbRef tensor, DType type, uint64_t index, Value value) {
  port().store(advanced(tensor, index * isa::bytes_of(type)), type, &value.bits, isa::bytes_of(type), value.defined);
}

void issue_unmasked(VectorInstruction instruction, uint32_t repeats) {
  instruction.control = port().sticky.vector;
  instruction.repeats = repeats;
  require_alignment(instruction);
  port().issue(instruction);
}

}  // namespace aivsim::vec
