#include "sim/checker/race_check.h"

#include <tuple>

namespace aivsim::checker {
namespace {

/// Prefers a cause to a consequence, another pipe to its own, a read of stale data, and then the nearest partner.
bool tells_more(const Hazard& a, const Hazard& b) {
  const auto rank = [](const Hazard& hazard) {
    const Touch& partner = hazard.other.touch;
    return std::tuple(hazard.follows != isa::no_site, partner.pipe == hazard.at.touch.pipe, hazard.code, ~partner.id);
  };
  return rank(a) < rank(b);
}

/// Blocks that store some other constant to the same place have usually forgotten their offset.
bool is_fill(SiteId site) {
  const std::string_view api = isa::site_of(site).api;
  return api == "InitOutput" || api == "InitGlobalMemory" || api == "Fill";
}

}  // namespace

void RaceCheck::add(Place place, const isa::Instruction& instruction) {
  Record record = record_of(instruction);
  if (record.kind == Record::Kind::work) record.pattern = constants_.pattern_stored(place.core, instruction);
  if (record.pattern.value_or(0) != 0 && !is_fill(record.site)) record.pattern.reset();
  detector_.add(place.core, record, racing_accesses(instruction));
}

void RaceCheck::report(std::span<const Hazard> hazards) {
  const auto log = [&](const Hazard& hazard) {
    context_.log.add(hazard.code, occurrence_of(hazard.at), occurrence_of(hazard.other), hazard.follows,
                     [&](Finding& finding) { word_hazard(context_, hazard, hazards, finding); });
  };
  // One sync mends all of an instruction's races with one pipe, so one of them speaks for the rest.
  std::array<const Hazard*, isa::pipe_count> best_by_pipe{};
  const Hazard* best = nullptr;
  for (const Hazard& hazard : hazards) {
    if (!hazard.is_race_within_block()) {
      log(hazard);
      continue;
    }
    for (const Hazard** kept : {&best, &best_by_pipe[isa::index_of(hazard.other.touch.pipe)]}) {
      if (*kept == nullptr || tells_more(hazard, **kept)) *kept = &hazard;
    }
  }
  for (const Hazard* hazard : best_by_pipe) {
    if (hazard != nullptr && (hazard == best || hazard->follows == isa::no_site)) log(*hazard);
  }
}

}  // namespace aivsim::checker
