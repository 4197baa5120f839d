#include "sim/checker/extent.h"

#include <fmt/core.h>

#include "sim/common/plural.h"

namespace aivsim::checker {
namespace {

std::string sum_of(uint64_t count, uint64_t pitch, uint64_t last) {
  return fmt::format("{} x {} + {} = {} bytes", count - 1, pitch, last, (count - 1) * pitch + last);
}

std::string extent_of_bursts(const isa::Dma& copy) {
  if (copy.bursts == 1) return {};
  const bool has_gaps = copy.ub_pitch > isa::round_up(copy.ub_row_bytes(), isa::block_bytes);
  const std::string spacing = has_gaps                            ? fmt::format(", {} bytes apart,", copy.ub_pitch)
                              : copy.ub_pitch != copy.burst_bytes ? ", each on a new 32-byte block,"
                                                                  : "";
  return fmt::format("{} bursts of {}{} take {}", copy.bursts, counted(copy.burst_bytes, "byte"), spacing,
                     sum_of(copy.bursts, copy.ub_pitch, copy.ub_row_bytes()));
}

std::string extent_of_repeats(const isa::Instruction& instruction, const isa::Access& access) {
  const auto& vector = *instruction.as<isa::VectorInstruction>();
  if (access.operand > 2 || vector.control.counter_mode) return {};
  const isa::VectorOperand& operand = access.operand == 0   ? vector.dst
                                      : access.operand == 1 ? vector.src0
                                                            : vector.src1;
  uint64_t end = 0;
  for (const isa::Access& each : instruction.accesses) {
    if (each.operand == access.operand) end = std::max(end, each.bytes.end());
  }
  const uint64_t pitch = uint64_t{operand.repeat_stride} * isa::block_bytes;
  const uint64_t last_repeat = operand.tensor.address + (vector.repeats - 1) * pitch;
  if (operand.blocks == 0 || end <= last_repeat) return {};
  const std::string blocks =
      operand.block_stride == 1 ? "" : fmt::format(" with block stride {}", operand.block_stride);
  if (vector.repeats == 1)
    return blocks.empty() ? "" : fmt::format("one repeat{} takes {} bytes", blocks, end - last_repeat);
  return fmt::format("{} repeats{}, {} apart, take {}", vector.repeats, blocks, counted(operand.repeat_stride, "block"),
                     sum_of(vector.repeats, pitch, end - last_repeat));
}

}  // namespace

std::string extent_of_pieces(const isa::Footprint& bytes, isa::Pipe pipe) {
  return fmt::format("{} {} of {}, {} bytes apart, take {}", bytes.count,
                     pipe == isa::Pipe::vector ? "pieces" : "bursts", counted(bytes.length, "byte"), bytes.stride,
                     sum_of(bytes.count, bytes.stride, bytes.length));
}

std::string extent_in_ub(const isa::Instruction& instruction, const isa::Access& access) {
  if (isa::site_of(instruction.site).kind == isa::CallKind::composite) return {};
  if (const auto* copy = instruction.as<isa::Dma>()) return extent_of_bursts(*copy);
  return instruction.form == isa::Form::vector ? extent_of_repeats(instruction, access) : "";
}

}  // namespace aivsim::checker
