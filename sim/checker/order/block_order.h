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

  /// A small store can be a flag: what follows a read that sees it comes after all that `clock` vouches for. A store
  /// replaces the flag's earlier ones, and an atomic adds to them.
  void publish(uint32_t block, uint64_t address, const Clock& clock, bool adds);
  /// It counts from instruction `read` on. Returns whether the block has learnt anything.
  bool observe(uint32_t block, uint64_t address, InstructionId read);

  /// How many times a block has learnt of others.
  size_t weight() const { return weight_; }
  /// Keeps, of what blocks have learnt, the latest and what `need` has asked for since the last call.
  void thin_out();
  /// `ended` will still be asked about the block's instructions in this range.
  void need(uint32_t block, InstructionId first, InstructionId last);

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
    /// Those that every waiter has left far behind are dropped.
    std::deque<Round> rounds;
    size_t dropped = 0;
    /// By block; a mailbox counts all blocks as one.
    std::map<uint32_t, size_t> signals;
    std::map<uint32_t, size_t> waits;
    /// By block: the pipe of its last signal, and what all its signals vouch for together.
    std::map<uint32_t, std::pair<Pipe, Clock>> fired;

    Round& round(size_t number) { return rounds[number - std::min(number, dropped)]; }
    size_t round_count() const { return dropped + rounds.size(); }
  };
  struct Arrival {
    InstructionId wait;
    View view;
    bool is_needed = false;
  };
  struct Published {
    Clock clock;
    /// What its block knew of others.
    View view;
  };

  static void let_overtake(Meeting& meeting, uint32_t block, size_t number, const Clock& clock);
  static void drop_old_rounds(Meeting& meeting);
  void arrive(uint32_t block, InstructionId from, View view);
  View view_of(uint32_t block, InstructionId progress) const;

  std::map<std::pair<isa::Channel::Kind, uint64_t>, Meeting> meetings_;
  std::unordered_map<uint32_t, std::vector<Arrival>> arrivals_;
  /// By address, then by block.
  std::unordered_map<uint64_t, std::map<uint32_t, Published>> published_;
  size_t weight_ = 0;
};

}  // namespace aivsim::checker
