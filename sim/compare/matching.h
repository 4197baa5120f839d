// Which launch, line or finding of the new report stands for which of the old.
#pragma once

#include "sim/compare/stored_report.h"

namespace aivsim::compare {

/// One of the two may be null.
template <typename Item>
struct Match {
  const Item* before = nullptr;
  const Item* after = nullptr;

  const Item& latest() const { return after != nullptr ? *after : *before; }
};

/// A kernel's n-th launch with its n-th. If as many are left over on both sides, kernels were renamed.
std::vector<Match<StoredLaunch>> match_launches(const StoredReport& before, const StoredReport& after);

/// `by_text`, wherever they have moved; otherwise by file and number.
std::vector<Match<PathLine>> match_lines(const StoredLaunch& before, const StoredLaunch& after, bool by_text);
std::vector<Match<StoredFinding>> match_findings(const StoredReport& before, const StoredReport& after, bool by_text);

}  // namespace aivsim::compare
