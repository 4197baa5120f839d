// Whether a run shows what its lesson teaches.
#pragma once

#include <optional>

#include "sim/learn/lessons.h"

namespace aivsim::learn {

/// The texts of --json and --trace.
struct RunRecord {
  std::string report;
  std::string trace;
};

/// Why the run does not meet the goal, if it does not.
std::optional<Bilingual> shortfall(const Goal& goal, const RunRecord& run);

}  // namespace aivsim::learn
