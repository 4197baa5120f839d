// The barriers and mailboxes between cores.
#pragma once

#include <map>
#include <systemc>

#include "models/moment.h"

namespace aivsim::models {

class CrossCoreAccess : public virtual sc_core::sc_interface {
 public:
  struct Signal {
    Cycle cycle = 0;
    InstructionRef instruction;
  };

  virtual void signal(const isa::Channel& channel, uint32_t block, const Signal& signal) = 0;
  /// Counts a wait, and returns the round that ends it.
  virtual uint64_t begin_wait(const isa::Channel& channel, uint32_t block) = 0;
  /// The round's last signal, once all of them have a time. Until then `waiter` hears of the next complete round.
  virtual std::optional<Signal> end_of(const isa::Channel& channel, uint64_t round, Waiter& waiter) = 0;
};

class CrossCore final : public CrossCoreAccess, public sc_core::sc_module {
 public:
  explicit CrossCore(const sc_core::sc_module_name& name) : sc_module(name) {}

  void signal(const isa::Channel& channel, uint32_t block, const Signal& signal) override;
  uint64_t begin_wait(const isa::Channel& channel, uint32_t block) override;
  std::optional<Signal> end_of(const isa::Channel& channel, uint64_t round, Waiter& waiter) override;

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
  std::vector<Waiter*> waiting_;
};

}  // namespace aivsim::models
