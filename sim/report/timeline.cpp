#include "sim/report/timeline.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/report/wording.h"

namespace aivsim::report {
namespace {

void name_flag(Shape& shape, Role role, isa::Flag flag) {
  shape.role = role;
  shape.event = isa::event_name(flag.from, flag.to);
  shape.detail = flag.id >= isa::private_event_id ? shape.event : fmt::format("{} id {}", shape.event, flag.id);
}

std::string channel_words(const isa::Channel& channel) {
  if (channel.kind == isa::Channel::Kind::mailbox) return "through GM";
  const std::string members = counted(channel.members, "block");
  return channel.kind == isa::Channel::Kind::flag ? fmt::format("flag {}, {}", channel.key, members)
                                                  : members + ", through GM";
}

}  // namespace

Shape Shape::of(const isa::Instruction& instruction) {
  Shape shape{instruction.site, instruction.pipe, instruction.origin, Role::work, isa::mnemonic_of(instruction)};
  if (const auto* copy = instruction.as<isa::Dma>()) {
    shape.detail = fmt::format("{} of {}", counted(copy->bursts, "burst"), counted(copy->burst_bytes, "byte"));
  } else if (const auto* vector = instruction.as<isa::VectorInstruction>()) {
    shape.detail = counted(vector->repeats, "repeat");
  } else if (const auto* set = instruction.as<isa::SetFlag>()) {
    name_flag(shape, Role::set, set->flag);
  } else if (const auto* wait = instruction.as<isa::WaitFlag>()) {
    name_flag(shape, Role::wait, wait->flag);
  } else if (const auto* barrier = instruction.as<isa::Barrier>()) {
    shape.role = Role::barrier;
    shape.detail = fmt::format("PIPE_{}", barrier->pipe == isa::Pipe::scalar ? "ALL" : isa::name_of(barrier->pipe));
  } else if (const auto* signal = instruction.as<isa::SignalCores>()) {
    shape.role = Role::signal;
    shape.detail = channel_words(signal->channel);
  } else if (const auto* meeting = instruction.as<isa::WaitCores>()) {
    shape.role = Role::meet;
    shape.detail = channel_words(meeting->channel);
  } else {
    shape.role = Role::access;
  }
  return shape;
}

const TimelineInstruction* LaunchTimeline::find(models::InstructionRef wanted) const {
  const auto found = std::partition_point(instructions.begin(), instructions.end(), [&](const auto& instruction) {
    return std::pair(instruction.place.core, instruction.id) < std::pair(wanted.core, wanted.id);
  });
  return found != instructions.end() && found->place.core == wanted.core && found->id == wanted.id ? &*found : nullptr;
}

std::string LaunchTimeline::describe(const Operand& operand) const {
  const bool in_ub = operand.space == isa::Space::ub;
  if (operand.owner < 0) return fmt::format("{} {:#x}..{:#x}", in_ub ? "UB" : "GM", operand.from, operand.to);
  const int64_t base = in_ub ? buffers[operand.owner].address : 0;
  const auto element = [&](uint64_t address) {
    return (static_cast<int64_t>(address) - base) * 8 / static_cast<int64_t>(isa::bits_of(operand.type));
  };
  return fmt::format("{}[{}..{})", in_ub ? buffer_name(buffers[operand.owner]) : allocations[operand.owner],
                     element(operand.from), element(operand.to));
}

}  // namespace aivsim::report
