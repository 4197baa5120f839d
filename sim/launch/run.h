// `aivsim run launch.toml`.
#pragma once

#include "sim/driver/compiler.h"
#include "sim/launch/launch_file.h"
#include "sim/runtime/options.h"

namespace aivsim::launch {

struct RunRequest {
  std::filesystem::path path;
  std::vector<Parameter> overrides;
  /// Its defines, include folders and replaced files join the launch file's own.
  CompileRequest compile;
  SimulationOptions options;
  bool save = true;
};

bool is_launch_file(const std::filesystem::path& path);

/// Runs the kernel in this process, which must not have simulated yet, and reports. Returns the exit status.
/// Throws InputError.
int run_launch_file(const RunRequest& request);

}  // namespace aivsim::launch
