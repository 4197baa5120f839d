// From code addresses of the running program to its source, by DWARF.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/source/source.h"

namespace aivsim {

struct SourcePoint {
  SourceLine source;
  /// From 1; 0 if unknown.
  int column = 0;
};

/// The address's own line, then the call of each function that was inlined around it. Empty without debug information,
/// and for the simulator's own code.
std::vector<SourcePoint> points_at(uintptr_t address);

/// The column of a site's call on its line; 0 if unknown.
int column_of(isa::SiteId site);

}  // namespace aivsim
