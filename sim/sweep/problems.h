// A problem is a set of shapes and types. Only times for the same problem can be compared.
#pragma once

#include <span>

#include "sim/launch/launch_file.h"
#include "sim/sweep/results.h"

namespace aivsim::sweep {

/// "x float32[1000], z float32[1000]": the tensors that are filled or are outputs.
std::string problem_of(const launch::LaunchFile& file);

/// Returns the `names` whose values only change with the problem. A combination whose problem is empty, since the
/// launch file refuses it, gets that of the others with these values.
std::vector<std::string> settle_problems(const std::vector<std::string>& names,
                                         const std::vector<Combination>& combinations,
                                         std::vector<std::string>& problems);

struct Problem {
  /// "n=1000", or else its tensors.
  std::string label;
  /// The ok ones first, fastest first.
  std::span<const Point> points;

  const Point* best() const { return points.front().status == Status::ok ? points.data() : nullptr; }
};

/// These two need ranked points.
std::vector<Problem> problems_in(const Results& results);

struct BestOverAll {
  /// One of the points that have this tiling.
  const Point* point = nullptr;
  /// Its time over each problem's best: the geometric mean, and the greatest.
  double mean_ratio = 1;
  double worst_ratio = 1;
};

/// Of the tilings that are ok for every problem, the one with the least mean. None without anything to choose from.
std::optional<BestOverAll> best_over_all(const Results& results);

}  // namespace aivsim::sweep
