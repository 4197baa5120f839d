#include "sim/checker/advice/advisor.h"

namespace aivsim::checker {

void Advisor::add_advice(std::vector<Finding>& findings) {
  const Recording recording = recorder_.take();
  if (!recording.result.completed || recording.script.blocks.empty()) return;
  const auto [known, is_new] =
      given_.try_emplace({recording.info.kernel, recording.info.entry, recording.result.core_cycles});
  if (is_new) {
    const bool has_errors =
        std::ranges::any_of(findings, [](const Finding& each) { return each.severity() == isa::Severity::error; });
    Trials trials(chip_, recording, has_errors);
    for (const Advice::Function advise : Advice::all()) advise(trials);
    known->second = trials.take_offers();
  }
  findings.insert(findings.end(), known->second.begin(), known->second.end());
}

}  // namespace aivsim::checker
