#include "sim/checker/checker.h"

#include "models/events/observer_group.h"
#include "sim/checker/check_list.h"
#include "sim/checker/consequences.h"
#include "sim/checker/race_check.h"

namespace aivsim {

std::vector<checker::CheckEntry>& checker::registered_checks() {
  static std::vector<CheckEntry> entries;
  return entries;
}

/// The races and the flags follow every instruction, so they are called by name, which inlines them.
struct Checker::Checks {
  Checks(models::Chip& chip, bool advise) : context{chip.gm(), chip.parameters(), flags}, registered(context, advise) {}

  checker::Context context;
  checker::RaceCheck races{context};
  checker::FlagCheck flags{context};
  checker::CheckList registered;
  checker::FootprintRecorder footprint;
  models::ObserverGroup<checker::RaceCheck, checker::FlagCheck, checker::CheckList, checker::BufferTable,
                        checker::RecentSyncs, checker::FootprintRecorder>
      group{races, flags, registered, context.buffers, context.syncs, footprint};
};

Checker::Checker(models::Chip& chip, bool advise) : checks_(std::make_unique<Checks>(chip, advise)) {}

Checker::~Checker() = default;

std::vector<models::Observer*> Checker::observers() { return {&checks_->group}; }

TaskFootprint Checker::take_footprint() { return checks_->footprint.take(); }

std::vector<Finding> Checker::take_findings() {
  std::vector<Finding> findings = checks_->context.log.take(checks_->context.block_dim);
  checker::suggest_syncs(checks_->flags, findings);
  checker::fold_consequences(findings);
  return findings;
}

}  // namespace aivsim
