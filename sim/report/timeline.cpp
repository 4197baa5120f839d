#include "sim/report/timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "sim/report/wording.h"

namespace aivsim::report {
namespace {

void note_channel(Shape& shape, Role role, const isa::Channel& channel) {
  shape.role = role;
  if (channel.kind != isa::Channel::Kind::mailbox) shape.count = channel.members;
  if (channel.kind == isa::Channel::Kind::flag) shape.channel_flag = channel.key;
}

Bilingual channel_words(const Shape& shape) {
  if (shape.count == 0) return {"through GM", "经由 GM"};
  const Bilingual members = bilingual("{0}", "{1} 个 block", counted(shape.count, "block"), shape.count);
  return shape.channel_flag ? bilingual("flag {}, {}", "标志 {}，{}", *shape.channel_flag, members)
                            : bilingual("{}, through GM", "{}，经由 GM", members);
}

Bilingual work_words(const Shape& shape) {
  if (!shape.burst_bytes) return bilingual("{0}", "{1} 次迭代", counted(shape.count, "repeat"), shape.count);
  return bilingual("{0} of {1}", "{2} 个连续数据块，每块 {3} 字节", counted(shape.count, "burst"),
                   counted(*shape.burst_bytes, "byte"), shape.count, *shape.burst_bytes);
}

/// The time of the item that would be one too many.
template <typename Item, typename TimeOf>
Cycle time_after(size_t count, const std::vector<Item>& items, TimeOf time_of) {
  std::vector<Cycle> times(items.size());
  std::transform(items.begin(), items.end(), times.begin(), time_of);
  std::nth_element(times.begin(), times.begin() + count, times.end());
  return times[count];
}

void end_at(LaunchTimeline& launch, Cycle end) {
  launch.kept.to = std::max(end, launch.kept.from);
  launch.full = true;
  const auto drop = [&launch](auto& items, auto span_of) {
    std::erase_if(items, [&](const auto& item) { return !launch.keeps(std::invoke(span_of, item)); });
    items.shrink_to_fit();
  };
  drop(launch.instructions, [](const auto& one) { return Span{one.timing.issued, one.timing.end}; });
  drop(launch.stalls, &TimelineStall::span);
  drop(launch.blocks, &TimelineBlock::span);
  drop(launch.path, &PathStep::span);
  drop(launch.buffer_events, [&launch](const BufferEvent& event) { return Span{event.time, launch.kept.to}; });
}

}  // namespace

Shape Shape::of(const isa::Instruction& instruction) {
  Shape shape{instruction.site, instruction.pipe, instruction.origin, Role::work, isa::mnemonic_of(instruction)};
  if (const auto* copy = instruction.as<isa::Dma>()) {
    shape.count = copy->bursts;
    shape.burst_bytes = copy->burst_bytes;
  } else if (const auto* vector = instruction.as<isa::VectorInstruction>()) {
    shape.count = vector->repeats;
  } else if (instruction.form == isa::Form::set_flag || instruction.form == isa::Form::wait_flag) {
    shape.role = instruction.form == isa::Form::set_flag ? Role::set : Role::wait;
    shape.flag = instruction.flag;
  } else if (instruction.form == isa::Form::barrier) {
    shape.role = Role::barrier;
  } else if (const auto* signal = instruction.as<isa::SignalCores>()) {
    note_channel(shape, Role::signal, signal->channel);
  } else if (const auto* meeting = instruction.as<isa::WaitCores>()) {
    note_channel(shape, Role::meet, meeting->channel);
  } else {
    shape.role = Role::access;
  }
  return shape;
}

std::string Shape::event() const {
  if (role != Role::set && role != Role::wait) return {};
  const isa::Flag named = isa::Flag::from_index(flag);
  return std::string(isa::event_name(named.from, named.to));
}

Bilingual Shape::detail() const {
  if (role == Role::access) return {};
  if (role == Role::work) return work_words(*this);
  if (role == Role::signal || role == Role::meet) return channel_words(*this);
  std::string name = event();
  if (role == Role::barrier) {
    name = fmt::format("PIPE_{}", pipe == isa::Pipe::scalar ? "ALL" : isa::name_of(pipe));
  } else if (const unsigned id = isa::Flag::from_index(flag).id; id < isa::private_event_id) {
    name += fmt::format(" id {}", id);
  }
  return {name, name};
}

void LaunchTimeline::fit_instructions(size_t most) {
  if (instructions.size() <= most) return;
  end_at(*this, most == 0 ? 0 : time_after(most, instructions, [](const auto& one) { return one.timing.issued; }));
}

void LaunchTimeline::fit_buffer_events(size_t most) {
  if (buffer_events.size() <= most) return;
  end_at(*this, time_after(most, buffer_events, [](const BufferEvent& one) { return one.time; }));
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
