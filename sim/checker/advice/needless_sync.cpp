// needless-sync: leaves out each hand-written sync in turn, and asks the race detector whether anything races then.
#include <fmt/core.h>

#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>
#include "sim/checker/advice/sync_trace.h"
#include "sim/checker/check.h"

namespace aivsim::checker {
namespace {

using Kind = Record::Kind;

bool is_sync_record(const Record& record) { return record.id != isa::no_instruction && record.kind != Kind::work; }

bool is_hand_written(const Record& record) {
  return record.origin == isa::Origin::user || std::string_view(isa::site_of(record.site).api) == "SyncAll";
}

/// The compare mask is a register. UB's last byte stands in for it, which at worst keeps a sync that could go.
std::optional<isa::Access> mask_register_access(const isa::VectorInstruction& instruction) {
  const std::string_view name = isa::name_of(instruction);
  const bool writes = name == "set_cmpmask" || (name.starts_with("vcmp") && !name.starts_with("vcmpv"));
  if (!writes && name != "get_cmpmask" && name != "vsel") return std::nullopt;
  return isa::Access{isa::Footprint::of(isa::ub_capacity - 1, 1), isa::Space::ub,
                     writes ? isa::AccessKind::write : isa::AccessKind::read};
}

bool leaves_result_for_scalar(const isa::VectorInstruction& instruction) {
  using enum isa::CostClass;
  const isa::CostClass kind = isa::cost_class_of(instruction);
  return kind == repeat_sum || kind == repeat_extreme || kind == gather_mask || kind == sort;
}

/// Sites, joined where they share a line or pair with each other.
class SiteGroups {
 public:
  void add(const SyncTrace::Entry& entry) {
    const Record& record = entry.record;
    if (parents_.try_emplace(record.site, record.site).second) {
      join(record.site, by_line_.try_emplace(line_of(record.site), record.site).first->second);
    }
    if (record.kind == Kind::set || record.kind == Kind::wait) pair_flag(entry);
    if (record.kind == Kind::signal_cores || record.kind == Kind::wait_cores) pair_cores(entry);
  }

  SiteId root(SiteId site) const {
    while (parents_.at(site) != site) site = parents_.at(site);
    return site;
  }

 private:
  struct Unpaired {
    Kind kind = Kind::set;
    std::deque<SiteId> sites;
  };

  void join(SiteId a, SiteId b) { parents_[root(a)] = root(b); }

  void pair_flag(const SyncTrace::Entry& entry) {
    Unpaired& open = flags_[{entry.core, entry.record.flag}];
    if (open.sites.empty() || open.kind == entry.record.kind) {
      open.kind = entry.record.kind;
      open.sites.push_back(entry.record.site);
    } else {
      join(entry.record.site, open.sites.front());
      open.sites.pop_front();
    }
  }

  void pair_cores(const SyncTrace::Entry& entry) {
    const Record& record = entry.record;
    const uint64_t round = rounds_[{entry.core, record.kind, record.key}]++;
    join(record.site, meetings_.try_emplace({record.key, round}, record.site).first->second);
  }

  std::map<SiteId, SiteId> parents_;
  std::map<SourceLine, SiteId> by_line_;
  std::map<std::pair<uint32_t, uint8_t>, Unpaired> flags_;
  std::map<std::tuple<uint32_t, Kind, uint64_t>, uint64_t> rounds_;
  std::map<std::pair<uint64_t, uint64_t>, SiteId> meetings_;
};

class NeedlessSyncAdvice final : public Check {
 public:
  using Check::Check;

  void on_launch_begin(const models::LaunchInfo&) override;
  void on_block_begin(Place place, models::Cycle) override;
  void on_issue(Place place, const isa::Instruction& instruction) override;
  void on_cache(Place place, models::CacheEvent event) override { trace_.add(place.core, record_of(event)); }
  void on_handshake(Place place, const models::HandshakeEvent& event) override {
    trace_.add(place.core, record_of(event));
  }
  void on_resolve(Place place, const isa::Instruction& instruction) override;
  void on_stall(Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_launch_end(const models::LaunchResult& result) override;

 private:
  /// Lines whose sets and waits pair with each other, and so can only go together.
  struct Group {
    std::set<SiteId> sites;
    Occurrence first;
    models::Cycle stalled = 0;
  };

  std::vector<Group> candidates() const;
  void report(const Group& group, bool alone);

  SyncTrace trace_;
  /// By site, then by core.
  std::map<SiteId, std::array<models::Cycle, models::max_cores>> stalled_;
  /// Sites that may order what no footprint shows.
  std::set<SiteId> guarding_registers_;
  std::array<bool, models::max_cores> has_result_{};
};

void NeedlessSyncAdvice::on_launch_begin(const models::LaunchInfo&) {
  trace_.clear();
  stalled_.clear();
  guarding_registers_.clear();
}

void NeedlessSyncAdvice::on_block_begin(Place place, models::Cycle) {
  trace_.add(place.core, {.kind = Kind::begin_block, .key = place.block});
  has_result_[place.core] = false;
}

void NeedlessSyncAdvice::on_issue(Place place, const isa::Instruction& instruction) {
  trace_.add(place.core, record_of(instruction), racing_accesses(instruction));
  if (const auto* vector = instruction.as<isa::VectorInstruction>()) {
    if (const auto access = mask_register_access(*vector)) trace_.add_access(*access);
    has_result_[place.core] = leaves_result_for_scalar(*vector);
  } else if (instruction.is_sync() && instruction.pipe == Pipe::scalar && instruction.origin == isa::Origin::user &&
             std::exchange(has_result_[place.core], false)) {
    guarding_registers_.insert(instruction.site);
  }
}

void NeedlessSyncAdvice::on_resolve(Place place, const isa::Instruction& instruction) {
  trace_.resolve(place.core, instruction.id, instruction.accesses);
}

void NeedlessSyncAdvice::on_stall(Place place, const isa::Instruction& instruction, const models::Stall& stall) {
  if (instruction.is_sync() && stall.cause != models::StallCause::queue_full) {
    stalled_[instruction.site][place.core] += stall.to - stall.from;
  }
}

/// The most costly first.
std::vector<NeedlessSyncAdvice::Group> NeedlessSyncAdvice::candidates() const {
  SiteGroups joined;
  std::map<SiteId, Occurrence> hand_written;
  std::set<SiteId> kept = guarding_registers_;
  // The barrier that closes a kernel orders it with the next one, so only a sync that work follows is in question.
  std::set<SiteId> followed;
  std::array<std::vector<SiteId>, models::max_cores> since_work;
  std::array<uint32_t, models::max_cores> blocks{};
  for (const SyncTrace::Entry& entry : trace_.entries()) {
    const Record& record = entry.record;
    if (record.kind == Kind::begin_block) blocks[entry.core] = record.key;
    if (record.kind == Kind::work) followed.insert(since_work[entry.core].begin(), since_work[entry.core].end());
    if (record.kind == Kind::work || record.kind == Kind::begin_block) since_work[entry.core].clear();
    if (!is_sync_record(record) || record.origin == isa::Origin::auto_sync) continue;
    joined.add(entry);
    if (!is_hand_written(record)) {
      kept.insert(record.site);
      continue;
    }
    hand_written.try_emplace(record.site,
                             Occurrence{{entry.core, blocks[entry.core]}, record.site, record.pipe, record.id});
    if (record.kind == Kind::barrier && record.pipe == Pipe::scalar) since_work[entry.core].push_back(record.site);
    if (record.kind != Kind::barrier || record.pipe != Pipe::scalar) followed.insert(record.site);
  }

  std::map<SiteId, Group> groups;
  for (const auto& [site, first] : hand_written) {
    Group& group = groups.try_emplace(joined.root(site), Group{.first = first}).first->second;
    group.sites.insert(site);
    if (const auto found = stalled_.find(site); found != stalled_.end())
      group.stalled += std::ranges::max(found->second);
  }
  for (const SiteId site : kept) groups.erase(joined.root(site));
  std::vector<Group> sorted;
  for (auto& [root, group] : groups) {
    if (std::ranges::any_of(group.sites, [&](SiteId site) { return followed.contains(site); }))
      sorted.push_back(std::move(group));
  }
  std::ranges::stable_sort(sorted, std::greater(), &Group::stalled);
  return sorted;
}

void NeedlessSyncAdvice::on_launch_end(const models::LaunchResult& result) {
  if (!result.completed || !trace_.is_whole()) return;
  const std::vector<Group> groups = candidates();
  if (groups.empty()) return;

  std::set<SiteId> removed;
  const auto with_auto_sync = [&](const Record& record) {
    return !is_sync_record(record) || !removed.contains(record.site);
  };
  const auto without = [&](const Record& record) {
    return record.origin != isa::Origin::auto_sync && with_auto_sync(record);
  };
  const size_t hazards = trace_.count_hazards(with_auto_sync);
  const size_t left_to_auto_sync = trace_.count_hazards(without);

  // Each trial also leaves out those found so far, so that all can go together.
  std::vector<const Group*> needless;
  for (const Group& group : groups) {
    removed.insert(group.sites.begin(), group.sites.end());
    if (trace_.count_hazards(without, left_to_auto_sync) <= left_to_auto_sync &&
        trace_.count_hazards(with_auto_sync, hazards) <= hazards) {
      needless.push_back(&group);
    } else {
      for (const SiteId site : group.sites) removed.erase(site);
    }
  }
  for (const Group* group : needless) report(*group, needless.size() == 1);
}

void NeedlessSyncAdvice::report(const Group& group, bool alone) {
  context_.log.add(isa::Code::needless_sync, group.first, [&](Finding& finding) {
    finding.message = "this sync orders nothing that the others do not";
    finding.at.label = "nothing races without it";
    std::set<SourceLine> lines;
    for (const SiteId site : group.sites) lines.insert(line_of(site));
    lines.erase(finding.at.source);
    for (const SourceLine& line : lines) finding.related.push_back({line, "pairs with it"});
    finding.notes.emplace_back(
        "this holds for this run's shapes and branches; accesses through raw pointers are not seen");
    if (!alone) finding.notes.emplace_back("all the syncs that this launch reports as needless can go together");
    finding.help = lines.empty() ? "remove it" : "remove it, with the lines that pair with it";
    finding.cycles_at_stake = group.stalled;
  });
}

const Registration<NeedlessSyncAdvice> needless_sync_registration(Runs::with_advise);

}  // namespace
}  // namespace aivsim::checker
