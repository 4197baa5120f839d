// The options of a simulation, as `aivsim run` and AIVSIM_OPTIONS give them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <map>
#include "models/chip.h"
#include "sim/runtime/reporter.h"

namespace aivsim {

/// A new member also needs its name in environment.cpp.
struct SimulationOptions {
  std::string chip = "910B2";
  /// Otherwise the SoC version that a program was built for replaces `chip`.
  bool is_chip_chosen = false;
  std::vector<std::string> chip_overrides;
  models::RunOptions run;
  bool advise = false;
  bool zero_gm = false;
  bool trace_nan = false;
  /// As the user wrote them after --dump.
  std::vector<std::string> dumps;
  std::string dump_folder;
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

/// Options as a user writes them in AIVSIM_OPTIONS. Throws InputError.
SimulationOptions parse_options(const std::string& text);

/// For another process of the same build.
std::vector<uint8_t> pack_options(const SimulationOptions& options);
/// Throws InputError.
SimulationOptions unpack_options(const std::vector<uint8_t>& bytes);

/// The variables that hand this struct to a program that is about to start. Paths become absolute.
std::map<std::string, std::string> environment_for(SimulationOptions options);
/// Those of AIVSIM_OPTIONS, or else those that were handed over. Throws InputError.
SimulationOptions options_from_environment();

}  // namespace aivsim
