// late-load: issues each queue's load a round ahead, before the work on the tile that has just arrived.
#include <fmt/core.h>

#include <map>
#include <numeric>

#include "sim/checker/advice/second_buffer.h"

namespace aivsim::checker {
namespace {

using isa::BufferChange;

/// One tile's way through a queue, as indices of actions.
struct Passage {
  size_t allocated;
  size_t enqueued = BlockScript::none, dequeued = BlockScript::none, freed = BlockScript::none;
};

std::vector<Passage> passages_of(const BlockScript& block, const std::set<isa::BufferId>& buffers) {
  std::vector<Passage> passages;
  std::map<isa::BufferId, size_t> open;
  for (size_t index = 0; index < block.actions.size(); ++index) {
    const Action& action = block.actions[index];
    if (!buffers.contains(action.buffer)) continue;
    if (action.is(BufferChange::allocated)) {
      open[action.buffer] = passages.size();
      passages.push_back({index});
    }
    if (!open.contains(action.buffer)) continue;
    Passage& passage = passages[open[action.buffer]];
    if (action.is(BufferChange::enqueued)) passage.enqueued = std::min(passage.enqueued, index);
    if (action.is(BufferChange::dequeued)) passage.dequeued = std::min(passage.dequeued, index);
    if (action.is(BufferChange::freed)) passage.freed = index;
  }
  return passages;
}

/// The index of a queue call's flag, if it has one; else that of its change.
size_t start_of_call(const BlockScript& block, size_t change) {
  const bool has_flag = change > 0 && block.actions[change - 1].is_sync() &&
                        block.actions[change - 1].instruction.site == block.actions[change].instruction.site;
  return has_flag ? change - 1 : change;
}

bool writes_over(const Action& action, const isa::Access& read) {
  return action.is_work() && std::ranges::any_of(action.instruction.accesses, [&](const isa::Access& access) {
           return access.writes() && access.space == read.space && isa::overlap(access.bytes, read.bytes);
         });
}

/// From AllocTensor to EnQue. Empty unless only loads fill the tile, and they do not need what runs from `target` on.
std::vector<size_t> movable_load(const BlockScript& block, const Passage& passage, size_t target) {
  const isa::BufferId buffer = block.actions[passage.allocated].buffer;
  std::vector<size_t> moved{start_of_call(block, passage.allocated), passage.allocated};
  for (size_t index = passage.allocated; index < passage.enqueued; ++index) {
    const Action& action = block.actions[index];
    const auto accesses = action.instruction.accesses;
    if (!action.is_work() || std::ranges::find(accesses, buffer, &isa::Access::buffer) == accesses.end()) continue;
    if (action.instruction.pipe != Pipe::mte2) return {};
    for (const Action& passed : std::span(block.actions).subspan(target, index - target)) {
      if (writes_over(passed, accesses.back()) || passed.is(isa::Form::wait_cores)) return {};
    }
    moved.push_back(index);
  }
  if (moved.size() == 2) return {};
  moved.insert(moved.end(), {start_of_call(block, passage.enqueued), passage.enqueued});
  return moved;
}

/// Returns the first load of each site that has moved. The queue has been given at least two buffers.
std::vector<Action> load_ahead(BlockScript& block, SiteId queue) {
  constexpr size_t most_steps = 4;
  std::set<isa::BufferId> buffers;
  size_t slots = 0;
  for (const isa::Buffer& buffer : block.buffers) {
    if (buffer.site != queue) continue;
    buffers.insert(buffer.id);
    slots = buffer.slots;
  }
  if (buffers.size() != slots) return {};
  slots = std::max<size_t>(slots, 2);

  const std::vector<Passage> passages = passages_of(block, buffers);
  const auto site_at = [&](size_t index) { return block.actions[index].instruction.site; };
  // An action that moves goes before the one whose place it takes.
  std::vector<size_t> places(block.actions.size());
  for (size_t index = 0; index < places.size(); ++index) places[index] = 2 * index + 1;
  std::vector<Action> loads;
  // Addresses that jump about probably come from values that Scalar has just read.
  std::set<uint64_t> steps;
  uint64_t address = 0;
  for (size_t next = 1; next < passages.size(); ++next) {
    const Passage& passage = passages[next];
    if (passages[next - 1].dequeued > passage.allocated || passage.enqueued == BlockScript::none) continue;
    // Another loop begins here, or a tile is loaded in another way.
    if (site_at(passages[next - 1].allocated) != site_at(passage.allocated)) continue;
    const size_t target = start_of_call(block, passages[next - 1].dequeued);
    if (next >= slots && passages[next - slots].freed > target) return {};
    const std::vector<size_t> moved = movable_load(block, passage, target);
    if (moved.empty()) return {};
    for (const size_t index : moved) places[index] = 2 * target;
    const Action& load = block.actions[moved[2]];
    const uint64_t from = load.instruction.accesses.back().bytes.address;
    const bool is_new =
        std::ranges::none_of(loads, [&](auto& each) { return each.instruction.site == load.instruction.site; });
    if (is_new) loads.push_back(load);
    if (!is_new) steps.insert(from - address);
    address = from;
  }
  if (loads.empty() || steps.size() > most_steps) return {};
  if (!separate_flags(block, BufferChange::enqueued, buffers) || !separate_flags(block, BufferChange::freed, buffers)) {
    return {};
  }
  std::vector<size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t index) { return places[index]; });
  std::vector<Action> actions;
  actions.reserve(order.size());
  for (const size_t index : order) actions.push_back(block.actions[index]);
  block.actions = std::move(actions);
  return loads;
}

struct Holdup {
  const Action* action = nullptr;
  Cycle cycles = 0;
};

/// The site at which Scalar waits or works longest.
Holdup longest_holdup(const BlockScript& block) {
  std::map<SiteId, Holdup> sites;
  for (const Action& action : block.actions) {
    const isa::Instruction& instruction = action.instruction;
    if (action.kind != Action::Kind::instruction || instruction.pipe != Pipe::scalar) continue;
    if (instruction.origin == isa::Origin::drain || action.is(isa::Form::wait_cores)) continue;
    sites.try_emplace(instruction.site, Holdup{&action}).first->second.cycles += action.cycles;
  }
  if (sites.empty()) return {};
  return std::ranges::max_element(sites, {}, [](auto& site) { return site.second.cycles; })->second;
}

void advise_on_late_loads(Trials& trials) {
  const Script& script = trials.script();
  const BlockScript& block = script.longest();
  const Holdup holdup = longest_holdup(block);
  if (holdup.action == nullptr || !trials.may_change_syncs()) return;

  std::vector<isa::Buffer> queues;
  std::vector<Action> loads;
  const Script sample = script.sample();
  const RaceCounts races = RaceCounts::of(sample);
  std::vector<SingleBuffer> singles;
  for (const isa::Buffer& buffer : block.buffers) {
    if (buffer.kind != isa::BufferKind::queue || buffer.slot != 0) continue;
    const std::vector<SingleBuffer> own(buffer.slots == 1 ? 1 : 0, {buffer, true});
    Script alone = with_second_buffers(sample, own);
    const std::vector<Action> moved = load_ahead(alone.blocks[0], buffer.site);
    if (moved.empty() || !races.allow(alone)) continue;
    queues.push_back(buffer);
    loads.insert(loads.end(), moved.begin(), moved.end());
    singles.insert(singles.end(), own.begin(), own.end());
  }
  if (queues.empty()) return;

  Script edited = with_second_buffers(script, singles);
  const double by_buffers = singles.empty() ? 0 : Trials::share_of(trials.saving_of(edited));
  for (BlockScript& each : edited.blocks) {
    for (const isa::Buffer& queue : queues) load_ahead(each, queue.site);
  }
  Saving saving = trials.saving_of(edited);
  if (Trials::share_of(saving) - by_buffers < Trials::least_share || !trials.is_safe(edited)) return;
  saving.is_bound = missing_ub(script, singles) != 0;

  const bool waits = holdup.action->is_sync();
  Finding& finding = trials.offer(isa::Code::late_load, occurrence_of(block, loads.front()), saving);
  finding.message = fmt::format("Scalar issues this load late, because it first {} the tile before",
                                waits ? "waits for" : "works on");
  finding.at.label = "MTE2 is idle until then";
  finding.other = place_of(occurrence_of(block, *holdup.action), fmt::format("Scalar {} here for {} cycles in all",
                                                                             waits ? "waits" : "works", holdup.cycles));
  std::vector<std::string> names;
  for (isa::Buffer whole : queues) {
    whole.slots = 1;
    names.push_back("`" + buffer_name(whole) + "`");
  }
  std::set<SourceLine> shown{finding.at.source};
  for (const Action& load : loads) {
    const SourceLine source = line_of(load.instruction.site);
    if (shown.insert(source).second) finding.related.push_back({source, "load this one ahead too"});
  }
  mark_single_buffers(singles, finding);
  finding.help = fmt::format(
      "load a tile ahead: do the first tile's AllocTensor, copy and EnQue before the loop, and in the loop those of "
      "the next tile before DeQue; the depth of {} must be 2 for that{}{}",
      joined_with_and(names), singles.empty() ? "" : "; ", second_buffers_help(script, singles));
}

const Advice late_load_advice(advise_on_late_loads);

}  // namespace
}  // namespace aivsim::checker
