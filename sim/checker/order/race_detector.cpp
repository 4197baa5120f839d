#include "sim/checker/order/race_detector.h"

#include <tuple>
#include <utility>

#include "sim/checker/order/gm_hazards.h"

namespace aivsim::checker {
namespace {

constexpr size_t scalar_index = isa::index_of(Pipe::scalar);
/// A loop shows what follows from what in its first rounds.
constexpr size_t most_gm_gains = 1 << 16;

GmRoute route_of(const Record& record) {
  if (record.pipe == Pipe::scalar) return record.cached ? GmRoute::cached : GmRoute::uncached;
  return record.stores_zeros ? GmRoute::zeros : GmRoute::direct;
}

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
    if (record.kind == Record::Kind::fill_line) core.newest_line = &(core.lines[record.key] = {scalar});
    if (record.kind == Record::Kind::evict_line) evict(core, record.key);
    if (record.written_back) blocks_.publish(core.place.block, record.key, scalar);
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
    if (access.space != isa::Space::gm) continue;
    if (record.polls) {
      const uint64_t address = access.bytes.address;
      for (const uint64_t flag : {address, address - address % isa::cache_line_bytes})
        blocks_.observe(core.place.block, flag, record.id);
      continue;
    }
    const GmRoute route = route_of(record);
    gm_.add({core.place, step.touch(access), clock, route}, access.bytes);
    if (route == GmRoute::uncached && access.writes()) blocks_.publish(core.place.block, access.bytes.address, clock);
    if (route == GmRoute::uncached && !access.writes())
      blocks_.observe(core.place.block, access.bytes.address, record.id);
    if (core.mends.any() && gm_gains_.size() < most_gm_gains) {
      gm_gains_[{core.place.block, record.id}] = core.mends.of(record.pipe);
    }
    // Lines that one site fills tend to form one run.
    if (record.cached && core.newest_line != nullptr) std::exchange(core.newest_line, nullptr)->site = record.site;
  }
}

void RaceDetector::evict(Core& core, uint64_t address) {
  const auto line = core.lines.find(address);
  if (line == core.lines.end()) return;
  const Touch touch{.id = core.known[scalar_index][progress_lane] + 1, .start = address, .site = line->second.site};
  gm_.add({core.place, touch, line->second.filled, GmRoute::line}, isa::Footprint::of(address, isa::cache_line_bytes));
  core.newest_line = nullptr;
  core.lines.erase(line);
}

void RaceDetector::begin_block(Core& core, uint32_t block) {
  core.place.block = block;
  // The core's earlier blocks have left UB. On GM they count as other blocks, for which these clocks say nothing.
  const InstructionId last = core.known[scalar_index][progress_lane];
  for (Clock& clock : core.known) clock.fill(last);
  if (std::exchange(core.open_sets, 0) != 0) core.sets = {};
  if (std::exchange(core.held_count, 0) != 0) core.held = {};
  core.mends.clear();
  if (!core.lines.empty()) core.lines.clear();
  core.newest_line = nullptr;
}

void RaceDetector::find_gm_hazards() {
  // For each instruction, one hazard for each kind of partner.
  std::map<std::pair<uint32_t, InstructionId>, std::vector<Hazard>> found;
  const std::function<void(const Hazard&)> collect = [&](const Hazard& hazard) {
    auto& hazards = found[{hazard.at.place.block, hazard.at.touch.id}];
    const auto alike = [&](const Hazard& known) {
      return known.code == hazard.code && known.other.touch.site == hazard.other.touch.site;
    };
    const auto known = std::ranges::find_if(hazards, alike);
    if (known == hazards.end()) {
      hazards.push_back(hazard);
    } else if (hazard.is_race_within_block() && hazard.other.touch.id > known->other.touch.id) {
      *known = hazard;
    }
  };
  gm_.visit_clusters([&](GmCluster cluster) {
    find_gm_races(cluster, blocks_, collect);
    find_cache_hazards(cluster, blocks_, collect);
  });

  std::map<std::pair<uint32_t, Pipe>, Gains> gains_by_pipe;
  for (auto& [instruction, hazards] : found) {
    Gains& gains = gains_by_pipe[{instruction.first, hazards.front().at.touch.pipe}];
    const auto from_ub = gm_gains_.find(instruction);
    if (from_ub != gm_gains_.end()) gains.join(from_ub->second);
    const bool unrecorded = from_ub == gm_gains_.end() && gm_gains_.size() == most_gm_gains;
    if (unrecorded)
      gains.fill({instruction.second, std::ranges::max(gm_gains_.begin()->second, {}, &Gain::ended).race});
    gains.judge(hazards);
    sink_(hazards);
  }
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
  find_gm_hazards();

  for (const auto& core : cores) {
    core->backlog.clear();
    core->known = {};
    core->ub.clear();
  }
  cores_in_use_ = 0;
  blocks_.clear();
  gm_.clear();
  gm_gains_.clear();
}

}  // namespace aivsim::checker
