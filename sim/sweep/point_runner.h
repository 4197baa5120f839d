// Runs one point of a sweep, and judges how it ended.
#pragma once

#include "sim/sweep/formats.h"
#include "sim/sweep/worker.h"

namespace aivsim::sweep {

struct PointRunner {
  /// What all points have in common.
  launch::RunRequest shared;
  /// The options behind `shared` as they were typed, for the command that reproduces a point.
  std::vector<std::string> typed_options;
  std::vector<std::string> names;
  double timeout_seconds = 300;

  /// `values` may stop short of `names`; the rest then keep the launch file's values.
  std::vector<launch::Parameter> overrides_for(const Combination& values) const;
  std::string command_for(const Combination& values) const;
  /// Safe to call from several threads, each with its own worker.
  RunReport run(const Combination& values, Worker& worker) const;
};

}  // namespace aivsim::sweep
