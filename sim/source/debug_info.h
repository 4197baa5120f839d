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

  auto operator<=>(const SourcePoint&) const = default;
};

/// The address's own line, then the call of each function that was inlined around it. Empty without debug information,
/// and for the simulator's own code.
std::vector<SourcePoint> points_at(uintptr_t address);

/// The column of a site's call on its line; 0 if unknown.
int column_of(isa::SiteId site);

/// All that is known of a site, without the addresses that only its own process can read.
struct ResolvedSite {
  SourceLine source;
  std::string api;
  isa::CallKind kind = isa::CallKind::free;
  std::vector<SourcePoint> frames;

  auto operator<=>(const ResolvedSite&) const = default;
};

ResolvedSite resolve_site(isa::SiteId site);
/// Makes another process's site one of ours. For one thread only.
isa::SiteId adopt_site(ResolvedSite site);

}  // namespace aivsim
