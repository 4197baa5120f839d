// One process's simulation: the chip, its checks and its report.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/runtime/options.h"

namespace aivsim {

struct LaunchRequest {
  models::LaunchInfo info;
  std::function<void()> kernel;
  /// Watch this launch, beside the checker and the reporter.
  std::vector<models::Observer*> observers;
  /// Called after the launch; may add findings.
  std::function<void(const models::LaunchResult&, std::vector<Finding>&)> review;
  /// See Reporter::close_launch.
  std::string extra_json;
};

class Simulation {
 public:
  /// Made on first use from AIVSIM_OPTIONS, and never destroyed.
  static Simulation& instance();

  const SimulationOptions& options() const;
  models::Chip& chip();

  /// Any thread may launch. A refusal ends the process with the report and status 2.
  models::LaunchResult launch(const LaunchRequest& request);
  void add_host_finding(Finding finding);

  /// Prints and writes the reports, once, and returns the exit status.
  int finish(std::optional<int> program_exit);

 private:
  Simulation();
  ~Simulation();
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace aivsim
