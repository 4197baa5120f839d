// Puts a launch's tensors into GM, launches the kernel, and judges the outputs.
#pragma once

#include "sim/launch/kernel.h"
#include "sim/launch/outcome.h"
#include "sim/runtime/simulation.h"

namespace aivsim::launch {

class Execution {
 public:
  /// Throws InputError if GM has no room.
  Execution(Simulation& simulation, const Kernel& kernel, std::vector<Operand>& operands);

  /// False if a finding ended the launch.
  bool run();
  /// Puts the operands' initial values, which may have been overwritten in place, into GM for another `run`.
  void reset();
  /// One for each output, after `run`.
  const std::vector<Outcome>& outcomes() const { return outcomes_; }

 private:
  bool launch_unobserved();
  void warm_up();
  void collect_outcomes(const WriteLog& log);
  void find_unwritten(std::vector<Finding>& findings);
  std::string report_members() const;

  Simulation& simulation_;
  const Kernel& kernel_;
  const std::vector<Operand>& operands_;
  DeviceMemory memory_;
  LaunchRequest request_;
  std::vector<Outcome> outcomes_;
};

}  // namespace aivsim::launch
