// Collects a launch's findings. Wording one is slow, so it is done only for the first time that it happened.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "models/events/observer.h"
#include "sim/checker/finding.h"

namespace aivsim::checker {

/// Where and when something happened.
struct Occurrence {
  models::Place place;
  isa::SiteId site = isa::no_site;
  isa::Pipe pipe = isa::Pipe::scalar;
  isa::InstructionId instruction = isa::no_instruction;
  /// As Instruction::turn; 0 if unknown.
  uint32_t turn = 0;
};

inline Occurrence occurrence_of(models::Place place, const isa::Instruction& instruction) {
  return {place, instruction.site, instruction.pipe, instruction.id, instruction.turn};
}

FindingPlace place_of(const Occurrence& occurrence, std::string label = {});

class FindingLog {
 public:
  /// Counts one instruction. `word` fills in a Finding that has its code and `at`, but no label.
  /// A finding `follows` another site's only if it does so each time.
  template <typename Word>
  void add(isa::Code code, const Occurrence& at, const Occurrence& other, isa::SiteId follows, const Word& word) {
    const auto [found, added] = entries_.try_emplace({code, at.site, other.site});
    Entry& entry = found->second;
    ++entry.count;
    if (!added && rank(at, follows) >= rank(entry.at, entry.follows)) return;
    entry = {{.code = code, .at = place_of(at)}, at, other, follows, entry.count};
    word(entry.finding);
  }
  template <typename Word>
  void add(isa::Code code, const Occurrence& at, const Word& word) {
    add(code, at, {}, isa::no_site, word);
  }

  /// One for each code and pair of lines, errors first.
  std::vector<Finding> take(uint32_t block_dim);

 private:
  struct Entry {
    Finding finding;
    Occurrence at;
    Occurrence other;
    isa::SiteId follows = isa::no_site;
    uint64_t count = 0;
  };

  static std::tuple<bool, uint32_t, isa::InstructionId, uint32_t> rank(const Occurrence& at, isa::SiteId follows) {
    return {follows != isa::no_site, at.place.block, at.instruction, at.turn};
  }

  std::map<std::tuple<isa::Code, isa::SiteId, isa::SiteId>, Entry> entries_;
};

}  // namespace aivsim::checker
