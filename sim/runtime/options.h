// The options of a simulation, as `aivsim run` and AIVSIM_OPTIONS give them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "models/chip.h"
#include "sim/runtime/reporter.h"

namespace aivsim {

struct SimulationOptions {
  std::string chip = "910B2";
  std::vector<std::string> chip_overrides;
  models::RunOptions run;
  bool advise = false;
  bool zero_gm = false;
  ReportOptions report;
};

/// One option, for the command line and AIVSIM_OPTIONS alike.
struct OptionRow {
  const char* name;
  /// Null for a flag.
  const char* value_name;
  const char* help;
  /// Throws InputError.
  void (*apply)(SimulationOptions&, const std::string& value);
};

std::span<const OptionRow> simulation_option_rows();
std::span<const OptionRow> report_option_rows();

/// Finds a bad chip or an unwritable report before time is spent. Throws InputError.
void check_options(const SimulationOptions& options);

/// The value for AIVSIM_OPTIONS that gives a program these options. Paths become absolute.
std::string to_environment(const SimulationOptions& options);
/// Throws InputError.
SimulationOptions options_from_environment();

}  // namespace aivsim
