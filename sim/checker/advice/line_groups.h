// Sites that one edit concerns: those on one source line, and those that were joined.
#pragma once

#include <map>

#include "sim/source/source.h"

namespace aivsim::checker {

class LineGroups {
 public:
  /// The same for all sites of a group.
  isa::SiteId root(isa::SiteId site) {
    if (site >= parents_.size()) parents_.resize(site + 1, isa::no_site);
    if (parents_[site] == isa::no_site) parents_[site] = by_line_.try_emplace(line_of(site), site).first->second;
    while (parents_[site] != site) site = parents_[site];
    return site;
  }
  void join(isa::SiteId a, isa::SiteId b) {
    const isa::SiteId joined = root(a), kept = root(b);
    parents_[joined] = kept;
  }

 private:
  std::vector<isa::SiteId> parents_;
  std::map<SourceLine, isa::SiteId> by_line_;
};

}  // namespace aivsim::checker
