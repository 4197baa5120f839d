// The points of a sweep as lines on a chart, and what they show of UB's limit.
#pragma once

#include "sim/sweep/axes.h"
#include "sim/sweep/phrase.h"

namespace aivsim::sweep {

/// The points that differ only along the bottom, from left to right.
struct Series {
  std::string label;
  std::vector<const Point*> points;
};

/// Those of one problem stand together.
std::vector<Series> series_of(const Results& results, const HorizontalAxis& axis);

struct UbLimit {
  /// Only if the points that fit lead to it.
  std::optional<double> figure;
  Bilingual caption;
};

/// None if no point overflows.
std::optional<UbLimit> ub_limit_of(const Series& series, const HorizontalAxis& axis);

}  // namespace aivsim::sweep
