// The barriers and mailboxes between cores.
#pragma once

#include <map>

#include "models/launch_context.h"

namespace aivsim::models {

class CrossCore : public sc_core::sc_module {
 public:
  explicit CrossCore(const sc_core::sc_module_name& name) : sc_module(name) {}

  struct Signal {
    Cycle cycle = 0;
    InstructionRef instruction;
  };

  void signal(const isa::Channel& channel, uint32_t block, const Signal& signal);
  /// Counts a wait, and returns the round that ends it.
  uint64_t begin_wait(const isa::Channel& channel, uint32_t block);
  /// The round's last signal, once all of them have a time.
  std::optional<Signal> end_of(const isa::Channel& channel, uint64_t round);
  /// Wakes it once, when a round is next complete.
  void wake_on_progress(Timed& scalar) { waiting_.push_back(&scalar); }

  void clear() {
    channels_.clear();
    waiting_.clear();
  }

 private:
  struct Round {
    uint32_t arrived = 0;
    Signal last;
  };
  struct Counts {
    uint64_t signals = 0;
    uint64_t waits = 0;
  };
  struct State {
    std::map<uint32_t, Counts> by_block;
    std::vector<Round> rounds;
  };

  State& state_of(const isa::Channel& channel) { return channels_[{channel.kind, channel.key}]; }
  Counts& counts_of(const isa::Channel& channel, uint32_t block);

  std::map<std::pair<isa::Channel::Kind, uint64_t>, State> channels_;
  std::vector<Timed*> waiting_;
};

}  // namespace aivsim::models
