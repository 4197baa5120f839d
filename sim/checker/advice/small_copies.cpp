#include <fmt/core.h>

#include "sim/checker/advice/profile.h"

namespace aivsim::checker {
namespace {

void advise_on_small_copies(const Profile& profile, Context& context) {
  const models::ChipParameters& chip = context.chip;
  constexpr uint64_t least_copies = 8;
  constexpr uint64_t small_copy_bytes = 4096;
  constexpr uint64_t small_burst_bytes = 128;
  constexpr double least_share = 0.1;

  const CoreProfile& core = profile.slowest();
  for (const auto& entry : core.sites) {
    const SiteProfile& site = entry.second;
    const auto* copy = site.sample.as<isa::Dma>();
    if (copy == nullptr || site.bytes == 0) continue;
    const uint64_t mean_bytes = site.bytes / site.instructions;
    const bool short_bursts = copy->bursts >= least_copies && copy->burst_bytes < small_burst_bytes;
    if (!short_bursts && (site.instructions < least_copies || mean_bytes >= small_copy_bytes)) continue;

    const Cycle at_full_rate =
        site.bytes / (copy->pipe == Pipe::mte2 ? chip.dma.read_bytes_per_cycle : chip.dma.write_bytes_per_cycle);
    const Cycle own_time = site.busy - site.memory_wait;
    if (own_time < 2 * at_full_rate || own_time - at_full_rate < least_share * core.cycles) continue;
    context.log.add(isa::Code::small_copies, site.occurrence(), [&](Finding& finding) {
      finding.message = short_bursts
                            ? fmt::format("this copy moves its data in bursts of only {} bytes", copy->burst_bytes)
                            : fmt::format("{} copies on a core move only {} bytes each", site.instructions, mean_bytes);
      finding.at.label = fmt::format("{} is busy for {} cycles", isa::name_of(copy->pipe), site.busy);
      finding.notes.push_back(
          fmt::format("each copy and each burst has a fixed cost; at full rate these {} bytes take {} cycles",
                      site.bytes, at_full_rate));
      finding.help = short_bursts ? "copy whole rows of 512 bytes or more, and rearrange them in UB"
                                  : "use larger tiles, of 16 KB or more, or move many rows with one strided copy";
      finding.cycles_at_stake = own_time - at_full_rate;
    });
  }
}

const ProfileAdvice small_copies_advice(advise_on_small_copies);

}  // namespace
}  // namespace aivsim::checker
