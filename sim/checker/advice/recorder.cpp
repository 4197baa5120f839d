#include "sim/checker/advice/recorder.h"

#include "models/chip_parameters.h"

namespace aivsim::checker {

void Recorder::on_launch_begin(const models::LaunchInfo& info) {
  recording_ = {.info = info, .loads = std::vector<Recording::CoreLoad>(models::max_cores)};
  recording_.script.blocks.resize(info.settings.block_dim);
  cores_.assign(models::max_cores, {});
  actions_ = longest_ = 0;
}

void Recorder::on_block_begin(Place place, Cycle cycle) {
  cores_[place.core] = {.is_recording = recording_.is_whole || cycle < cut_at_, .block_begin = cycle, .now = cycle};
  block_at(place).place = place;
}

Action& Recorder::add(Place place, const Action& action) {
  Core& core = cores_[place.core];
  if (++actions_ == most_actions_) {
    recording_.is_whole = false;
    cut_at_ = core.now;
  }
  if (!recording_.is_whole && (core.now >= cut_at_ || actions_ >= 2 * most_actions_)) core.is_recording = false;
  core.times.emplace_back();
  core.last_id = std::max(core.last_id, action.instruction.id);
  return block_at(place).actions.emplace_back(action);
}

std::span<isa::Access> Recorder::keep_accesses(Place place, const isa::Instruction& instruction) {
  const std::span<isa::Access> accesses = recording_.script.keep(instruction.accesses);
  // A tensor that outlived its block names a buffer that this one does not have.
  for (isa::Access& access : accesses) {
    if (access.buffer >= block_at(place).buffers.size()) access.buffer = isa::no_buffer;
  }
  return accesses;
}

void Recorder::on_issue(Place place, const isa::Instruction& instruction) {
  Core& core = cores_[place.core];
  const bool is_scalar_work = instruction.pipe == Pipe::scalar && !instruction.is_sync();
  if (!core.is_recording || is_scalar_work) return;
  core.runs.clear();
  core.written_back = nullptr;
  core.untimed[isa::index_of(instruction.pipe)].push_back(core.times.size());
  isa::Instruction& kept = add(place, {instruction}).instruction;
  kept.accesses = keep_accesses(place, instruction);
  instruction.visit_body([&](const auto& body) { kept.body = &recording_.script.keep_one(body); });
}

void Recorder::on_buffer_made(Place place, const isa::Buffer& buffer, Cycle) {
  if (!cores_[place.core].is_recording) return;
  std::vector<isa::Buffer>& buffers = block_at(place).buffers;
  if (buffer.id >= buffers.size()) buffers.resize(buffer.id + 1);
  buffers[buffer.id] = buffer;
}

void Recorder::on_buffer(Place place, const models::BufferEvent& event) {
  if (!cores_[place.core].is_recording) return;
  add(place, {.instruction = {{.site = event.site}},
              .kind = Action::Kind::buffer_change,
              .change = event.change,
              .buffer = event.buffer});
}

void Recorder::on_cache(Place place, models::CacheEvent event) {
  Core& core = cores_[place.core];
  if (!core.is_recording || event.kind != models::CacheEvent::Kind::write_back) return;
  if (core.written_back != nullptr && core.written_back->end() == event.line) {
    core.written_back->length += isa::cache_line_bytes;
    return;
  }
  isa::Access& line = recording_.script.keep_one(
      isa::Access{isa::Footprint::of(event.line, isa::cache_line_bytes), isa::Space::gm, isa::AccessKind::write});
  core.written_back = &line.bytes;
  add(place, {.instruction = {{.id = core.last_id, .form = isa::Form::scalar_access}, nullptr, {&line, 1}},
              .kind = Action::Kind::write_back});
}

void Recorder::on_resolve(Place place, const isa::Instruction& instruction) {
  std::vector<Action>& actions = block_at(place).actions;
  const auto issued = std::find_if(actions.rbegin(), actions.rend(), [&](const Action& action) {
    return action.kind == Action::Kind::instruction && action.instruction.id <= instruction.id;
  });
  if (issued == actions.rend() || issued->instruction.id != instruction.id) return;
  issued->instruction.accesses = keep_accesses(place, instruction);
}

void Recorder::on_handshake(Place, const models::HandshakeEvent& event) {
  if (event.kind == models::HandshakeEvent::Kind::polls) recording_.polls = true;
}

void Recorder::on_stall(Place place, const isa::Instruction& instruction, const models::Stall& stall) {
  Core& core = cores_[place.core];
  const bool found_queue_full = stall.pipe == Pipe::scalar && instruction.pipe != Pipe::scalar;
  if (!found_queue_full || core.times.empty() || block_at(place).actions.back().instruction.id != instruction.id)
    return;
  core.times.back().held = stall.to - stall.from;
}

void Recorder::on_timing(Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  Core& core = cores_[place.core];
  if (!instruction.is_sync()) {
    Recording::CoreLoad& total = recording_.loads[place.core];
    total.load += timing.occupancy;
    total.first_start = std::min(total.first_start, timing.start);
    if (instruction.pipe == Pipe::scalar) return add_scalar_work(place, instruction, timing);
  }
  std::deque<size_t>& untimed = core.untimed[isa::index_of(instruction.pipe)];
  if (untimed.empty()) return;
  Times& times = core.times[untimed.front()];
  Action& action = block_at(place).actions[untimed.front()];
  untimed.pop_front();

  const Cycle length = timing.end - timing.start;
  const bool holds_pipe = !action.is(isa::Form::set_flag) && !action.is(isa::Form::signal_cores);
  action.cycles = !instruction.is_sync() ? timing.occupancy : holds_pipe ? length : 0;
  times =
      instruction.pipe == Pipe::scalar ? Times{timing.start, length} : Times{timing.issued - times.held, times.held};
  core.now = std::max(core.now, times.begin + times.held);
}

bool Recorder::continues(const OpenRun& open, const Action& action, const isa::Instruction& instruction) const {
  if (action.instruction.site != instruction.site || action.instruction.form != instruction.form) return false;
  if (open.access == nullptr) return true;
  const isa::Access &known = *open.access, &next = instruction.accesses.front();
  return known.kind == next.kind && known.space == next.space && known.buffer == next.buffer &&
         (next.space == isa::Space::ub || gm_.find(known.bytes.address) == gm_.find(next.bytes.address));
}

// A loop over a tensor would otherwise take an action for each element.
void Recorder::add_scalar_work(Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  Core& core = cores_[place.core];
  if (!core.is_recording) return;
  std::vector<Action>& actions = block_at(place).actions;
  const bool is_first = core.runs.empty();
  auto open =
      std::ranges::find_if(core.runs, [&](auto& each) { return continues(each, actions[each.action], instruction); });
  if (open == core.runs.end()) {
    ScalarRun& run = recording_.script.keep_one(ScalarRun{});
    const std::span<isa::Access> accesses = keep_accesses(place, instruction);
    open = core.runs.insert(open, {actions.size(), &run, accesses.empty() ? nullptr : accesses.data()});
    add(place, {{instruction, &run, accesses}});
    if (is_first) core.now = core.times.back().begin = timing.start;
  } else {
    ++open->run->times;
  }
  const Cycle cycles = timing.end - std::min(timing.end, core.now);
  actions[open->action].cycles += cycles;
  core.times[open->action].held += cycles;
  core.now += cycles;
  open->run->last = instruction.id;
  if (open->access == nullptr) return;

  const isa::Footprint& bytes = instruction.accesses.front().bytes;
  const uint64_t step = bytes.address - std::exchange(open->address, bytes.address);
  if (step == 0) {
    ++open->run->same;
  } else if (step == bytes.length || -step == bytes.length) {
    ++open->run->adjacent;
  } else if (step == std::exchange(open->step, step)) {
    ++open->run->strided;
  }
  isa::Footprint& all = open->access->bytes;
  const uint64_t begin = std::min(all.address, bytes.address);
  all = isa::Footprint::of(begin, std::max(all.end(), bytes.end()) - begin);
}

void Recorder::on_block_end(Place place, Cycle cycle, bool) {
  const Core& core = cores_[place.core];
  std::vector<Action>& actions = block_at(place).actions;
  Cycle now = core.block_begin;
  for (size_t index = 0; index < actions.size(); ++index) {
    const Times& times = core.times[index];
    actions[index].lead = times.begin - std::min(times.begin, now);
    now += actions[index].lead + times.held;
  }
  // Writing back the data cache comes last.
  if (core.is_recording) actions.push_back({.lead = cycle - std::min(cycle, now), .kind = Action::Kind::nothing});
  if (actions.empty() || cycle - core.block_begin <= longest_) return;
  longest_ = cycle - core.block_begin;
  recording_.script.longest_block = place.block;
}

void Recorder::on_launch_end(const models::LaunchResult& result) {
  if (!recording_.is_whole) recording_.script.drop_unanswered_waits();
  recording_.result = result;
  recording_.loads.resize(result.core_cycles.size());
}

}  // namespace aivsim::checker
