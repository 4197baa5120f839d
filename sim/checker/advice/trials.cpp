#include "sim/checker/advice/trials.h"

#include <fmt/core.h>

namespace aivsim::checker {
namespace {

void play(const BlockScript& block, const models::Chip::Issue& issue) {
  Cycle lead = 0;
  for (const Action& action : block.actions) {
    lead += action.lead;
    if (action.kind != Action::Kind::instruction || action.instruction.origin == isa::Origin::auto_sync) continue;
    issue(lead, action.instruction);
    lead = action.scalar_run() != nullptr ? action.cycles : 0;
  }
  issue(lead, {{.form = isa::Form::scalar_code}});
}

bool is_about_syncs(const Finding& finding) {
  return finding.code == isa::Code::coarse_sync || finding.code == isa::Code::needless_sync;
}

bool marks(const Finding& finding, const SourceLine& line) {
  return finding.at.source == line ||
         std::ranges::find(finding.related, line, &RelatedLine::source) != finding.related.end();
}

/// Whether `better` removes the very sync that `finding` is about.
bool is_covered_by(const Finding& finding, const Finding& better) {
  if (!is_about_syncs(better) || &better == &finding) return false;
  if (finding.code == isa::Code::late_load) return marks(better, finding.other->source);
  return finding.code == isa::Code::needless_sync && marks(better, finding.at.source);
}

}  // namespace

std::vector<Advice::Function>& Advice::all() {
  static std::vector<Function> functions;
  return functions;
}

Trials::Trials(models::Chip& chip, const Recording& recording, bool has_errors)
    : chip_(chip), recording_(recording), has_errors_(has_errors), before_(replay(recording.script)) {}

std::optional<models::LaunchResult> Trials::replay(const Script& edited) {
  models::LaunchResult result = chip_.replay(
      recording_.info, [&](uint32_t block, const models::Chip::Issue& issue) { play(edited.blocks[block], issue); });
  return result.completed ? std::optional(std::move(result)) : std::nullopt;
}

bool Trials::is_safe(const Script& edited) {
  if (!races_) races_ = RaceCounts::of(script());
  return races_->allow(edited);
}

Saving Trials::saving_of(const Script& edited) {
  const auto after = before_ ? replay(edited) : std::nullopt;
  if (!after || after->task_us >= before_->task_us) return {};
  const models::LaunchResult& launch = recording_.result;
  const double scale = static_cast<double>(std::ranges::max(launch.core_cycles)) / static_cast<double>(cycles());
  const auto saved = static_cast<double>(cycles() - std::ranges::max(after->core_cycles));
  return {static_cast<Cycle>(scale * saved), launch.task_us,
          launch.task_us - scale * (before_->task_us - after->task_us)};
}

Saving Trials::bound_of(Cycle cycles) const {
  const double us = recording_.result.task_us;
  return {cycles, us, us - chip().microseconds(static_cast<double>(cycles)), true};
}

Finding& Trials::offer(isa::Code code, const Occurrence& at, const Saving& saving) {
  return offers_.emplace_back(Finding{.code = code, .at = place_of(at), .saving = saving});
}

std::vector<Finding> Trials::take_offers() {
  std::vector<Finding> offers;
  for (const Finding& finding : offers_) {
    if (std::ranges::none_of(offers_, [&](const Finding& other) { return is_covered_by(finding, other); }))
      offers.push_back(finding);
  }
  std::ranges::stable_sort(offers, {}, [](const Finding& finding) { return finding.saving->new_us; });
  for (Finding& finding : offers) {
    if (finding.code == isa::Code::imbalance) continue;
    if (!recording_.is_whole) {
      finding.notes.push_back(
          fmt::format("the launch is long, so only its first {} cycles were replayed and checked", cycles()));
    }
    if (recording_.polls) finding.notes.emplace_back("the replay keeps each wait that polls GM as long as it was");
  }
  return offers;
}

}  // namespace aivsim::checker
