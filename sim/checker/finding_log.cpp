#include "sim/checker/finding_log.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/checker/wording.h"

namespace aivsim::checker {
namespace {

/// The block and the round of the loop, where there are several.
std::string when_note(const Finding& finding, uint32_t turn, uint32_t other_turn, uint32_t block_dim) {
  const bool one_block = !finding.other || finding.other->block == finding.at.block;
  std::string note;
  if (block_dim > 1 && one_block) note = fmt::format(" in block {}, on core {}", finding.at.block, finding.at.core);
  if (turn > 1 || (turn == 1 && (finding.count > block_dim || other_turn > 1))) {
    const std::string line = line_phrase(finding.at.source, finding.other.value_or(finding.at).source);
    note += fmt::format("{} the {} time that {} runs", note.empty() ? "" : ",", ordinal(turn), line);
    if (finding.other && other_turn != 0 && std::max(turn, other_turn) > 1) {
      note += fmt::format(", against the {} time for {}", ordinal(other_turn),
                          line_phrase(finding.other->source, finding.at.source));
    }
  }
  return note.empty() ? note : "found" + note;
}

}  // namespace

FindingPlace place_of(const Occurrence& occurrence, std::string label) {
  return {.source = line_of(occurrence.site),
          .callers = callers_of(occurrence.site),
          .block = occurrence.place.block,
          .core = occurrence.place.core,
          .pipe = occurrence.pipe,
          .instruction = occurrence.instruction,
          .label = std::move(label),
          .api = isa::site_of(occurrence.site).api};
}

std::vector<Finding> FindingLog::take(uint32_t block_dim) {
  std::vector<Finding> all;
  for (auto& [key, entry] : entries_) {
    Finding& finding = all.emplace_back(std::move(entry.finding));
    finding.count = entry.count;
    if (entry.follows != isa::no_site) finding.follows = line_of(entry.follows);
    if (std::string when = when_note(finding, entry.at.turn, entry.other.turn, block_dim); !when.empty()) {
      finding.notes.push_back(std::move(when));
    }
  }
  entries_.clear();
  std::ranges::stable_sort(all, {}, [](const Finding& finding) {
    return std::tuple(finding.severity(), finding.follows.has_value(), finding.at.block, finding.at.instruction,
                      finding.at.source.line);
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
