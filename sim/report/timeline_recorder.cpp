#include "sim/report/timeline_recorder.h"

#include <fmt/core.h>

#include <algorithm>

namespace aivsim::report {
namespace {

StallCause cause_of_wait(const isa::Instruction& wait) {
  if (wait.as<isa::Barrier>() != nullptr)
    return wait.origin == isa::Origin::drain ? StallCause::drain : StallCause::barrier;
  return wait.as<isa::WaitCores>() != nullptr ? StallCause::cross_core : StallCause::wait_flag;
}

/// An array without a name of its own gets that of the tensor through which the kernel first reaches it.
std::string allocation_name(const models::GmAllocation& allocation, const std::string& tensor) {
  if (!allocation.name.empty()) return allocation.name;
  return tensor.empty() ? fmt::format("GM#{}", allocation.number) : tensor.substr(0, tensor.find('['));
}

}  // namespace

void TimelineRecorder::on_launch_begin(const models::LaunchInfo&) {
  current_.reset();
  if (!window_.launches.contains(++launch_count_)) return;
  current_.emplace().kept = {window_.cycles.first, window_.cycles.last};
  cores_.clear();
  shape_places_.clear();
  buffer_places_.clear();
  allocation_places_.clear();
}

void TimelineRecorder::on_block_begin(models::Place place, Cycle now) {
  if (!watches(place)) return;
  if (place.core >= cores_.size()) cores_.resize(place.core + 1);
  Core& core = cores_[place.core];
  core.block_start = now;
  core.buffer_places.clear();
  for (const auto& [buffer, state] : core.buffer_states) record({place.core, buffer, isa::BufferChange::retired, now});
}

void TimelineRecorder::on_buffer_made(models::Place place, const isa::Buffer& buffer, Cycle now) {
  if (!watches(place) || now >= current_->kept.to) return;
  const auto [known, is_new] =
      buffer_places_.try_emplace({buffer.site, buffer.address, buffer.bytes}, current_->buffers.size());
  if (is_new) current_->buffers.push_back(buffer);
  std::vector<int32_t>& places = cores_[place.core].buffer_places;
  if (buffer.id >= places.size()) places.resize(buffer.id + 1, -1);
  places[buffer.id] = known->second;
  record({place.core, static_cast<uint32_t>(known->second), isa::BufferChange::created, now});
}

void TimelineRecorder::on_buffer(models::Place place, const models::BufferEvent& event) {
  if (!watches(place) || event.cycle >= current_->kept.to) return;
  const auto buffer = static_cast<uint32_t>(cores_[place.core].buffer_places[event.buffer]);
  record({place.core, buffer, event.change, event.cycle});
}

void TimelineRecorder::record(BufferEvent event) {
  Core& core = cores_[event.core];
  const auto [state, is_new] = core.buffer_states.try_emplace(event.buffer, event.change);
  if (!is_new && state->second == event.change) return;
  state->second = event.change;
  std::vector<BufferEvent>& events = current_->buffer_events;
  if (event.time < current_->kept.from) {
    core.states_before_window[event.buffer] = event;
  } else if (event.time < current_->kept.to) {
    events.push_back(event);
  }
  // Queue calls need not issue instructions.
  if (events.size() > 8 * limit_) current_->fit_buffer_events(4 * limit_);
}

Operand TimelineRecorder::operand_of(const Core& core, const isa::Access& access, isa::SiteId site) {
  Operand operand{access.space,
                  access.kind,
                  access.type,
                  -1,
                  access.bytes.address,
                  access.bytes.end(),
                  access.bytes.length * access.bytes.count};
  if (access.space == isa::Space::ub) {
    if (access.buffer < core.buffer_places.size()) operand.owner = core.buffer_places[access.buffer];
  } else if (const models::GmAllocation* allocation = gm_.find(access.bytes.address)) {
    const auto [known, is_new] = allocation_places_.try_emplace(allocation->number, current_->allocations.size());
    if (is_new) current_->allocations.push_back(allocation_name(*allocation, tensor_text(site, access.operand)));
    operand.owner = known->second;
    operand.from -= allocation->address;
    operand.to -= allocation->address;
  }
  return operand;
}

void TimelineRecorder::record(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  const auto [shape, is_new] = shape_places_.try_emplace(Shape::of(instruction), current_->shapes.size());
  if (is_new) current_->shapes.push_back(shape->first);
  TimelineInstruction kept{place, instruction.id, shape->second, false, timing};
  const isa::Access* previous = nullptr;
  for (const isa::Access& access : instruction.accesses) {
    const Operand part = operand_of(cores_[place.core], access, instruction.site);
    if (previous != nullptr && previous->operand == access.operand && previous->kind == access.kind &&
        previous->space == access.space && kept.operands.back().owner == part.owner) {
      Operand& whole = kept.operands.back();
      whole.from = std::min(whole.from, part.from);
      whole.to = std::max(whole.to, part.to);
      whole.bytes = std::min(whole.bytes + part.bytes, whole.to - whole.from);
    } else {
      kept.operands.push_back(part);
    }
    previous = &access;
  }
  current_->instructions.push_back(std::move(kept));
}

void TimelineRecorder::on_timing(models::Place place, const isa::Instruction& instruction,
                                 const models::Timing& timing) {
  if (!watches(place)) return;
  cores_[place.core].last_run[isa::index_of(instruction.pipe)] = instruction.id;
  if (!current_->keeps({timing.issued, timing.end})) return;
  record(place, instruction, timing);
  // Cores report out of order, so the window's end is chosen from a surplus.
  if (current_->instructions.size() > limit_ + limit_ / 4 + 1024) current_->fit_instructions(limit_);
}

void TimelineRecorder::on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) {
  if (!watches(place) || !current_->keeps({stall.from, stall.to})) return;
  current_->stalls.push_back({place.core,
                              instruction.id,
                              instruction.site,
                              StallReason::of(instruction, stall),
                              {stall.from, stall.to},
                              stall.released_by});
}

void TimelineRecorder::on_block_end(models::Place place, Cycle now, bool) {
  if (!watches(place)) return;
  const Core& core = cores_[place.core];
  if (current_->keeps({core.block_start, now})) current_->blocks.push_back({place, {core.block_start, now}});
}

/// The model gives no times for a wait that never ends, and a stall only if the launch went on after it began.
void TimelineRecorder::record_blocked(const models::BlockedPipe& blocked, Cycle end) {
  const isa::Instruction& wait = blocked.instruction;
  if (!watches(blocked.place) || blocked.pipe != wait.pipe) return;
  if (cores_[blocked.place.core].last_run[isa::index_of(wait.pipe)] == wait.id) return;
  std::vector<TimelineStall>& stalls = current_->stalls;
  const auto stall = std::find_if(stalls.rbegin(), stalls.rend(), [&](const TimelineStall& one) {
    return one.core == blocked.place.core && one.id == wait.id && one.reason.pipe == wait.pipe;
  });
  const Cycle start = stall == stalls.rend() ? end : stall->span.from;
  if (!current_->keeps({start, end})) return;
  if (stall == stalls.rend()) on_stall(blocked.place, wait, {wait.pipe, cause_of_wait(wait), end, end});

  // It was issued no later than whatever followed it.
  Cycle issued = start;
  for (const TimelineInstruction& other : current_->instructions) {
    if (other.place.core == blocked.place.core && other.id > wait.id) issued = std::min(issued, other.timing.issued);
  }
  record(blocked.place, wait, {.issued = issued, .start = start, .end = end});
  current_->instructions.back().blocked = true;
}

void TimelineRecorder::on_launch_end(const models::LaunchResult& result) {
  if (!current_) return;
  for (const models::BlockedPipe& blocked : result.blocked) {
    record_blocked(blocked, result.core_cycles[blocked.place.core]);
  }
  LaunchTimeline& launch = *current_;
  launch.fit_instructions(limit_);
  std::sort(launch.instructions.begin(), launch.instructions.end(),
            [](const auto& a, const auto& b) { return std::pair(a.place.core, a.id) < std::pair(b.place.core, b.id); });
  std::vector<BufferEvent> earlier;
  for (const Core& core : cores_) {
    for (const auto& [buffer, event] : core.states_before_window) earlier.push_back(event);
  }
  launch.buffer_events.insert(launch.buffer_events.begin(), earlier.begin(), earlier.end());
  launch.instructions.shrink_to_fit();
}

}  // namespace aivsim::report
