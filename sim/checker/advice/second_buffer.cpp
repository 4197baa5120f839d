#include "sim/checker/advice/second_buffer.h"

#include <fmt/format.h>

#include <map>

namespace aivsim::checker {
namespace {

using isa::BufferChange;

/// Follows a buffer that has no queue. A new tile begins with the first write after a copy out of it, or with the first
/// copy into it after other work.
class TileCounter {
 public:
  /// Returns whether the action begins a tile.
  bool touch(Pipe pipe, bool reads) {
    const bool begins = last_ && *last_ != pipe && (pipe == Pipe::mte2 || *last_ == Pipe::mte3);
    last_ = pipe;
    if (begins) ++tiles_;
    if (begins && reads) carries_values_ = true;
    return begins;
  }
  bool can_alternate() const { return tiles_ > 2 && !carries_values_; }

 private:
  std::optional<Pipe> last_;
  uint64_t tiles_ = 1;
  bool carries_values_ = false;
};

/// Calls `visit(buffer, reads)` for each access to a buffer, the reads first.
template <typename Visit>
void for_each_buffer(const Action& action, const Visit& visit) {
  if (!action.is_work()) return;
  for (const bool reads : {true, false}) {
    for (const isa::Access& access : action.instruction.accesses) {
      if (access.buffer != isa::no_buffer && access.writes() != reads) visit(access.buffer, reads);
    }
  }
}

/// Against the flow of data, so it tells that a buffer is free again.
bool frees_a_buffer(isa::Flag flag) {
  return flag.from != Pipe::scalar && flag.to != Pipe::scalar && isa::index_of(flag.from) > isa::index_of(flag.to);
}

/// Each wait then takes the set of the round before.
void let_hand_written_flags_lag(BlockScript& block) {
  std::set<uint32_t> lagging;
  for (Action& action : block.actions) {
    if (action.is(isa::Form::wait_flag) && action.instruction.origin == isa::Origin::user &&
        frees_a_buffer(action.flag()) && lagging.insert(action.instruction.flag).second) {
      action.kind = Action::Kind::nothing;
    }
  }
}

/// AllocTensor then waits for the FreeTensor before the last, and the queue's end for both.
void let_queue_lag(BlockScript& block, isa::BufferId buffer) {
  const auto waits = separate_flags(block, BufferChange::freed, {buffer});
  if (!waits || waits->size() < 2) return;
  Action first = block.actions[waits->front()];
  first.lead = 0;
  block.actions[waits->front()].kind = Action::Kind::nothing;
  block.actions.insert(block.actions.begin() + static_cast<ptrdiff_t>(waits->back()), first);
}

void double_in_block(Script& script, BlockScript& block, const std::vector<SingleBuffer>& chosen) {
  struct Pair {
    isa::Buffer buffer;
    bool is_queued;
    /// A queue turns to its first buffer with its first AllocTensor.
    bool in_second = is_queued;
    TileCounter tiles;
  };
  std::map<isa::BufferId, Pair> pairs;
  for (const isa::Buffer& buffer : block.buffers) {
    const auto single = std::ranges::find(chosen, buffer.site, [](auto& each) { return each.buffer.site; });
    if (single != chosen.end() && buffer.slots == 1) pairs.insert({buffer.id, {buffer, single->is_queued}});
  }
  const std::function shift = [&](uint32_t address) {
    uint32_t bytes = 0;
    for (const auto& [id, pair] : pairs) {
      if (address >= pair.buffer.address + (pair.in_second ? 0 : pair.buffer.bytes)) bytes += pair.buffer.bytes;
    }
    return bytes;
  };
  for (Action& action : block.actions) {
    if (const auto pair = pairs.find(action.buffer); pair != pairs.end() && pair->second.is_queued) {
      pair->second.in_second ^= action.is(BufferChange::allocated);
    }
    for_each_buffer(action, [&](isa::BufferId id, bool reads) {
      const auto pair = pairs.find(id);
      if (pair == pairs.end() || pair->second.is_queued) return;
      pair->second.in_second ^= pair->second.tiles.touch(action.instruction.pipe, reads);
    });
    script.move_in_ub(action, shift);
  }
  for (const auto& [id, pair] : pairs) {
    if (pair.is_queued) let_queue_lag(block, id);
  }
  if (!std::ranges::all_of(chosen, &SingleBuffer::is_queued)) let_hand_written_flags_lag(block);
}

std::string names_of(const std::vector<SingleBuffer>& buffers, bool queued) {
  std::vector<std::string> names;
  for (const SingleBuffer& single : buffers) {
    if (single.is_queued == queued) names.push_back("`" + buffer_name(single.buffer) + "`");
  }
  return joined_with_and(names);
}

}  // namespace

std::optional<std::vector<size_t>> separate_flags(BlockScript& block, BufferChange call,
                                                  const std::set<isa::BufferId>& buffers) {
  const std::vector<size_t> partners = block.flag_partners();
  const std::vector<bool> used = block.used_flags();
  std::vector<size_t> waits;
  for (size_t index = 0; index + 1 < block.actions.size(); ++index) {
    Action& set = block.actions[index];
    const Action& change = block.actions[index + 1];
    if (!change.is(call) || !buffers.contains(change.buffer)) continue;
    if (!set.is(isa::Form::set_flag) || set.instruction.site != change.instruction.site) continue;
    isa::Flag own{set.flag().from, set.flag().to, isa::first_stand_in_id};
    while (used[own.index()]) {
      if (++own.id == isa::modelled_event_ids) return std::nullopt;
    }
    set.instruction.flag = own.index();
    if (partners[index] == BlockScript::none) continue;
    block.actions[partners[index]].instruction.flag = own.index();
    waits.push_back(partners[index]);
  }
  std::ranges::sort(waits);
  return waits;
}

std::vector<SingleBuffer> single_buffers(const Script& script) {
  struct Use {
    uint64_t allocations = 0;
    TileCounter tiles;
    const Action* copy = nullptr;
  };
  const BlockScript& block = script.longest();
  std::vector<Use> uses(block.buffers.size());
  for (const Action& action : block.actions) {
    if (action.is(BufferChange::allocated)) ++uses[action.buffer].allocations;
    for_each_buffer(action, [&](isa::BufferId id, bool reads) {
      uses[id].tiles.touch(action.instruction.pipe, reads);
      const auto* copy = action.as<isa::Dma>();
      if (copy != nullptr && !copy->polling && uses[id].copy == nullptr) uses[id].copy = &action;
    });
  }
  std::vector<SingleBuffer> singles;
  std::set<SiteId> sites;
  for (const isa::Buffer& buffer : block.buffers) {
    const Use& use = uses[buffer.id];
    const bool is_queued = use.allocations > 1;
    if (use.copy == nullptr || buffer.slots != 1 || buffer.kind == isa::BufferKind::scratch) continue;
    if ((is_queued || use.tiles.can_alternate()) && sites.insert(buffer.site).second) {
      singles.push_back({buffer, is_queued, occurrence_of(block, *use.copy)});
    }
  }
  return singles;
}

Script with_second_buffers(const Script& script, const std::vector<SingleBuffer>& buffers) {
  Script edited = script.copy();
  if (buffers.empty()) return edited;
  for (BlockScript& block : edited.blocks) double_in_block(edited, block, buffers);
  return edited;
}

SecondBuffers best_second_buffers(Trials& trials, const Script& script) {
  constexpr double negligible_share = 0.005;
  SecondBuffers best{single_buffers(script)};
  if (best.buffers.empty()) return {};
  const Script sample = script.sample();
  const RaceCounts races = RaceCounts::of(sample);
  if (!races.allow(with_second_buffers(sample, best.buffers))) {
    std::erase_if(best.buffers, [&](const SingleBuffer& single) {
      return !single.is_queued || !races.allow(with_second_buffers(sample, {single}));
    });
    if (best.buffers.empty()) return {};
  }
  best.saving = trials.saving_of(with_second_buffers(script, best.buffers));
  if (!Trials::is_worth(best.saving)) return {};

  const auto without = [&](size_t index) {
    SecondBuffers fewer = best;
    fewer.buffers.erase(fewer.buffers.begin() + static_cast<ptrdiff_t>(index));
    const bool is_safe = races.allow(with_second_buffers(sample, fewer.buffers));
    fewer.saving = is_safe ? trials.saving_of(with_second_buffers(script, fewer.buffers)) : Saving{};
    return fewer;
  };
  const double all = Trials::share_of(best.saving);
  for (size_t index = best.buffers.size(); index-- > 0 && best.buffers.size() > 1;) {
    const SecondBuffers fewer = without(index);
    // Half of the gain with the tiles as they are is better than a bound that needs smaller ones.
    const bool makes_room = missing_ub(script, best.buffers) != 0 && missing_ub(script, fewer.buffers) == 0;
    const double wanted = std::max(makes_room ? all / 2 : all - negligible_share, Trials::least_share);
    if (Trials::share_of(fewer.saving) >= wanted) best = fewer;
  }
  if (!RaceCounts::of(script).allow(with_second_buffers(script, best.buffers))) return {};
  best.saving.is_bound = missing_ub(script, best.buffers) != 0;
  return best;
}

uint32_t missing_ub(const Script& script, const std::vector<SingleBuffer>& buffers) {
  uint32_t needed = script.longest().ub_bytes();
  for (const SingleBuffer& single : buffers) needed += single.buffer.bytes;
  return needed - std::min(needed, isa::ub_capacity);
}

std::string second_buffers_help(const Script& script, const std::vector<SingleBuffer>& buffers) {
  std::vector<std::string> steps;
  if (const std::string queues = names_of(buffers, true); !queues.empty()) {
    steps.push_back(fmt::format("give {} 2 buffers in InitBuffer", queues));
  }
  if (const std::string others = names_of(buffers, false); !others.empty()) {
    steps.push_back(
        fmt::format("alternate between two copies of {}, each with its own event ids, so that a tile waits "
                    "only for the one before the last",
                    others));
  }
  if (const uint32_t missing = missing_ub(script, buffers)) {
    steps.push_back(fmt::format("that takes {} bytes more than UB has, so make the tiles smaller", missing));
  }
  return fmt::format("{}", fmt::join(steps, "; "));
}

void mark_single_buffers(const std::vector<SingleBuffer>& buffers, Finding& finding) {
  for (const SingleBuffer& single : buffers) {
    const SourceLine source = line_of(single.buffer.site);
    const bool is_shown = std::ranges::find(finding.related, source, &RelatedLine::source) != finding.related.end();
    if (!is_shown && source != finding.at.source) finding.related.push_back({source, "a single buffer"});
  }
}

}  // namespace aivsim::checker
