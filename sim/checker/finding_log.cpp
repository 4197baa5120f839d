#include "sim/checker/finding_log.h"

#include <algorithm>

namespace aivsim::checker {

FindingPlace place_of(const Occurrence& occurrence, std::string label) {
  return {line_of(occurrence.site), callers_of(occurrence.site), occurrence.place.block, occurrence.place.core,
          occurrence.pipe,          occurrence.instruction,      std::move(label)};
}

std::vector<Finding> FindingLog::take() {
  std::vector<Finding> all;
  for (auto& [key, finding] : entries_) all.push_back(std::move(finding));
  entries_.clear();
  std::ranges::stable_sort(all, {}, [](const Finding& finding) {
    return std::tuple(finding.severity(), finding.at.block, finding.at.instruction, finding.at.source.line);
  });

  std::vector<Finding> merged;
  std::map<std::tuple<isa::Code, SourceLine, SourceLine>, size_t> positions;
  for (Finding& finding : all) {
    const SourceLine other = finding.other ? finding.other->source : SourceLine{};
    const auto [position, added] = positions.try_emplace({finding.code, finding.at.source, other}, merged.size());
    if (added) {
      merged.push_back(std::move(finding));
    } else {
      merged[position->second].count += finding.count;
    }
  }
  return merged;
}

}  // namespace aivsim::checker
