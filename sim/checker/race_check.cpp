#include "sim/checker/race_check.h"

namespace aivsim::checker {
namespace {

bool is_within_block(const Hazard& hazard) { return hazard.code <= isa::Code::write_after_write; }

bool crosses_pipes(const Hazard& hazard) {
  return is_within_block(hazard) && hazard.at.touch.pipe != hazard.other.touch.pipe;
}

/// Prefers a read of stale data to the other kinds, and then the nearest partner.
bool tells_more(const Hazard& a, const Hazard& b) {
  return a.code != b.code ? a.code < b.code : a.other.touch.id > b.other.touch.id;
}

}  // namespace

/// A pipe learns that its own work has ended mostly by way of other pipes. If a link of that chain is missing, its
/// instructions also race with each other.
bool RaceCheck::follows_from_another(const Hazard& hazard, std::span<const Hazard> hazards) const {
  if (crosses_pipes(hazard)) return false;
  const Touch& earlier = hazard.other.touch;
  if (earlier.site == hazard.at.touch.site && unawaited_.contains({hazard.at.place.block, earlier.site})) return true;
  return std::ranges::any_of(hazards,
                             [&](auto& rival) { return crosses_pipes(rival) && rival.other.touch.id > earlier.id; });
}

void RaceCheck::report(std::span<const Hazard> hazards) {
  const auto log = [&](const Hazard& hazard) {
    context_.log.add(hazard.code, occurrence_of(hazard.at), hazard.other.touch.site,
                     [&](Finding& finding) { word_hazard(context_, hazard, hazards, finding); });
  };
  // One sync mends all of an instruction's races with one pipe, so one of them speaks for the rest.
  std::array<const Hazard*, isa::pipe_count> best_by_pipe{};
  for (const Hazard& hazard : hazards) {
    if (!is_within_block(hazard)) {
      log(hazard);
      continue;
    }
    if (crosses_pipes(hazard)) unawaited_.insert({hazard.at.place.block, hazard.other.touch.site});
    const Hazard*& best = best_by_pipe[isa::index_of(hazard.other.touch.pipe)];
    if (best == nullptr || tells_more(hazard, *best)) best = &hazard;
  }
  for (const Hazard* best : best_by_pipe) {
    if (best != nullptr && !follows_from_another(*best, hazards)) log(*best);
  }
}

}  // namespace aivsim::checker
