#include "models/cross_core.h"

namespace aivsim::models {
namespace {

bool is_mailbox(const isa::Channel& channel) { return channel.kind == isa::Channel::Kind::mailbox; }
uint32_t signals_per_round(const isa::Channel& channel) { return is_mailbox(channel) ? 1 : channel.members; }

}  // namespace

CrossCore::Counts& CrossCore::counts_of(const isa::Channel& channel, uint32_t block) {
  return state_of(channel).by_block[is_mailbox(channel) ? 0 : block];
}

void CrossCore::signal(const isa::Channel& channel, uint32_t block, const Signal& signal) {
  std::vector<Round>& rounds = state_of(channel).rounds;
  const uint64_t number = counts_of(channel, block).signals++;
  if (number == rounds.size()) rounds.emplace_back();
  Round& round = rounds[number];
  if (signal.cycle > round.last.cycle) round.last = signal;
  if (++round.arrived != signals_per_round(channel)) return;
  for (Waiter* scalar : waiting_) scalar->on_news();
  waiting_.clear();
}

uint64_t CrossCore::begin_wait(const isa::Channel& channel, uint32_t block) {
  return counts_of(channel, block).waits++;
}

std::optional<CrossCore::Signal> CrossCore::end_of(const isa::Channel& channel, uint64_t round, Waiter& waiter) {
  const std::vector<Round>& rounds = state_of(channel).rounds;
  if (round < rounds.size() && rounds[round].arrived >= signals_per_round(channel)) return rounds[round].last;
  waiting_.push_back(&waiter);
  return std::nullopt;
}

}  // namespace aivsim::models
