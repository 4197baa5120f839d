#pragma once

#include "sim/sweep/results.h"

namespace aivsim::sweep {

/// Time and UB use against the tile size, or else another parameter, as inline SVG with a legend. Each mark links to
/// the element with the id "point-INDEX".
std::string charts_of(const Results& results);

}  // namespace aivsim::sweep
