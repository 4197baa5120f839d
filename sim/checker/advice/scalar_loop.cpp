// scalar-loop: replays the launch without a loop of scalar accesses, and names the APIs for such a loop's job.
#include <fmt/core.h>

#include <map>
#include <set>

#include "sim/checker/advice/line_groups.h"
#include "sim/checker/advice/loop_apis.h"
#include "sim/checker/advice/trials.h"

namespace aivsim::checker {
namespace {

constexpr uint64_t least_rounds = 8;

/// Loops inside an API, such as GET_TILING_DATA's, are not the kernel's to change.
bool is_repeated(const Action& action) {
  return action.scalar_run() != nullptr && action.scalar_run()->times >= least_rounds &&
         isa::site_of(action.instruction.site).kind == isa::CallKind::free;
}

/// The costliest first. Sites belong to one loop if their runs interleave.
std::vector<ScalarLoop> scalar_loops(const BlockScript& block, LineGroups& lines) {
  const Action* enclosing = nullptr;
  for (const Action& action : block.actions) {
    if (!is_repeated(action)) continue;
    if (enclosing != nullptr && action.instruction.id < enclosing->scalar_run()->last) {
      lines.join(action.instruction.site, enclosing->instruction.site);
    }
    if (enclosing == nullptr || action.scalar_run()->last > enclosing->scalar_run()->last) enclosing = &action;
  }
  std::map<SiteId, ScalarLoop> by_root;
  for (const Action& action : block.actions) {
    if (!is_repeated(action)) continue;
    ScalarLoop& loop = by_root[lines.root(action.instruction.site)];
    const bool writes = action.is_work() && action.instruction.accesses.front().writes();
    LoopPart& part = loop.parts.try_emplace({action.instruction.site, writes}, LoopPart{&action}).first->second;
    part.sum += *action.scalar_run();
    part.cycles += action.cycles;
    loop.cycles += action.cycles;
  }
  std::vector<ScalarLoop> loops;
  for (auto& [root, loop] : by_root) {
    if (std::ranges::any_of(loop.parts, [](auto& part) { return part.second.first->is_work(); }))
      loops.push_back(std::move(loop));
  }
  std::ranges::stable_sort(loops, std::greater(), &ScalarLoop::cycles);
  return loops;
}

void advise_on_scalar_loops(Trials& trials) {
  constexpr size_t most_loops = 4, most_lines = 4;
  const BlockScript& block = trials.script().longest();
  LineGroups lines;
  std::vector<ScalarLoop> loops = scalar_loops(block, lines);
  loops.resize(std::min(loops.size(), most_loops));
  for (const ScalarLoop& loop : loops) {
    const LoopPart& main = std::ranges::max_element(loop.parts, {}, [](auto& part) {
                             return std::pair(part.second.first->is_work(), part.second.cycles);
                           })->second;
    const SiteId root = lines.root(main.first->instruction.site);
    Script edited = trials.script().copy();
    for (BlockScript& each : edited.blocks) {
      for (Action& action : each.actions) {
        if (action.scalar_run() != nullptr && lines.root(action.instruction.site) == root)
          action.kind = Action::Kind::nothing;
      }
    }
    Saving saving = trials.saving_of(edited);
    if (!Trials::is_worth(saving)) continue;
    saving.is_bound = true;

    Finding& finding = trials.offer(isa::Code::scalar_loop, occurrence_of(block, *main.first), saving);
    uint64_t accesses = 0;
    for (const auto& [key, part] : loop.parts) accesses += part.first->is_work() ? part.sum.times : 0;
    finding.message =
        fmt::format("Scalar makes {} accesses of one element each, where Vector takes {} in a cycle or two", accesses,
                    isa::repeat_bytes / isa::bytes_of(main.access().type));
    finding.at.label = fmt::format("the loop takes {} cycles in block {}, or {} for each access", loop.cycles,
                                   block.place.block, (loop.cycles + accesses / 2) / accesses);
    std::set<SourceLine> shown{finding.at.source};
    for (const auto& [key, part] : loop.parts) {
      if (part.first->is_work() && shown.size() < most_lines && shown.insert(line_of(key.first)).second)
        finding.related.push_back({line_of(key.first), "in the same loop"});
    }
    finding.help = vector_help(loop);
  }
}

const Advice scalar_loop_advice(advise_on_scalar_loops);

}  // namespace
}  // namespace aivsim::checker
