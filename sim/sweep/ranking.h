#pragma once

#include "sim/sweep/results.h"

namespace aivsim::sweep {

inline constexpr double least_tie_margin = 0.05;

/// The model cannot order two points whose times lie closer than this share of the lesser.
double tie_margin(const Point& one, const Point& other);

/// Groups the points by problem. In each, the ok ones come first, fastest first, and get their ranks. The others keep
/// the order of the sweep.
void rank(std::vector<Point>& points);

/// All that follows needs ranked points. Null if there is none.
const Point* smallest_failing(const Results& results);
/// As people read them: ranked, but by size for --edges.
std::vector<const Point*> rows_of(const Results& results);
/// "1", "=2" for a tie, or nothing.
std::string rank_text(const Point& point);
/// 0 or 1.
int exit_status_of(const Results& results);

/// Joins shards, each with the name of its file. Throws InputError unless they belong together.
Results merge(const std::vector<std::pair<std::string, Results>>& shards);

}  // namespace aivsim::sweep
