#include "sim/checker/consequences.h"

#include <algorithm>

namespace aivsim::checker {
namespace {

using isa::Code;

bool is_race(Code code) { return code <= Code::cross_core_race; }

bool involves(const Finding& finding, const SourceLine& line) {
  return finding.at.source == line || (finding.other && finding.other->source == line);
}

bool follows(const Finding& effect, const Finding& cause) {
  const bool stray_access = cause.code == Code::out_of_bounds || cause.code == Code::queue_misuse;
  if (effect.code == Code::uninitialized) {
    // Bytes that arrive late, or in the wrong place, leave others unwritten.
    return stray_access || cause.code == Code::read_after_write || cause.code == Code::bad_argument;
  }
  if (effect.code == Code::cache_line_conflict || effect.code == Code::stale_cache) {
    return is_race(cause.code) && cause.other && involves(effect, cause.at.source) &&
           involves(effect, cause.other->source);
  }
  if (effect.code == Code::cross_core_race) return cause.code == Code::deadlock;
  if (is_race(effect.code)) return stray_access && involves(effect, cause.at.source);
  // Which syncs are needed cannot be told while the kernel is wrong.
  return effect.code == Code::needless_sync && cause.severity() == isa::Severity::error;
}

}  // namespace

void drop_consequences(std::vector<Finding>& findings) {
  if (findings.size() < 2) return;
  std::vector<Finding> causes;
  for (const Finding& finding : findings) {
    if (std::ranges::none_of(findings, [&](const Finding& cause) { return follows(finding, cause); }))
      causes.push_back(finding);
  }
  findings = std::move(causes);
}

}  // namespace aivsim::checker
