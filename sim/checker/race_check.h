// The races, cache-line-conflict and stale-cache: feeds the race detector, and chooses which hazards to report.
#pragma once

#include "sim/checker/constant_ub.h"
#include "sim/checker/flag_check.h"
#include "sim/checker/order/race_detector.h"

namespace aivsim::checker {

class RaceCheck final : public models::Observer {
 public:
  explicit RaceCheck(Context& context)
      : context_(context), detector_([this](std::span<const Hazard> hazards) { report(hazards); }) {}

  void on_block_begin(Place place, models::Cycle) override {
    detector_.add(place.core, {.kind = Record::Kind::begin_block, .key = place.block});
    constants_.clear(place.core);
  }
  [[gnu::always_inline]] void on_issue(Place place, const isa::Instruction& instruction) override {
    if (instruction.is_flag() && detector_.add_flag(place.core, instruction)) return;
    add(place, instruction);
  }
  void on_cache(Place place, models::CacheEvent event) override { detector_.add(place.core, record_of(event)); }
  void on_handshake(Place place, const models::HandshakeEvent& event) override {
    detector_.add(place.core, record_of(event));
  }
  void on_resolve(Place place, const isa::Instruction& instruction) override {
    detector_.resolve(place.core, instruction.id, instruction.accesses);
  }
  void on_launch_end(const models::LaunchResult&) override { detector_.finish(); }

 private:
  void add(Place place, const isa::Instruction& instruction);
  void report(std::span<const Hazard> hazards);

  Context& context_;
  RaceDetector detector_;
  ConstantUb constants_;
};

/// `hazards` are all those of the instruction, and include `hazard`.
void word_hazard(const Context& context, const Hazard& hazard, std::span<const Hazard> hazards, Finding& finding);

struct SyncHint {
  RelatedLine line;
  /// How that sync could be made to do it, if it can.
  std::string remedy;
};

/// A hand-written sync between the two accesses that looks as if it ordered them, with the reason why it does not.
std::optional<SyncHint> sync_that_falls_short(const Context& context, const Hazard& hazard);

/// Gives each race the lines that mend it. Which event ids are free is known only after the launch.
void suggest_syncs(const FlagCheck& flags, std::vector<Finding>& findings);

}  // namespace aivsim::checker
