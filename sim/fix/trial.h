// Runs the user's program with some of its files replaced, and reads the report.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/checker/finding.h"
#include "sim/fix/patch.h"
#include "sim/fix/standard_input.h"
#include "sim/launch/run.h"

namespace aivsim::fix {

struct Program {
  /// The sources, or one launch file.
  CompileRequest compile;
  SimulationOptions options;
  std::vector<std::string> arguments;
  std::vector<launch::Parameter> parameters;
};

struct Trial {
  int status = 0;
  /// Whether `main` returned 0 and no finding ended a launch, so that the program had no cause to stop early.
  bool went_through = false;
  /// The kernel and the block count of each.
  std::vector<std::pair<std::string, uint64_t>> launches;
  /// Of all launches, each once, without those that the user accepts. They have what the JSON report says, but notes.
  std::vector<Finding> errors;
  /// CODE@FILE for each error that the user accepts.
  std::set<std::string> accepted;
  /// Where a tensor is enqueued and not dequeued.
  std::vector<SourceLine> leftovers;

  bool has(isa::Code code) const;
};

/// Whether `after` has the launches of `before`. It may go on from there only where `before` may have been cut short.
bool repeats_launches(const Trial& before, const Trial& after);

/// Whether one sync would mend both.
bool is_same(const Finding& a, const Finding& b);

/// Throws InputError if the program cannot be built or run.
Trial run_trial(const Program& program, const Texts& replaced_files, RepeatedInput& input);

}  // namespace aivsim::fix
