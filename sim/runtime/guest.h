// The library in a process that is not a kernel program, such as Python's. That process keeps its exit status and its
// signals, and outlives whatever a launch does: a refusal throws InputError, and Ctrl-C ends only the launch.
#pragma once

#include <csignal>
#include <string>
#include <vector>

#include "models/chip.h"
#include "sim/report/summary.h"

namespace aivsim::runtime {

/// Each is called with the simulation's lock held.
class Guest {
 public:
  virtual ~Guest() = default;

  virtual void before_host_call() = 0;
  /// May add observers.
  virtual void before_launch(std::vector<models::Observer*>& observers) = 0;
  /// May accept findings.
  virtual void review(std::vector<Finding>& findings, const std::string& kernel) = 0;
  virtual void after_launch(const report::LaunchSummary& launch, const std::string& extra_json) = 0;
  virtual void on_host_finding(const Finding& finding) = 0;
};

/// Instead of `begin_program`. The simulation starts when it is first needed.
void begin_guest(Guest& guest);
/// Null in a kernel program.
Guest* guest();

/// While it lives, a SIGINT that the process handles also ends the running launch.
class InterruptRelay {
 public:
  explicit InterruptRelay(models::Chip& chip);
  ~InterruptRelay();
  InterruptRelay(const InterruptRelay&) = delete;
  InterruptRelay& operator=(const InterruptRelay&) = delete;
};

}  // namespace aivsim::runtime
