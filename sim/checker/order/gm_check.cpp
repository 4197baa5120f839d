#include "sim/checker/order/gm_check.h"

#include <utility>

#include "sim/checker/order/gm_hazards.h"

namespace aivsim::checker {
namespace {

/// A loop shows what follows from what in its first rounds.
constexpr size_t most_gains = 1 << 16;
/// Further instructions are kept only for a new pair of sites.
constexpr size_t most_found = 1 << 16;
/// More than a pipe can have queued and in flight.
constexpr size_t most_small_stores = 4 * models::max_queue_depth;

GmRoute route_of(const Record& record) {
  if (record.pipe == Pipe::scalar) return record.cached ? GmRoute::cached : GmRoute::uncached;
  return record.pattern ? GmRoute::constant : GmRoute::direct;
}

}  // namespace

void GmCheck::begin_block(Place place) {
  Core& core = cores_[place.core];
  core.place = place;
  if (!core.lines.empty()) core.lines.clear();
  core.newest_line = nullptr;
  core.small_stores.clear();
  core.last_copy = {};
}

void GmCheck::add(const Step& step, const isa::Access& access, const Mends& mends) {
  Core& core = cores_[step.place.core];
  const Record& record = step.record;
  GmEvent event{step.place, step.touch(access), step.clock, route_of(record)};
  event.pattern = record.pattern.value_or(0);
  // What a read sees orders what comes after it, and not the read itself.
  if (!access.writes() && event.clock[progress_lane] == record.id) --event.clock[progress_lane];
  log_.add(event, access.bytes);

  if (access.writes() && !record.cached) {
    if (record.pipe == Pipe::mte3) {
      if (core.last_copy.site != record.site) core.before_its_site = core.last_copy.id;
      core.last_copy = event.touch;
    }
    if (models::may_be_flag(access.bytes)) keep_small_store(core, step);
  }
  if (mends.any() && gains_.size() < most_gains) gains_[{step.place.block, record.id}] = mends.of(record.pipe);
  // Lines that one site fills tend to form one run.
  if (record.cached && core.newest_line != nullptr) std::exchange(core.newest_line, nullptr)->site = record.site;
}

void GmCheck::keep_small_store(Core& core, const Step& step) {
  if (core.small_stores.size() == most_small_stores) core.small_stores.pop();
  SmallStore& store = core.small_stores.push() = {step.record.id, step.clock};
  // A flag that is seen has arrived. But copies overtake each other, so it cannot vouch for other data in flight.
  InstructionId& copies_ended = store.clock[isa::index_of(Pipe::mte3)];
  if (step.record.pipe == Pipe::mte3 && copies_ended >= core.before_its_site) copies_ended = step.record.id;
}

void GmCheck::fill_line(uint32_t core, uint64_t address, const Clock& scalar) {
  cores_[core].newest_line = &(cores_[core].lines[address] = {scalar});
}

GmRun GmCheck::stay_of(const Core& core, uint64_t address, const CachedLine& line, InstructionId progress) {
  const Touch touch{.id = progress + 1, .start = address, .site = line.site};
  return {{core.place, touch, line.filled, GmRoute::line, false, line.brought_flag}, isa::cache_line_bytes};
}

void GmCheck::evict_line(uint32_t core_index, const Record& record, const Clock& scalar) {
  Core& core = cores_[core_index];
  const auto line = core.lines.find(record.key);
  if (line == core.lines.end()) return;
  GmRun stay = stay_of(core, record.key, line->second, scalar[progress_lane]);
  stay.first.dirty = record.written_back;
  log_.add(stay.first, stay.bytes(0));
  core.newest_line = nullptr;
  core.lines.erase(line);
}

void GmCheck::handshake(uint32_t core_index, const Record& record, const Clock& scalar) {
  using Kind = models::HandshakeEvent::Kind;
  Core& core = cores_[core_index];
  const uint32_t block = core.place.block;
  if (record.step == Kind::polls) return log_.mark_polling(record.site);
  if (record.step == Kind::seen) {
    if (!blocks_.observe(block, record.key, std::max(record.subject, scalar[progress_lane]))) return;
    const auto line = core.lines.find(record.key - record.key % isa::cache_line_bytes);
    if (line == core.lines.end() || line->second.filled[progress_lane] + 1 != record.subject) return;
    line->second.filled[progress_lane] = record.subject;
    line->second.brought_flag = true;
    return;
  }
  // Scalar's own stores move before they are announced.
  Clock clock = scalar;
  if (record.step == Kind::stored && record.subject > scalar[progress_lane]) clock[progress_lane] = record.subject;
  for (size_t index = core.small_stores.size(); index-- > 0 && core.small_stores[index].id >= record.subject;) {
    if (core.small_stores[index].id == record.subject) clock = core.small_stores[index].clock;
  }
  blocks_.publish(block, record.key, clock, record.step == Kind::added);
}

void GmCheck::collect(const Hazard& hazard) {
  const bool is_new_kind = kinds_found_.emplace(hazard.code, hazard.at.touch.site, hazard.other.touch.site).second;
  if (found_.size() >= most_found && !is_new_kind) return;
  auto& hazards = found_[{hazard.at.place.block, hazard.at.touch.id}];
  const auto alike = [&](const Hazard& known) {
    return known.code == hazard.code && known.other.touch.site == hazard.other.touch.site;
  };
  const auto known = std::ranges::find_if(hazards, alike);
  if (known == hazards.end()) {
    hazards.push_back(hazard);
  } else if (hazard.is_race_within_block() && hazard.other.touch.id > known->other.touch.id) {
    *known = hazard;
  }
}

size_t GmCheck::compare(std::span<const GmRun> open_stays) {
  const std::function<void(const Hazard&)> report = [this](const Hazard& hazard) { collect(hazard); };
  size_t pieces = 0;
  log_.visit_clusters(open_stays, [&](GmCluster cluster) {
    for (const GmRun* run : cluster) pieces += size_t{run->count} * run->pieces;
    find_gm_races(cluster, blocks_, report);
    find_cache_hazards(cluster, blocks_, report);
  });
  return pieces;
}

void GmCheck::compare_and_thin_out(const std::function<InstructionId(uint32_t core)>& progress) {
  std::vector<GmRun> open_stays;
  for (const Core& core : cores_) {
    for (const auto& [address, line] : core.lines)
      open_stays.push_back(stay_of(core, address, line, progress(core.place.core)));
  }
  const size_t pieces = compare(open_stays);
  log_.thin_out();

  size_t accesses_kept = 0;
  const auto need = [&](const GmRun& run) {
    blocks_.need(run.first.place.block, run.first.clock[progress_lane], run.event(run.count - 1).clock[progress_lane]);
    accesses_kept += size_t{run.count} * run.pieces;
  };
  log_.for_each_run(need);
  std::ranges::for_each(open_stays, need);
  blocks_.thin_out();
  // What stays is compared again next time, which must not come too soon.
  heavy_ = std::max(least_heavy, 2 * (log_.weight() + blocks_.weight()) + std::min(pieces, accesses_kept) / 4);
}

void GmCheck::finish(const HazardSink& sink) {
  compare({});
  std::map<std::pair<uint32_t, Pipe>, Gains> gains_by_pipe;
  for (auto& [instruction, hazards] : found_) {
    // A loop may have been compared before it turned out to poll.
    std::erase_if(hazards,
                  [&](const Hazard& one) { return log_.is_polling(one.at.touch) || log_.is_polling(one.other.touch); });
    if (hazards.empty()) continue;
    Gains& gains = gains_by_pipe[{instruction.first, hazards.front().at.touch.pipe}];
    const auto from_ub = gains_.find(instruction);
    if (from_ub != gains_.end()) gains.join(from_ub->second);
    const bool unrecorded = from_ub == gains_.end() && gains_.size() == most_gains;
    if (unrecorded) gains.fill({instruction.second, std::ranges::max(gains_.begin()->second, {}, &Gain::ended).race});
    gains.judge(hazards);
    sink(hazards);
  }

  for (Core& core : cores_) {
    if (!core.lines.empty()) core.lines.clear();
  }
  log_.clear();
  heavy_ = least_heavy;
  found_.clear();
  kinds_found_.clear();
  gains_.clear();
}

}  // namespace aivsim::checker
