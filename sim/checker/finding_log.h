// Collects a launch's findings. Wording one is slow, so it is done only for the first time that it happened.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "models/observer.h"
#include "sim/checker/finding.h"

namespace aivsim::checker {

/// Where and when something happened.
struct Occurrence {
  models::Place place;
  isa::SiteId site = isa::no_site;
  isa::Pipe pipe = isa::Pipe::scalar;
  isa::InstructionId instruction = isa::no_instruction;
};

inline Occurrence occurrence_of(models::Place place, const isa::Instruction& instruction) {
  return {place, instruction.site, instruction.pipe, instruction.id};
}

FindingPlace place_of(const Occurrence& occurrence, std::string label = {});

class FindingLog {
 public:
  /// Counts one instruction. `word` fills in a Finding that has its code and `at`, but no label.
  template <typename Word>
  void add(isa::Code code, const Occurrence& at, isa::SiteId other, const Word& word) {
    const auto [entry, added] = entries_.try_emplace({code, at.site, other});
    Finding& finding = entry->second;
    const uint64_t count = added ? 1 : finding.count + 1;
    if (added || std::tie(at.place.block, at.instruction) < std::tie(finding.at.block, finding.at.instruction)) {
      finding = {.code = code, .at = place_of(at)};
      word(finding);
    }
    finding.count = count;
  }
  template <typename Word>
  void add(isa::Code code, const Occurrence& at, const Word& word) {
    add(code, at, isa::no_site, word);
  }

  /// One for each code and pair of lines, errors first.
  std::vector<Finding> take();

 private:
  std::map<std::tuple<isa::Code, isa::SiteId, isa::SiteId>, Finding> entries_;
};

}  // namespace aivsim::checker
