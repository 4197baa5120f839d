#include "sim/runtime/accept/acceptance.h"

#include <algorithm>

#include "sim/common/plural.h"

namespace aivsim {
namespace {

/// Whether the finding that is drawn in place of this one is accepted.
bool follows_accepted(const Finding& effect, const std::vector<Finding>& findings) {
  return std::ranges::any_of(findings, [&](const Finding& cause) {
    return cause.allowed && !cause.follows && cause.at.source == effect.follows &&
           cause.severity() <= effect.severity();
  });
}

}  // namespace

Acceptance::Acceptance(const std::vector<std::string>& allow, const std::string& baseline_file) {
  std::ranges::transform(allow, std::back_inserter(allowances_), Allowance::parse);
  if (!baseline_file.empty()) baseline_.emplace(read_baseline(baseline_file));
}

void Acceptance::mark(std::vector<Finding>& findings, const std::string& kernel) {
  mark_allowed(findings);
  if (!baseline_) return;
  baseline_->mark(findings, kernel);
  // A baseline lists folded findings too, so one that it lacks is new, and must not hide behind an old one.
  for (Finding& finding : findings) {
    if (!finding.allowed && follows_accepted(finding, findings)) finding.follows.reset();
  }
}

// The user saw one finding, and accepts it with all that was folded into it.
void Acceptance::mark_allowed(std::vector<Finding>& findings) {
  for (const Allowance& allowance : allowances_) {
    for (Finding& finding : findings) {
      if (!allowance.covers(finding)) continue;
      finding.allowed = true;
      used_allowances_.insert(allowance.text);
    }
  }
  for (Finding& finding : findings) finding.allowed = finding.allowed || follows_accepted(finding, findings);
}

std::vector<std::string> Acceptance::notes() const {
  std::vector<std::string> notes;
  for (const Allowance& allowance : allowances_) {
    if (allowance.place.line == 0 || used_allowances_.contains(allowance.text)) continue;
    notes.push_back(
        fmt::format("No finding matches the allowed {}. A --baseline follows lines that move.", allowance.text));
  }
  if (baseline_ && baseline_->approximate_matches() != 0) {
    notes.push_back(fmt::format(
        "The baseline's match is approximate for {}: by code, file, pipes and order, since the baseline or this run "
        "lacks the text of the lines. A report that is written beside the sources has it.",
        counted(baseline_->approximate_matches(), "finding")));
  }
  return notes;
}

}  // namespace aivsim
