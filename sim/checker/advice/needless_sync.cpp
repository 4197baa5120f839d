// needless-sync: leaves out each hand-written sync in turn, and asks the race detector whether anything races then.
#include <fmt/core.h>

#include <map>
#include <set>
#include <tuple>

#include "sim/checker/advice/line_groups.h"
#include "sim/checker/advice/sync_edit.h"

namespace aivsim::checker {
namespace {

/// Lines whose sets and waits pair with each other, and so can only go together.
struct SyncGroup {
  std::set<SiteId> sites;
  Occurrence first;
  Cycle cost = 0;
  bool is_hand_written = true;
  bool joins_cores = false;
  /// The barrier that closes a kernel orders it with the next one.
  bool only_closes = true;
};

bool is_own_sync(const Action& action) {
  return action.is_sync() && action.instruction.origin != isa::Origin::auto_sync;
}

bool is_hand_written(const isa::Instruction& sync) {
  return sync.origin == isa::Origin::user || std::string_view(isa::site_of(sync.site).api) == "SyncAll";
}

const isa::Channel* channel_of(const Action& action) {
  if (const auto* signal = action.as<isa::SignalCores>()) return &signal->channel;
  const auto* wait = action.as<isa::WaitCores>();
  return wait != nullptr ? &wait->channel : nullptr;
}

LineGroups paired_lines(const Script& script) {
  LineGroups lines;
  std::map<std::pair<uint64_t, uint64_t>, SiteId> meetings;
  for (const BlockScript& block : script.blocks) {
    const std::vector<size_t> partners = block.flag_partners();
    std::map<std::pair<isa::Form, uint64_t>, uint64_t> rounds;
    for (size_t index = 0; index < block.actions.size(); ++index) {
      const Action& action = block.actions[index];
      if (!is_own_sync(action)) continue;
      const SiteId site = action.instruction.site;
      if (partners[index] != BlockScript::none) lines.join(site, block.actions[partners[index]].instruction.site);
      if (const isa::Channel* channel = channel_of(action)) {
        const uint64_t round = rounds[{action.instruction.form, channel->key}]++;
        lines.join(site, meetings.try_emplace({channel->key, round}, site).first->second);
      }
    }
  }
  return lines;
}

/// The most costly first.
std::vector<SyncGroup> removable_syncs(const Script& script) {
  LineGroups lines = paired_lines(script);
  std::map<SiteId, SyncGroup> groups;
  for (const BlockScript& block : script.blocks) {
    std::vector<SyncGroup*> since_work;
    for (const Action& action : block.actions) {
      if (action.is_work()) {
        for (SyncGroup* group : std::exchange(since_work, {})) group->only_closes = false;
      }
      if (!is_own_sync(action)) continue;
      const SiteId site = action.instruction.site;
      SyncGroup& group = groups[lines.root(site)];
      if (group.sites.empty()) group.first = occurrence_of(block, action);
      group.sites.insert(site);
      group.cost += action.cycles + 1;
      group.is_hand_written &= is_hand_written(action.instruction);
      group.joins_cores |= channel_of(action) != nullptr;
      if (action.is_pipe_all()) since_work.push_back(&group);
      group.only_closes &= action.is_pipe_all();
    }
  }
  for (const SiteId guard : register_guards(script)) groups.erase(lines.root(guard));
  std::vector<SyncGroup> removable;
  for (auto& [root, group] : groups) {
    if (group.is_hand_written && !group.only_closes) removable.push_back(std::move(group));
  }
  std::ranges::stable_sort(removable, std::greater(), &SyncGroup::cost);
  return removable;
}

Script without_syncs(const Script& script, const std::vector<SyncGroup>& groups, const models::ChipParameters& chip) {
  std::set<SiteId> sites;
  for (const SyncGroup& group : groups) sites.insert(group.sites.begin(), group.sites.end());
  Script edited = script.copy();
  for (BlockScript& block : edited.blocks) {
    for (Action& action : block.actions) {
      if (is_own_sync(action) && sites.contains(action.instruction.site)) remove_sync(action, chip);
    }
  }
  return edited;
}

/// Each is tried together with those before it, so that all can go at once.
template <typename CanGo>
std::vector<SyncGroup> those_that_can_go(const std::vector<SyncGroup>& groups, const CanGo& can_go) {
  constexpr size_t most_groups = 12;
  std::vector<SyncGroup> chosen;
  for (const SyncGroup& group : groups) {
    chosen.push_back(group);
    if (!can_go(chosen)) chosen.pop_back();
    if (chosen.size() == most_groups) break;
  }
  return chosen;
}

void advise_on_needless_syncs(Trials& trials) {
  if (!trials.may_change_syncs()) return;
  const Script& script = trials.script();
  const Script sample = script.sample();
  const RaceCounts races = RaceCounts::of(sample);
  const auto is_safe = [&](const auto& groups) { return trials.is_safe(without_syncs(script, groups, trials.chip())); };
  std::vector<SyncGroup> needless = those_that_can_go(removable_syncs(script), [&](const auto& groups) {
    return groups.back().joins_cores ? is_safe(groups) : races.allow(without_syncs(sample, groups, trials.chip()));
  });
  if (!needless.empty() && !is_safe(needless)) needless = those_that_can_go(needless, is_safe);
  if (needless.empty()) return;

  const Script edited = without_syncs(script, needless, trials.chip());
  Finding* finding = offer_sync_edit(trials, isa::Code::needless_sync, needless.front().first, edited);
  if (finding == nullptr) return;
  finding->message = "this sync orders nothing that the others do not";
  finding->at.label = "nothing races without it";
  std::set<SourceLine> shown{finding->at.source};
  for (const SyncGroup& group : needless) {
    for (const SiteId site : group.sites) {
      if (!shown.insert(line_of(site)).second) continue;
      finding->related.push_back({line_of(site), &group == needless.data() ? "pairs with it" : "needless too"});
    }
  }
  finding->notes.emplace_back("this holds for this run's shapes and branches");
  std::string lines;
  for (const SourceLine& line : shown) lines += (lines.empty() ? "" : ", ") + line_phrase(line, finding->at.source);
  finding->help.insert(0, shown.size() == 1 ? "remove it" : "remove these syncs together: " + lines);
}

const Advice needless_sync_advice(advise_on_needless_syncs);

}  // namespace
}  // namespace aivsim::checker
