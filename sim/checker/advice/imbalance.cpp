#include <fmt/core.h>

#include "sim/checker/advice/trials.h"

namespace aivsim::checker {
namespace {

// Judged by work and not by time: cores also differ in their luck with memory, and a SyncAll makes all end together.
void advise_on_imbalance(Trials& trials) {
  constexpr double least_share = 0.1;
  const Recording& recording = trials.recording();
  const auto& cores = recording.loads;
  const auto [least, most] = std::ranges::minmax_element(cores, {}, &Recording::CoreLoad::load);
  if (most->load == 0) return;
  double mean = 0;
  for (const Recording::CoreLoad& core : cores) mean += static_cast<double>(core.load) / cores.size();
  const auto core = static_cast<uint32_t>(most - cores.begin());

  const Cycle span = recording.result.core_cycles[core] - most->first_start;
  const auto even = static_cast<Cycle>(span * mean / most->load);
  const Cycle needed = std::max({even, recording.result.hbm_busy, recording.result.l2_busy});
  const Saving saving = trials.bound_of(span - std::min(span, needed));
  if (Trials::share_of(saving) < least_share) return;

  Finding& finding = trials.offer(isa::Code::imbalance, {{core, core}, recording.info.entry}, saving);
  finding.message = fmt::format("core {} has {:.1f} times the mean work of the {} cores, and the launch waits for it",
                                core, most->load / mean, cores.size());
  finding.notes.push_back(fmt::format("core {} has {} cycles of work on its pipes, and core {} has {}", core,
                                      most->load, least - cores.begin(), least->load));
  const auto idle = std::ranges::count_if(cores, [little = most->load / 20](auto& each) { return each.load < little; });
  finding.help =
      4 * idle > std::ssize(cores)
          ? fmt::format("{} of the cores have almost no work, so split it into smaller parts, or along another axis",
                        idle)
          : "spread the remainder over the blocks, one tile each, and launch no more blocks than there are "
            "cores or else a multiple of them";
}

const Advice imbalance_advice(advise_on_imbalance);

}  // namespace
}  // namespace aivsim::checker
