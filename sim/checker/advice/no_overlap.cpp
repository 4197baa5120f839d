#include <fmt/core.h>

#include <numeric>

#include "sim/checker/advice/profile.h"

namespace aivsim::checker {
namespace {

void advise_on_overlap(const Profile& profile, Context& context) {
  constexpr double least_share = 0.15;
  const CoreProfile& core = profile.slowest();
  std::vector<const SiteProfile*> single_buffered;
  for (const auto& [key, site] : core.sites) {
    if (site.buffer && 2 * site.reuses >= site.instructions) single_buffered.push_back(&site);
  }
  if (single_buffered.empty()) return;
  std::ranges::sort(single_buffered, {}, [](const SiteProfile* site) { return site->sample.id; });
  const SiteProfile& first = *single_buffered.front();

  // At best the busiest pipe hides the others, in every round but one.
  const Cycle busiest = std::ranges::max(core.busy);
  const Cycle hidden = std::min(core.span(), std::reduce(core.busy.begin(), core.busy.end())) - busiest;
  const Cycle at_stake = hidden * first.reuses / first.instructions;
  if (at_stake < least_share * core.span()) return;

  const isa::Buffer& buffer = *first.buffer;
  context.log.add(isa::Code::no_overlap, {first.place, buffer.site}, [&](Finding& finding) {
    finding.message = fmt::format("every tile goes through the one buffer `{}`, so copies and computation take turns",
                                  buffer_name(buffer));
    finding.at.label = origin_of(buffer).label;
    finding.other = place_of(first.occurrence(), "must wait until the last tile has left the buffer");
    for (const SiteProfile* site : single_buffered) {
      const RelatedLine origin = origin_of(*site->buffer);
      const bool shown =
          std::ranges::find(finding.related, origin.source, &RelatedLine::source) != finding.related.end();
      if (!shown && origin.source != finding.at.source)
        finding.related.push_back({origin.source, "also a single buffer"});
    }
    finding.notes.push_back(
        fmt::format("the work takes {} cycles, of which its busiest pipe needs {}", core.span(), busiest));
    finding.help = buffer.kind == isa::BufferKind::queue
                       ? "give each of these queues 2 buffers in InitBuffer, with half the tile if UB is full"
                       : "alternate between two sets of buffers, each with its own event ids";
    finding.cycles_at_stake = at_stake;
  });
}

const ProfileAdvice no_overlap_advice(advise_on_overlap);

}  // namespace
}  // namespace aivsim::checker
