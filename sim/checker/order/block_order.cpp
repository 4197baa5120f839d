#include "sim/checker/order/block_order.h"

#include <utility>

namespace aivsim::checker {
namespace {

bool is_mailbox(const Record& record) { return record.channel == isa::Channel::Kind::mailbox; }

void join_views(std::map<uint32_t, Clock>& into, const std::map<uint32_t, Clock>& from) {
  for (const auto& [block, clock] : from) into[block].join(clock);
}

bool covers(const std::map<uint32_t, Clock>& view, uint32_t block, const Clock& clock) {
  const auto found = view.find(block);
  return found != view.end() && std::ranges::equal(found->second, clock, std::greater_equal());
}

bool view_covers(const std::map<uint32_t, Clock>& view, const std::map<uint32_t, Clock>& other) {
  return std::ranges::all_of(other, [&](const auto& entry) { return covers(view, entry.first, entry.second); });
}

}  // namespace

void BlockOrder::clear() {
  meetings_.clear();
  arrivals_.clear();
  weight_ = 0;
  if (!published_.empty()) published_ = {};
}

void BlockOrder::signal(uint32_t block, const Record& signal, const Clock& clock) {
  Meeting& meeting = meetings_[{signal.channel, signal.key}];
  const size_t number = meeting.signals[is_mailbox(signal) ? 0 : block]++;
  if (number == meeting.round_count()) meeting.rounds.emplace_back();
  auto& [last_pipe, fired] = meeting.fired[block];
  if (std::exchange(last_pipe, signal.pipe) != signal.pipe && !is_mailbox(signal))
    let_overtake(meeting, block, number, clock);
  fired.join(clock);
  Round& round = meeting.round(number);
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
  const auto waits = meeting.waits.find(block);
  for (size_t open = waits != meeting.waits.end() ? waits->second : meeting.dropped; open < number; ++open) {
    Round& round = meeting.round(open);
    Clock& vouched = (round.view ? *round.view : round.clocks)[block];
    for (size_t lane = 0; lane < lane_count; ++lane) vouched[lane] = std::min(vouched[lane], clock[lane]);
  }
}

bool BlockOrder::pass(uint32_t block, const Record& wait, Clock& known) {
  Meeting& meeting = meetings_[{wait.channel, wait.key}];
  size_t& number = meeting.waits[is_mailbox(wait) ? 0 : block];
  if (number >= meeting.round_count() || !meeting.round(number).view) return false;
  const Round& round = meeting.round(number++);

  View view = round.view;
  if (const View old = view_of(block, wait.id); old && old != round.last_joined && !view_covers(*view, *old)) {
    auto joined = std::make_shared<std::map<uint32_t, Clock>>(*view);
    join_views(*joined, *old);
    view = std::move(joined);
  }
  if (const auto own = view->find(block); own != view->end()) known.join(own->second);
  arrive(block, wait.id, std::move(view));
  return true;
}

void BlockOrder::publish(uint32_t block, uint64_t address, const Clock& clock, bool adds) {
  auto& writers = published_[address];
  if (!adds) std::erase_if(writers, [&](const auto& entry) { return entry.first != block; });
  writers[block] = {clock, view_of(block, clock[progress_lane])};
}

bool BlockOrder::observe(uint32_t block, uint64_t address, InstructionId read) {
  const auto writers = published_.find(address);
  if (writers == published_.end()) return false;
  const View old = view_of(block, read);
  std::shared_ptr<std::map<uint32_t, Clock>> view;
  for (const auto& [writer, published] : writers->second) {
    if (writer == block || (old && covers(*old, writer, published.clock))) continue;
    if (!view) view = std::make_shared<std::map<uint32_t, Clock>>(old ? *old : std::map<uint32_t, Clock>());
    if (published.view) join_views(*view, *published.view);
    (*view)[writer].join(published.clock);
  }
  if (!view) return false;
  arrive(block, read, std::move(view));
  return true;
}

void BlockOrder::arrive(uint32_t block, InstructionId from, View view) {
  std::vector<Arrival>& arrivals = arrivals_[block];
  if (arrivals.empty() || arrivals.back().wait < from) {
    arrivals.push_back({from});
    ++weight_;
  }
  arrivals.back().view = std::move(view);
}

void BlockOrder::need(uint32_t block, InstructionId first, InstructionId last) {
  const auto found = arrivals_.find(block);
  if (found == arrivals_.end()) return;
  std::vector<Arrival>& arrivals = found->second;
  auto arrival = std::ranges::upper_bound(arrivals, first, {}, &Arrival::wait);
  if (arrival != arrivals.begin()) --arrival;
  for (; arrival != arrivals.end() && arrival->wait <= last; ++arrival) arrival->is_needed = true;
}

void BlockOrder::thin_out() {
  weight_ = 0;
  for (auto& [block, arrivals] : arrivals_) {
    arrivals.back().is_needed = true;
    std::erase_if(arrivals, [](const Arrival& arrival) { return !arrival.is_needed; });
    for (Arrival& arrival : arrivals) arrival.is_needed = false;
    weight_ += arrivals.size();
  }
  for (auto& [channel, meeting] : meetings_) drop_old_rounds(meeting);
}

// A group's waiter is unknown until its first wait, hence the margin. One that comes later still gets a newer round.
void BlockOrder::drop_old_rounds(Meeting& meeting) {
  constexpr size_t margin = 256;
  if (meeting.waits.empty()) return;
  const size_t slowest =
      std::ranges::min_element(meeting.waits, {}, [](const auto& entry) { return entry.second; })->second;
  for (; meeting.dropped + margin < slowest; ++meeting.dropped) meeting.rounds.pop_front();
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
