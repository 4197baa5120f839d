// Happens-before between blocks. Blocks that never wait for another cost nothing here.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "sim/checker/order/record.h"

namespace aivsim::checker {

class BlockOrder {
 public:
  void clear();

  /// `clock` is what has ended in the block when the signal fires.
  void signal(uint32_t block, const Record& signal, const Clock& clock);
  /// False, and without effect, until all the signals that the wait needs have come. They may vouch for the block's
  /// own work too, which `known` then learns.
  bool pass(uint32_t block, const Record& wait, Clock& known);

  /// A word that Scalar writes past its cache, or a line that it writes back, can be a flag: a poll comes after the
  /// write that it sees.
  void publish(uint32_t block, uint64_t address, const Clock& clock);
  void observe(uint32_t block, uint64_t address, InstructionId read);

  /// How far `lane` of block `other` has ended, for something in `block` that starts after `clock`.
  InstructionId ended(uint32_t block, const Clock& clock, uint32_t other, size_t lane) const;

 private:
  /// What is known to have ended in each block. All members of a barrier share one.
  using View = std::shared_ptr<const std::map<uint32_t, Clock>>;

  struct Round {
    std::map<uint32_t, Clock> clocks;
    View last_joined;
    uint32_t signals = 0;
    /// Set once the round is complete.
    std::shared_ptr<std::map<uint32_t, Clock>> view;
  };
  struct Meeting {
    std::deque<Round> rounds;
    /// By block; a mailbox counts all blocks as one.
    std::map<uint32_t, size_t> signals;
    std::map<uint32_t, size_t> waits;
    /// By block: the pipe of its last signal, and what all its signals vouch for together.
    std::map<uint32_t, std::pair<Pipe, Clock>> fired;
  };
  struct Arrival {
    InstructionId wait;
    View view;
  };

  struct Published {
    uint32_t block;
    Clock clock;
  };

  static void let_overtake(Meeting& meeting, uint32_t block, size_t number, const Clock& clock);
  View view_of(uint32_t block, InstructionId progress) const;

  std::map<std::pair<isa::Channel::Kind, uint64_t>, Meeting> meetings_;
  std::unordered_map<uint32_t, std::vector<Arrival>> arrivals_;
  std::unordered_map<uint64_t, Published> published_;
};

}  // namespace aivsim::checker
