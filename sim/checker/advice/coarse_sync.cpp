// coarse-sync: takes out every hand-written PIPE_ALL, and gives each the flags that the races then ask for.
#include <fmt/format.h>

#include <map>
#include <set>

#include "sim/checker/advice/line_groups.h"
#include "sim/checker/advice/sync_edit.h"

namespace aivsim::checker {
namespace {

/// From one pipe to another, or a barrier if they are the same.
using Order = std::pair<Pipe, Pipe>;

class BarrierNarrowing {
 public:
  struct Line {
    Occurrence first;
    Cycle stalled = 0;
    std::vector<Order> orders;
  };

  BarrierNarrowing(const Script& script, const models::ChipParameters& chip);

  const std::map<SiteId, Line>& lines() const { return lines_; }
  /// Adds orders until the barriers' absence lets nothing race. False if that cannot be done.
  bool complete(const Script& script);
  /// Drops those that later ones have made needless.
  void thin_out(const Script& script);
  Script applied_to(const Script& script);
  /// With an id that the kernel does not use for these pipes.
  std::optional<isa::Flag> flag_for(Order order) const;

 private:
  Line* line_at(const Action& action);
  /// The last one between the two, if the script has any there.
  Line* line_within(const Script& script, const Race& race);
  std::optional<Race> open_race(const Script& script);

  const models::ChipParameters& chip_;
  LineGroups groups_;
  std::map<SiteId, Line> lines_;
  std::vector<bool> used_flags_ = std::vector<bool>(isa::flag_count);
  std::set<SiteId> guards_;
};

BarrierNarrowing::BarrierNarrowing(const Script& script, const models::ChipParameters& chip) : chip_(chip) {
  // One that no work follows closes the kernel, and one before a signal orders work with other cores.
  std::set<SiteId> followed, before_signal;
  for (const BlockScript& block : script.blocks) {
    std::vector<SiteId> since_work;
    for (const Action& action : block.actions) {
      if (action.is_sync() && action.instruction.is_flag()) used_flags_[action.instruction.flag] = true;
      if (action.is(isa::Form::signal_cores)) before_signal.insert(since_work.begin(), since_work.end());
      if (action.is_work()) {
        followed.insert(since_work.begin(), since_work.end());
        since_work.clear();
      }
      if (!action.is_pipe_all() || action.instruction.origin != isa::Origin::user) continue;
      since_work.push_back(groups_.root(action.instruction.site));
      lines_.try_emplace(since_work.back(), Line{occurrence_of(block, action)}).first->second.stalled += action.cycles;
    }
  }
  std::erase_if(lines_,
                [&](auto& line) { return !followed.contains(line.first) || before_signal.contains(line.first); });
  for (const SiteId guard : register_guards(script)) {
    const auto line = lines_.find(groups_.root(guard));
    if (line != lines_.end() && guards_.insert(line->first).second)
      line->second.orders = {{Pipe::vector, Pipe::scalar}};
  }
}

BarrierNarrowing::Line* BarrierNarrowing::line_at(const Action& action) {
  if (!action.is_pipe_all() || action.instruction.origin != isa::Origin::user) return nullptr;
  const auto line = lines_.find(groups_.root(action.instruction.site));
  return line != lines_.end() ? &line->second : nullptr;
}

std::optional<isa::Flag> BarrierNarrowing::flag_for(Order order) const {
  // Queues take their ids from 0 up, and the system keeps 6 and 7.
  for (uint8_t id = 6; id-- > 0;) {
    if (const isa::Flag flag{order.first, order.second, id}; !used_flags_[flag.index()]) return flag;
  }
  return std::nullopt;
}

Script BarrierNarrowing::applied_to(const Script& script) {
  Script edited = script.copy();
  for (BlockScript& block : edited.blocks) {
    for (Action action : std::exchange(block.actions, {})) {
      const Line* line = line_at(action);
      if (line != nullptr) remove_sync(action, chip_);
      block.actions.push_back(action);
      if (line == nullptr) continue;
      const auto add = [&](isa::Form form, Pipe pipe, uint32_t flag) {
        const isa::InstructionHead head{
            .id = action.instruction.id, .site = action.instruction.site, .form = form, .pipe = pipe, .flag = flag};
        block.actions.push_back({{head}, chip_.scalar.call});
      };
      for (const Order& order : line->orders) {
        if (order.first == order.second) {
          add(isa::Form::barrier, order.first, 0);
        } else if (const std::optional<isa::Flag> flag = flag_for(order)) {
          add(isa::Form::set_flag, order.first, flag->index());
          add(isa::Form::wait_flag, order.second, flag->index());
        }
      }
    }
  }
  return edited;
}

BarrierNarrowing::Line* BarrierNarrowing::line_within(const Script& script, const Race& race) {
  const std::vector<Action>& actions = script.blocks[race.block].actions;
  // Actions that are no instructions have no id, so the search is for the instruction at or before each.
  const auto later = std::partition_point(actions.begin(), actions.end(), [&](const Action& action) {
    const Action* numbered = &action;
    while (numbered != actions.data() && numbered->instruction.id == isa::no_instruction) --numbered;
    return numbered->instruction.id <= race.later.id;
  });
  for (auto action = std::make_reverse_iterator(later); action != actions.rend(); ++action) {
    if (action->instruction.id == race.earlier.id) break;
    if (Line* line = line_at(*action)) return line;
  }
  return nullptr;
}

std::optional<Race> BarrierNarrowing::open_race(const Script& script) {
  return first_race(applied_to(script), [&](const Race& race) { return line_within(script, race) != nullptr; });
}

bool BarrierNarrowing::complete(const Script& script) {
  while (const std::optional<Race> race = open_race(script)) {
    std::vector<Order>& orders = line_within(script, *race)->orders;
    const Order order{race->earlier.pipe, race->later.pipe};
    if (std::ranges::find(orders, order) != orders.end() || !flag_for(order)) return false;
    orders.push_back(order);
  }
  return true;
}

void BarrierNarrowing::thin_out(const Script& script) {
  for (auto& [site, line] : lines_) {
    const size_t kept = guards_.contains(site) ? 1 : 0;
    for (size_t index = line.orders.size(); index-- > kept;) {
      const std::vector<Order> before = line.orders;
      line.orders.erase(line.orders.begin() + static_cast<ptrdiff_t>(index));
      if (open_race(script)) line.orders = before;
    }
  }
}

std::string orders_phrase(const std::vector<Order>& orders) {
  std::vector<std::string> names;
  names.reserve(orders.size());
  for (const auto& [from, to] : orders) {
    names.push_back(from == to ? fmt::format("PIPE_{}", isa::name_of(from)) : isa::event_name(from, to));
  }
  return names.empty() ? "nothing" : joined_with_and(names);
}

void advise_on_coarse_syncs(Trials& trials) {
  if (!trials.may_change_syncs()) return;
  const Script& script = trials.script();
  BarrierNarrowing narrowing(script, trials.chip());
  if (narrowing.lines().empty()) return;
  const Script sample = script.sample();
  if (!narrowing.complete(sample)) return;
  narrowing.thin_out(sample);
  if (!narrowing.complete(script)) return;

  std::vector<BarrierNarrowing::Line> lines;
  for (const auto& [site, line] : narrowing.lines()) lines.push_back(line);
  const auto main =
      *std::ranges::max_element(lines, {}, [](auto& line) { return std::pair(!line.orders.empty(), line.stalled); });
  // Barriers that need nothing in their place are needless-sync's.
  if (main.orders.empty()) return;
  const Script edited = narrowing.applied_to(script);
  if (!trials.is_safe(edited)) return;
  Finding* finding = offer_sync_edit(trials, isa::Code::coarse_sync, main.first, edited);
  if (finding == nullptr) return;

  const SourceLine here = finding->at.source;
  finding->message = "PIPE_ALL makes all pipes and Scalar take turns, where flags would order what has to be";
  finding->at.label = orders_phrase(main.orders) + " would do";
  std::ranges::sort(lines, {}, [](auto& line) { return line_of(line.first.site); });
  std::vector<std::string> others;
  for (const BarrierNarrowing::Line& line : lines) {
    const SourceLine source = line_of(line.first.site);
    if (source == here) continue;
    finding->related.push_back({source, line.orders.empty() ? "can go" : orders_phrase(line.orders) + " would do"});
    others.push_back(fmt::format("{} by {}", line_phrase(source, here), orders_phrase(line.orders)));
  }
  finding->notes.emplace_back("this holds for this run's shapes and branches");
  finding->help.insert(0, others.empty() ? "replace the barrier with the lines below"
                                         : fmt::format("replace this barrier with the lines below, and likewise {}",
                                                       fmt::join(others, "; ")));
  for (const Order& order : main.orders) {
    if (order.first == order.second) {
      finding->suggested_lines.push_back(
          fmt::format("{}PipeBarrier<PIPE_{}>();", namespace_prefix(here), isa::name_of(order.first)));
    } else if (const std::optional<isa::Flag> flag = narrowing.flag_for(order)) {
      for (const char* api : {"SetFlag", "WaitFlag"}) finding->suggested_lines.push_back(flag_call(api, *flag, here));
    }
  }
}

const Advice coarse_sync_advice(advise_on_coarse_syncs);

}  // namespace
}  // namespace aivsim::checker
