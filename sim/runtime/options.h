// The options of a simulation, as `aivsim run` and AIVSIM_OPTIONS give them.
#pragma once

#include <string>
#include <vector>

#include "models/chip.h"
#include "sim/report/reporter.h"

namespace aivsim {

struct SimulationOptions {
  std::string chip = "910B2";
  std::vector<std::string> chip_overrides;
  models::RunOptions run;
  bool advise = false;
  ReportOptions report;
};

/// The value for AIVSIM_OPTIONS that gives a program these options. Paths become absolute.
std::string to_environment(const SimulationOptions& options);
/// Throws InputError.
SimulationOptions options_from_environment();

}  // namespace aivsim
