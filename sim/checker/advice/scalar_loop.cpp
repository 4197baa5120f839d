// scalar-loop: replays the launch without a loop of scalar accesses, and names the APIs for such a loop's job.
#include <fmt/core.h>

#include <map>
#include <set>

#include "sim/checker/advice/line_groups.h"
#include "sim/checker/advice/trials.h"
#include "sim/source/tokens.h"

namespace aivsim::checker {
namespace {

constexpr uint64_t least_rounds = 8;

/// What one site does in a loop, over the longest block.
struct LoopPart {
  const Action* first = nullptr;
  ScalarRun sum{.times = 0};
  Cycle cycles = 0;

  const isa::Access& access() const { return first->instruction.accesses.front(); }
  bool mostly(uint64_t ScalarRun::*kind) const { return 2 * (sum.*kind) >= sum.times; }
};

struct ScalarLoop {
  std::map<std::pair<SiteId, bool>, LoopPart> parts;
  Cycle cycles = 0;
};

bool is_repeated(const Action& action) {
  return action.scalar_run() != nullptr && action.scalar_run()->times >= least_rounds;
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
    for (const auto count : {&ScalarRun::times, &ScalarRun::same, &ScalarRun::adjacent, &ScalarRun::strided}) {
      part.sum.*count += action.scalar_run()->*count;
    }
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

/// The vector APIs for the operators on the loop's lines, apart from those in indices. A hint, which no verdict uses.
std::vector<std::string> apis_for_operators(const ScalarLoop& loop, bool with_scalar) {
  struct Operator {
    std::string_view token, with_tensor, with_scalar;
  };
  static constexpr std::array<Operator, 15> operators{{{"*", "Mul", "Muls"},
                                                       {"+", "Add", "Adds"},
                                                       {"-", "Sub", "Adds"},
                                                       {"/", "Div", "Div"},
                                                       {"max", "Max", "Maxs"},
                                                       {"min", "Min", "Mins"},
                                                       {"abs", "Abs", "Abs"},
                                                       {"sqrt", "Sqrt", "Sqrt"},
                                                       {"exp", "Exp", "Exp"},
                                                       {"log", "Ln", "Ln"},
                                                       {"&", "And", "And"},
                                                       {"|", "Or", "Or"},
                                                       {"%", "Fmod", "Fmod"},
                                                       {"?", "Compare with Select", "CompareScalar with Select"},
                                                       {"if", "Compare with Select", "CompareScalar with Select"}}};
  std::set<SourceLine> lines;
  for (const auto& [key, part] : loop.parts) lines.insert(line_of(key.first));
  std::vector<std::string> apis;
  for (const SourceLine& source : lines) {
    const std::vector<std::string>& text = lines_of_file(source.file);
    if (source.line < 1 || source.line > std::ssize(text)) continue;
    const Tokens tokens(text[source.line - 1]);
    for (size_t index = 0; index < tokens.size(); ++index) {
      if (tokens[index].is_one_of({"for", "while", "GetValue", "SetValue"}) && tokens.is(index + 1, "(")) {
        const std::vector<TokenRange> arguments = tokens.arguments(index + 1);
        index =
            tokens.is(index, "SetValue") && !arguments.empty() ? arguments.front().end : tokens.after(index + 1) - 1;
      } else if (tokens.is(index, "[")) {
        index = tokens.after(index) - 1;
      } else if (tokens.starts(index, "++") || tokens.starts(index, "--") || tokens.starts(index, "->") ||
                 tokens.starts(index, "&&") || tokens.starts(index, "||")) {
        index += tokens[index].text.size() == 1 ? 1 : 0;
      } else if (const auto* found = std::ranges::find(operators, tokens[index].text, &Operator::token);
                 found != operators.end()) {
        const std::string api(with_scalar ? found->with_scalar : found->with_tensor);
        if (std::ranges::find(apis, api) == apis.end()) apis.push_back(api);
      }
    }
  }
  return apis;
}

std::string vector_help(const ScalarLoop& loop) {
  std::vector<const LoopPart*> reads, writes;
  bool reads_gm = false, writes_gm = false;
  for (const auto& [key, part] : loop.parts) {
    if (!part.first->is_work() || part.mostly(&ScalarRun::same)) continue;
    (key.second ? writes : reads).push_back(&part);
    (key.second ? writes_gm : reads_gm) |= part.access().space == isa::Space::gm;
  }
  const auto jumps = [](const LoopPart* part) { return !part->mostly(&ScalarRun::adjacent); };
  const bool copies = reads.size() == 1 && writes.size() == 1 && reads_gm != writes_gm;

  std::vector<std::string> steps;
  std::vector<std::string> apis = apis_for_operators(loop, reads.size() < 2);
  if (reads_gm) steps.emplace_back("load the elements with one DataCopyPad, not one by one");
  if (std::ranges::any_of(reads, jumps))
    steps.emplace_back("pick them with Gather, or for a fixed stride with a strided copy or Transpose");
  if (reads.empty()) {
    steps.emplace_back("fill the tensor with Duplicate, or with CreateVecIndex for a sequence");
  } else if (writes.empty() || 4 * writes.front()->sum.times < reads.front()->sum.times) {
    steps.emplace_back(
        "reduce them with ReduceSum, ReduceMax or ReduceMin, or row by row with WholeReduceSum or WholeReduceMax");
  } else {
    if (reads.front()->access().type != writes.front()->access().type) apis.emplace_back("Cast");
    if (!apis.empty()) steps.push_back("compute on the whole tensor with " + joined_with_and(apis));
    if (apis.empty() && !copies && steps.empty())
      steps.emplace_back(
          "use the vector API for each operation; DataCopy moves a tensor within UB, and Brcb repeats its elements");
  }
  if (std::ranges::any_of(writes, jumps) && !writes_gm)
    steps.emplace_back("Vector cannot scatter, so compute each result's source and use Gather");
  if (writes_gm) steps.emplace_back("store the results from UB with one DataCopyPad");
  std::string help;
  for (const std::string& step : steps) help += (help.empty() ? "" : "; ") + step;
  return help;
}

void advise_on_scalar_loops(Trials& trials) {
  constexpr size_t most_loops = 4;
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
    finding.message = fmt::format("Scalar goes through {} elements one by one, where Vector takes {} in a cycle or two",
                                  main.sum.times, isa::repeat_bytes / isa::bytes_of(main.access().type));
    finding.at.label = fmt::format("the loop takes {} cycles in block {}, or {} for each element", loop.cycles,
                                   block.place.block, (loop.cycles + main.sum.times / 2) / main.sum.times);
    std::set<SourceLine> shown{finding.at.source};
    for (const auto& [key, part] : loop.parts) {
      if (part.first->is_work() && shown.insert(line_of(key.first)).second)
        finding.related.push_back({line_of(key.first), "in the same loop"});
    }
    finding.help = vector_help(loop);
  }
}

const Advice scalar_loop_advice(advise_on_scalar_loops);

}  // namespace
}  // namespace aivsim::checker
