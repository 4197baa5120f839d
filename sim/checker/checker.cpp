#include "sim/checker/checker.h"

#include "models/events/observer_group.h"
#include "sim/checker/advice/advisor.h"
#include "sim/checker/check_list.h"
#include "sim/checker/consequences.h"
#include "sim/checker/non_finite.h"
#include "sim/checker/race_check.h"

namespace aivsim {

std::vector<checker::CheckEntry>& checker::registered_checks() {
  static std::vector<CheckEntry> entries;
  return entries;
}

/// The races and the flags follow every instruction, so they are called by name, which inlines them.
struct Checker::Checks {
  explicit Checks(models::Chip& chip) : context{chip.gm(), chip.parameters(), flags}, registered(context) {}

  checker::Context context;
  checker::RaceCheck races{context};
  checker::FlagCheck flags{context};
  checker::CheckList registered;
  checker::FootprintRecorder footprint;
  models::ObserverGroup<checker::RaceCheck, checker::FlagCheck, checker::CheckList, checker::BufferTable,
                        checker::RecentSyncs, checker::FootprintRecorder>
      group{races, flags, registered, context.buffers, context.syncs, footprint};
  std::optional<checker::Advisor> advisor;
  std::optional<checker::NonFiniteTracer> tracer;
};

Checker::Checker(models::Chip& chip, bool advise, bool trace_nan) : checks_(std::make_unique<Checks>(chip)) {
  if (advise) checks_->advisor.emplace(chip);
  if (trace_nan) checks_->tracer.emplace(checks_->context);
}

Checker::~Checker() = default;

std::vector<models::Observer*> Checker::observers() {
  std::vector<models::Observer*> all{&checks_->group};
  if (checks_->advisor) std::ranges::copy(checks_->advisor->observers(), std::back_inserter(all));
  if (checks_->tracer) all.push_back(&*checks_->tracer);
  return all;
}

TaskFootprint Checker::take_footprint() { return checks_->footprint.take(); }

std::vector<Finding> Checker::take_findings() {
  std::vector<Finding> findings = checks_->context.log.take(checks_->context.block_dim);
  checker::suggest_syncs(checks_->flags, findings);
  checker::fold_consequences(findings);
  if (checks_->advisor) checks_->advisor->add_advice(findings);
  return findings;
}

}  // namespace aivsim
