#include <fmt/core.h>

#include "sim/checker/advice/profile.h"

namespace aivsim::checker {
namespace {

// Judged by work and not by time: cores also differ in their luck with memory, and a SyncAll makes all end together.
void advise_on_imbalance(const Profile& profile, Context& context) {
  constexpr double least_share = 0.15;
  const auto [least, most] = std::ranges::minmax_element(profile.cores, {}, &CoreProfile::load);
  if (most->load == 0) return;
  double mean = 0;
  for (const CoreProfile& core : profile.cores) mean += static_cast<double>(core.load) / profile.cores.size();
  const auto at_stake = static_cast<Cycle>(most->span() * (1 - mean / most->load));
  if (at_stake < least_share * profile.slowest().cycles) return;

  const auto core = static_cast<uint32_t>(most - profile.cores.begin());
  const std::string extremes = fmt::format("core {} has {} cycles of work on its pipes, and core {} has {}", core,
                                           most->load, least - profile.cores.begin(), least->load);
  const double ratio = most->load / mean;
  context.log.add(isa::Code::imbalance, {{core, core}, profile.entry}, [&](Finding& finding) {
    finding.message = fmt::format("core {} has {:.1f} times the mean work of the {} cores, and the launch waits for it",
                                  core, ratio, profile.cores.size());
    finding.notes.push_back(extremes);
    finding.help =
        "spread the remainder over the blocks, one tile each, and launch no more blocks than there are cores "
        "or else a multiple of them";
    finding.cycles_at_stake = at_stake;
  });
}

const ProfileAdvice imbalance_advice(advise_on_imbalance);

}  // namespace
}  // namespace aivsim::checker
