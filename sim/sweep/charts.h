#pragma once

#include "sim/sweep/results.h"

namespace aivsim::sweep {

/// Time and UB use against the tile size, or else another parameter: a small SVG chart for each setting of the others.
/// Each mark links to the element with the id "point-INDEX".
std::string charts_of(const Results& results);

}  // namespace aivsim::sweep
