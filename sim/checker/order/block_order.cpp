#include "sim/checker/order/block_order.h"

#include <utility>

namespace aivsim::checker {
namespace {

bool is_mailbox(const Record& record) { return record.channel == isa::Channel::Kind::mailbox; }

void join_views(std::map<uint32_t, Clock>& into, const std::map<uint32_t, Clock>& from) {
  for (const auto& [block, clock] : from) into[block].join(clock);
}

bool view_covers(const std::map<uint32_t, Clock>& view, const std::map<uint32_t, Clock>& other) {
  return std::ranges::all_of(other, [&](const auto& entry) {
    const auto found = view.find(entry.first);
    return found != view.end() && std::ranges::equal(found->second, entry.second, std::greater_equal());
  });
}

}  // namespace

void BlockOrder::clear() {
  meetings_.clear();
  arrivals_.clear();
  if (!published_.empty()) published_ = {};
}

void BlockOrder::signal(uint32_t block, const Record& signal, const Clock& clock) {
  Meeting& meeting = meetings_[{signal.channel, signal.key}];
  const size_t number = meeting.signals[is_mailbox(signal) ? 0 : block]++;
  if (number == meeting.rounds.size()) meeting.rounds.emplace_back();
  auto& [last_pipe, fired] = meeting.fired[block];
  if (std::exchange(last_pipe, signal.pipe) != signal.pipe && !is_mailbox(signal))
    let_overtake(meeting, block, number, clock);
  fired.join(clock);
  Round& round = meeting.rounds[number];
  if (round.view) return;

  if (const View known = view_of(block, clock[progress_lane]); known && known != round.last_joined) {
    join_views(round.clocks, *known);
    round.last_joined = known;
  }
  round.clocks[block].join(fired);
  if (++round.signals >= signal.members || is_mailbox(signal)) {
    round.view = std::make_shared<std::map<uint32_t, Clock>>(std::exchange(round.clocks, {}));
  }
}

/// A flag only counts, so a signal on another pipe can fire in place of the block's open ones.
void BlockOrder::let_overtake(Meeting& meeting, uint32_t block, size_t number, const Clock& clock) {
  for (size_t open = meeting.waits[block]; open < number; ++open) {
    Round& round = meeting.rounds[open];
    Clock& vouched = (round.view ? *round.view : round.clocks)[block];
    for (size_t lane = 0; lane < lane_count; ++lane) vouched[lane] = std::min(vouched[lane], clock[lane]);
  }
}

bool BlockOrder::pass(uint32_t block, const Record& wait, Clock& known) {
  Meeting& meeting = meetings_[{wait.channel, wait.key}];
  size_t& number = meeting.waits[is_mailbox(wait) ? 0 : block];
  if (number >= meeting.rounds.size() || !meeting.rounds[number].view) return false;
  const Round& round = meeting.rounds[number++];

  View view = round.view;
  if (const View old = view_of(block, wait.id); old && old != round.last_joined && !view_covers(*view, *old)) {
    auto joined = std::make_shared<std::map<uint32_t, Clock>>(*view);
    join_views(*joined, *old);
    view = std::move(joined);
  }
  if (const auto own = view->find(block); own != view->end()) known.join(own->second);
  arrivals_[block].push_back({wait.id, std::move(view)});
  return true;
}

void BlockOrder::publish(uint32_t block, uint64_t address, const Clock& clock) { published_[address] = {block, clock}; }

void BlockOrder::observe(uint32_t block, uint64_t address, InstructionId read) {
  const auto found = published_.find(address);
  if (found == published_.end() || found->second.block == block) return;
  const auto& [writer, clock] = found->second;
  const View old = view_of(block, read);
  if (old && old->contains(writer) && old->at(writer)[progress_lane] >= clock[progress_lane]) return;

  auto view = std::make_shared<std::map<uint32_t, Clock>>();
  for (const View& known : {old, view_of(writer, clock[progress_lane])}) {
    if (known) join_views(*view, *known);
  }
  (*view)[writer].join(clock);
  arrivals_[block].push_back({read, std::move(view)});
}

BlockOrder::View BlockOrder::view_of(uint32_t block, InstructionId progress) const {
  const auto found = arrivals_.find(block);
  if (found == arrivals_.end()) return nullptr;
  const auto later = std::ranges::upper_bound(found->second, progress, {}, &Arrival::wait);
  return later == found->second.begin() ? nullptr : std::prev(later)->view;
}

InstructionId BlockOrder::ended(uint32_t block, const Clock& clock, uint32_t other, size_t lane) const {
  if (block == other) return clock[lane];
  const View view = view_of(block, clock[progress_lane]);
  if (!view) return isa::no_instruction;
  const auto found = view->find(other);
  if (found == view->end()) return isa::no_instruction;
  // Whether other cores see Scalar's earlier stores is up to its cache, which has a check of its own.
  return found->second[lane == isa::index_of(Pipe::scalar) ? progress_lane : lane];
}

}  // namespace aivsim::checker
