// Runs one point as `aivsim run` in a process of its own, so that its crash or hang ends only that point.
#pragma once

#include <filesystem>

#include "sim/launch/parameters.h"
#include "sim/sweep/formats.h"

namespace aivsim::sweep {

struct PointRunner {
  std::string launch_file;
  /// For every run, as they are typed.
  std::vector<std::string> options;
  std::vector<std::string> names;
  double timeout_seconds = 300;

  /// `values` may stop short of `names`; the rest then keep the launch file's values.
  std::vector<launch::Parameter> overrides_for(const Combination& values) const;
  std::string command_for(const Combination& values) const;
  /// Safe to call from several threads.
  RunReport run(const Combination& values) const;

 private:
  std::vector<std::string> arguments_for(const Combination& values) const;
};

}  // namespace aivsim::sweep
