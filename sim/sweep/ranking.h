#pragma once

#include "sim/sweep/results.h"

namespace aivsim::sweep {

/// The model cannot order two times that lie closer than this share of the lesser.
inline constexpr double tie_margin = 0.05;

/// Puts the ok points first, fastest first, and gives them their ranks. The others keep the order of the sweep.
void rank(std::vector<Point>& points);

/// These need ranked points; each gives null if there is none.
const Point* best_point(const Results& results);
const Point* smallest_failing(const Results& results);

/// As people read them: ranked, but by size for --edges.
std::vector<const Point*> rows_of(const Results& results);
/// "1", "=2" for a tie, or nothing.
std::string rank_text(const Results& results, const Point& point);
/// The verdict, a sentence in each line.
std::vector<std::string> summary_of(const Results& results);

/// Joins shards, each with the name of its file. Throws InputError unless they belong together.
Results merge(const std::vector<std::pair<std::string, Results>>& shards);

}  // namespace aivsim::sweep
