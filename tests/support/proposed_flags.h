#pragma once

#include <set>
#include <string>

#include "tests/support/json.h"

namespace aivsim::test {

/// The syncs that the findings with this code offer as their fix.
inline std::set<std::string> proposed_flags(const Simulated& run, const std::string& code) {
  std::set<std::string> flags;
  for (const Json& finding : run.findings()) {
    if (finding["code"].text() == code) flags.insert(finding["fix"]["sync"].text());
  }
  return flags;
}

}  // namespace aivsim::test
