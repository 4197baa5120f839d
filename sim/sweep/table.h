// The cells that the terminal's table and the page's share.
#pragma once

#include "sim/sweep/phrase.h"
#include "sim/sweep/results.h"

namespace aivsim::sweep {

using Row = std::vector<Bilingual>;

/// The last cell is prose; the others are short.
Row heading_row(const Results& results);
Row row_for(const Results& results, const Point& point);
/// Whether a gap should part it from the row above.
bool starts_problem(const Results& results, const Point& point);

}  // namespace aivsim::sweep
