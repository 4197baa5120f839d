#include "sim/checker/checker.h"

#include "models/events/observer_group.h"
#include "sim/checker/advice/needless_sync.h"
#include "sim/checker/advice/profile.h"
#include "sim/checker/buffer_check.h"
#include "sim/checker/consequences.h"
#include "sim/checker/deadlock_check.h"
#include "sim/checker/diagnostic_check.h"
#include "sim/checker/race_check.h"

namespace aivsim {

struct Checker::Checks {
  Checks(models::Chip& chip, bool advise) : context{chip.gm()}, profiler(context, chip) {
    if (advise) {
      group = grouped<models::Observer, models::Observer>(needless_syncs, profiler);
    } else {
      group = grouped();
    }
  }

  template <typename... Advisers>
  std::unique_ptr<models::Observer> grouped(std::type_identity_t<Advisers>&... advisers) {
    models::ObserverGroup all(races, flags, deadlock, buffers, diagnostics, context.buffers, context.syncs,
                              advisers...);
    return std::make_unique<decltype(all)>(all);
  }

  checker::Context context;
  checker::RaceCheck races{context};
  checker::FlagCheck flags{context};
  checker::DeadlockCheck deadlock{context, flags};
  checker::BufferCheck buffers{context};
  checker::DiagnosticCheck diagnostics{context};
  checker::NeedlessSyncAdvice needless_syncs{context};
  checker::Profiler profiler;
  std::unique_ptr<models::Observer> group;
};

Checker::Checker(models::Chip& chip, bool advise) : checks_(std::make_unique<Checks>(chip, advise)) {}

Checker::~Checker() = default;

std::vector<models::Observer*> Checker::observers() { return {checks_->group.get()}; }

std::vector<Finding> Checker::take_findings() {
  std::vector<Finding> findings = checks_->context.log.take(checks_->context.block_dim);
  checker::suggest_syncs(checks_->flags, findings);
  checker::fold_consequences(findings);
  return findings;
}

}  // namespace aivsim
