#include "sim/checker/checker.h"

#include <tuple>

#include "sim/checker/advice/needless_sync.h"
#include "sim/checker/advice/profile.h"
#include "sim/checker/buffer_check.h"
#include "sim/checker/consequences.h"
#include "sim/checker/deadlock_check.h"
#include "sim/checker/diagnostic_check.h"
#include "sim/checker/race_check.h"

namespace aivsim {

/// The checks that always run. Their types are known here, so an event costs nothing in a check that ignores it.
struct Checker::Checks final : models::Observer {
  explicit Checks(models::Chip& chip) : context{chip.gm()} {}

  template <typename Event>
  void tell(const Event& event) {
    std::apply([&](auto&... check) { (event(check), ...); },
               std::tie(races, flags, deadlock, buffers, diagnostics, context.buffers, context.syncs));
  }

  void on_launch_begin(const models::LaunchInfo& info) override {
    context.block_dim = info.settings.block_dim;
    tell([&](auto& check) { check.on_launch_begin(info); });
  }
  void on_block_begin(models::Place place, models::Cycle cycle) override {
    tell([&](auto& check) { check.on_block_begin(place, cycle); });
  }
  void on_issue(models::Place place, const isa::Instruction& instruction) override {
    tell([&](auto& check) { check.on_issue(place, instruction); });
  }
  void on_buffer(models::Place place, isa::BufferChange change, const isa::Buffer& buffer, isa::SiteId site,
                 models::Cycle cycle) override {
    tell([&](auto& check) { check.on_buffer(place, change, buffer, site, cycle); });
  }
  void on_cache(models::Place place, models::CacheEvent event) override {
    tell([&](auto& check) { check.on_cache(place, event); });
  }
  void on_resolve(models::Place place, const isa::Instruction& instruction) override {
    tell([&](auto& check) { check.on_resolve(place, instruction); });
  }
  void on_diagnostic(models::Place place, const isa::Diagnostic& diagnostic) override {
    tell([&](auto& check) { check.on_diagnostic(place, diagnostic); });
  }
  void on_block_end(models::Place place, models::Cycle cycle, bool completed) override {
    tell([&](auto& check) { check.on_block_end(place, cycle, completed); });
  }
  void on_launch_end(const models::LaunchResult& result) override {
    tell([&](auto& check) { check.on_launch_end(result); });
  }

  checker::Context context;
  checker::RaceCheck races{context};
  checker::FlagCheck flags{context};
  checker::DeadlockCheck deadlock{context, flags};
  checker::BufferCheck buffers{context};
  checker::DiagnosticCheck diagnostics{context};
  std::vector<std::unique_ptr<models::Observer>> advisers;
};

Checker::Checker(models::Chip& chip, bool advise) : checks_(std::make_unique<Checks>(chip)) {
  if (!advise) return;
  checks_->advisers.push_back(std::make_unique<checker::NeedlessSyncAdvice>(checks_->context));
  checks_->advisers.push_back(std::make_unique<checker::Profiler>(checks_->context, chip));
}

Checker::~Checker() = default;

std::vector<models::Observer*> Checker::observers() {
  std::vector<models::Observer*> all{checks_.get()};
  for (const auto& adviser : checks_->advisers) all.push_back(adviser.get());
  return all;
}

std::vector<Finding> Checker::take_findings() {
  std::vector<Finding> findings = checks_->context.log.take(checks_->context.block_dim);
  checker::suggest_syncs(checks_->flags, findings);
  checker::fold_consequences(findings);
  return findings;
}

}  // namespace aivsim
