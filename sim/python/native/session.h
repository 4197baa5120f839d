// Python's view of the process's simulation: which options are in force, and what the launches did.
#pragma once

#include <optional>

#include "sim/python/native/news.h"
#include "sim/python/native/record.h"
#include "sim/runtime/accept/acceptance.h"
#include "sim/runtime/guest.h"
#include "sim/runtime/options.h"

namespace aivsim::python {

/// Once the simulation has started, its lock guards all of this.
class Session : public runtime::Guest {
 public:
  static Session& instance();

  /// `keywords` lists names and values in turn, to apply on top of the process's options. They stay in force until
  /// others are used or ACL is called, since a change takes far longer than a small launch. Throws InputError.
  void use(const std::string& keywords);
  void record_every_timeline() { records_every_timeline_ = true; }

  /// Null before the first launch.
  const RecordHandle& last() const { return last_; }
  /// The last launch that did not run to its end, or null.
  const RecordHandle& last_cut_off() const { return last_cut_off_; }
  News& news() { return news_; }

 private:
  void before_host_call() override { use(""); }
  void before_launch(std::vector<models::Observer*>& observers) override;
  void review(std::vector<Finding>& findings, const std::string& kernel) override;
  void after_launch(const report::LaunchSummary& launch, const std::string& extra_json) override;
  void on_host_finding(const Finding& finding) override { news_.add_finding({finding}, ""); }

  std::optional<SimulationOptions> process_options_;
  std::string keywords_;
  std::optional<Acceptance> acceptance_;
  bool wants_timeline_ = false;
  bool records_every_timeline_ = false;

  std::unique_ptr<Reporter> timeline_;
  RecordHandle last_;
  RecordHandle last_cut_off_;
  News news_;
};

}  // namespace aivsim::python
