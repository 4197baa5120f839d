#include "sim/checker/order/race_detector.h"

#include <utility>

namespace aivsim::checker {
namespace {

constexpr size_t scalar_index = isa::index_of(Pipe::scalar);

}  // namespace

[[gnu::noinline]] void RaceDetector::add(uint32_t core_index, const Record& record,
                                         std::span<const isa::Access> accesses) {
  for (; cores_in_use_ <= core_index; ++cores_in_use_) {
    if (cores_in_use_ == cores_.size()) cores_.push_back(std::make_unique<Core>());
    cores_[cores_in_use_]->place.core = cores_in_use_;
  }
  Core& core = *cores_[core_index];
  if (!core.backlog.empty() || !issue(core, record, accesses)) {
    core.backlog.push_back({record, {accesses.begin(), accesses.end()}});
  }
  if (signalled_) release_backlogs();
  if (gm_.is_heavy()) lighten_gm_check();
}

inline void RaceDetector::set_flag(Core& core, Pipe pipe, uint32_t flag, InstructionId id) {
  Clock& fired = core.sets[flag].push() = core.known[isa::index_of(pipe)];
  fired[isa::index_of(pipe)] = id;
  ++core.open_sets;
}

inline void RaceDetector::take_flag(Core& core, Pipe pipe, uint32_t flag) {
  core.known[isa::index_of(pipe)].join(core.sets[flag].pop());
  --core.open_sets;
}

bool RaceDetector::add_flag(uint32_t core_index, const isa::InstructionHead& instruction) {
  Core& core = *cores_[core_index];
  const bool sets = instruction.form == isa::Form::set_flag;
  if (!core.backlog.empty() || core.held_count != 0 || core.mends.any()) return false;
  if (!sets && core.sets[instruction.flag].empty()) return false;
  Clock& scalar = core.known[scalar_index];
  scalar[progress_lane] = instruction.id;
  core.known[isa::index_of(instruction.pipe)].join(scalar);
  if (sets) {
    set_flag(core, instruction.pipe, instruction.flag, instruction.id);
  } else {
    take_flag(core, instruction.pipe, instruction.flag);
  }
  return true;
}

[[gnu::noinline]] void RaceDetector::resolve(uint32_t core, InstructionId id, std::span<const isa::Access> accesses) {
  auto& backlog = cores_[core]->backlog;
  const auto held = std::ranges::find(backlog, id, [](const Held& each) { return each.record.id; });
  if (held == backlog.end()) return;
  held->accesses.assign(accesses.begin(), accesses.end());
  held->record.exact = true;
  while (!backlog.empty() && issue(*cores_[core], backlog.front().record, backlog.front().accesses))
    backlog.pop_front();
  if (signalled_) release_backlogs();
}

void RaceDetector::release_backlogs() {
  do {
    signalled_ = false;
    for (const auto& core : std::span(cores_).first(cores_in_use_)) {
      auto& backlog = core->backlog;
      while (!backlog.empty() && issue(*core, backlog.front().record, backlog.front().accesses)) backlog.pop_front();
    }
  } while (signalled_);
}

bool RaceDetector::issue(Core& core, const Record& record, std::span<const isa::Access> accesses) {
  Clock& scalar = core.known[scalar_index];
  if (record.id == isa::no_instruction) {
    if (record.kind == Record::Kind::begin_block) begin_block(core, record.key);
    if (record.kind == Record::Kind::fill_line) gm_.fill_line(core.place.core, record.key, scalar);
    if (record.kind == Record::Kind::evict_line) gm_.evict_line(core.place.core, record, scalar);
    if (record.kind == Record::Kind::handshake) gm_.handshake(core.place.core, record, scalar);
    return true;
  }
  if (!record.exact) return false;
  scalar[progress_lane] = record.id;

  auto& held = core.held[isa::index_of(record.pipe)];
  if ((core.held_count != 0 && !held.empty()) || !start(core, record, accesses, scalar)) {
    if (record.pipe == Pipe::scalar) return false;
    held.push_back({record, {accesses.begin(), accesses.end()}, scalar});
    ++core.held_count;
  } else if (core.held_count != 0 && record.kind == Record::Kind::set) {
    release_held(core);
  }
  return true;
}

bool RaceDetector::start(Core& core, const Record& record, std::span<const isa::Access> accesses, const Clock& issued) {
  const size_t pipe = isa::index_of(record.pipe);
  Clock& known = core.known[pipe];
  known.join(issued);
  switch (record.kind) {
    case Record::Kind::set:
      set_flag(core, record.pipe, record.flag, record.id);
      if (core.mends.any()) core.mends.set(record.pipe, record.id);
      return true;
    case Record::Kind::wait:
      if (core.sets[record.flag].empty()) return false;
      if (core.mends.any()) {
        const Pipe source = isa::Flag::from_index(record.flag).from;
        core.mends.wait(record.pipe, core.sets[record.flag].front()[isa::index_of(source)]);
      }
      take_flag(core, record.pipe, record.flag);
      return true;
    case Record::Kind::barrier:
      if (record.pipe == Pipe::scalar && core.held_count != 0) return false;
      if (record.pipe == Pipe::scalar) known.fill(record.id);
      known[pipe] = record.id;
      return true;
    case Record::Kind::signal_cores: {
      Clock fired = known;
      fired[pipe] = record.id;
      blocks_.signal(core.place.block, record, fired);
      signalled_ = true;
      return true;
    }
    case Record::Kind::wait_cores:
      return blocks_.pass(core.place.block, record, known);
    default:
      work(core, record, accesses, known);
      return true;
  }
}

void RaceDetector::release_held(Core& core) {
  for (size_t before = 0; before != core.held_count;) {
    before = core.held_count;
    for (auto& held : core.held) {
      while (!held.empty() && start(core, held.front().record, held.front().accesses, held.front().issued)) {
        held.pop_front();
        --core.held_count;
      }
    }
  }
}

void RaceDetector::work(Core& core, const Record& record, std::span<const isa::Access> accesses, const Clock& clock) {
  const Step step{core.place, record, accesses, clock, core.held_count != 0};
  if (const std::span<Hazard> races = core.ub.check(step, sink_); !races.empty()) {
    core.mends.judge(races, core.known);
    sink_(races);
  }
  for (const isa::Access& access : accesses) {
    if (access.space == isa::Space::gm) gm_.add(step, access, core.mends);
  }
}

void RaceDetector::begin_block(Core& core, uint32_t block) {
  core.place.block = block;
  // The core's earlier blocks have left UB. On GM they count as other blocks, for which these clocks say nothing.
  const InstructionId last = core.known[scalar_index][progress_lane];
  for (Clock& clock : core.known) clock.fill(last);
  if (std::exchange(core.open_sets, 0) != 0) core.sets = {};
  if (std::exchange(core.held_count, 0) != 0) core.held = {};
  core.mends.clear();
  gm_.begin_block(core.place);
}

[[gnu::cold]] void RaceDetector::lighten_gm_check() {
  // Work that a wait holds back still needs what its block knew when it was issued.
  for (const auto& core : std::span(cores_).first(cores_in_use_)) {
    for (const auto& held : core->held) {
      if (!held.empty()) blocks_.need(core->place.block, held.front().record.id - 1, held.back().record.id);
    }
  }
  gm_.compare_and_thin_out([&](uint32_t core) { return cores_[core]->known[scalar_index][progress_lane]; });
}

void RaceDetector::finish() {
  const auto cores = std::span(cores_).first(cores_in_use_);
  // An instruction that was cut off before it ran has touched nothing.
  for (const auto& core : cores) {
    for (Held& held : core->backlog) {
      if (!std::exchange(held.record.exact, true)) held.accesses.clear();
    }
  }
  release_backlogs();
  gm_.finish(sink_);

  for (const auto& core : cores) {
    core->backlog.clear();
    core->known = {};
    core->ub.clear();
  }
  cores_in_use_ = 0;
  blocks_.clear();
}

}  // namespace aivsim::checker
