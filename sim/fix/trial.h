// Runs the user's program with some of its files replaced, and reads the report.
#pragma once

#include <string>
#include <vector>

#include "sim/checker/finding.h"
#include "sim/fix/patch.h"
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
  /// Of all launches, each once. They have all that the JSON report says, but notes.
  std::vector<Finding> errors;
  /// Where a tensor is enqueued and not dequeued.
  std::vector<SourceLine> leftovers;

  bool has(isa::Code code) const;
};

/// Whether one sync would mend both.
bool is_same(const Finding& a, const Finding& b);

/// Throws InputError if the program cannot be built or run.
Trial run_trial(const Program& program, const Texts& replaced_files);

}  // namespace aivsim::fix
