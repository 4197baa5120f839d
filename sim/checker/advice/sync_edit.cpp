#include "sim/checker/advice/sync_edit.h"

#include <fmt/core.h>

#include "sim/checker/advice/second_buffer.h"

namespace aivsim::checker {

void remove_sync(Action& action, const models::ChipParameters& chip) {
  action.kind = Action::Kind::nothing;
  action.lead -= std::min<Cycle>(action.lead, chip.scalar.call);
}

Finding* offer_sync_edit(Trials& trials, isa::Code code, const Occurrence& at, const Script& edited) {
  const Saving alone = trials.saving_of(edited);
  if (Trials::is_worth(alone)) return &trials.offer(code, at, alone);

  const SecondBuffers both = best_second_buffers(trials, edited);
  if (both.buffers.empty()) return nullptr;
  const Saving by_buffers = trials.saving_of(with_second_buffers(trials.script(), both.buffers));
  if (Trials::is_worth(by_buffers)) return nullptr;
  Finding& finding = trials.offer(code, at, both.saving);
  mark_single_buffers(both.buffers, finding);
  finding.notes.emplace_back("neither this change nor a second buffer helps without the other");
  finding.help = "; and " + second_buffers_help(edited, both.buffers);
  return &finding;
}

}  // namespace aivsim::checker
