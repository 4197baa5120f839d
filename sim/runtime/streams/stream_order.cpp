#include "sim/runtime/streams/stream_order.h"

#include <algorithm>

namespace aivsim::runtime {
namespace {

uint64_t ticket_of(const StreamClock& clock, StreamId stream) {
  const auto found = clock.find(stream);
  return found != clock.end() ? found->second : 0;
}

}  // namespace

bool are_ordered(const Task& a, const Task& b) {
  return a.stream == b.stream || a.ticket <= ticket_of(b.after, a.stream) || b.ticket <= ticket_of(a.after, b.stream);
}

std::vector<const Task*> StreamOrder::unordered_with(StreamId stream) const {
  const auto waits = waits_.find(stream);
  std::vector<const Task*> tasks;
  for (const auto& [other, queue] : queues_) {
    if (other == stream) continue;
    const uint64_t ended = waits != waits_.end() ? ticket_of(waits->second, other) : 0;
    for (auto task = queue.tasks.rbegin(); task != queue.tasks.rend() && task->ticket > ended; ++task)
      tasks.push_back(&*task);
  }
  std::ranges::sort(tasks, std::greater(), &Task::ticket);
  return tasks;
}

// A loop that never waits must not fill the memory, so a task takes the place of its line's last one where it can.
void StreamOrder::queue(StreamId stream, Task task) {
  constexpr ptrdiff_t longest_loop = 256;
  Queue& queue = queues_[stream];
  task.stream = stream;
  task.ticket = ++last_ticket_;
  if (const auto waits = waits_.find(stream); waits != waits_.end()) task.after = waits->second;

  const auto oldest = queue.tasks.rbegin() + std::min(longest_loop, std::ssize(queue.tasks));
  const auto last = std::find_if(queue.tasks.rbegin(), oldest, [&](const Task& each) {
    return each.site == task.site && each.name == task.name && each.cores_to_gather == task.cores_to_gather;
  });
  if (last != oldest) {
    TaskFootprint& earlier = last->footprint;
    if (last->ticket > queue.recorded) {
      earlier.reads.add(task.footprint.reads);
      earlier.writes.add(task.footprint.writes);
      earlier.atomics.add(task.footprint.atomics);
      return;
    }
    if (task.footprint.reads.covers(earlier.reads) && task.footprint.writes.covers(earlier.writes) &&
        task.footprint.atomics.covers(earlier.atomics)) {
      queue.tasks.erase(std::next(last).base());
    }
  }
  queue.tasks.push_back(std::move(task));
}

StreamClock StreamOrder::record(StreamId stream) {
  const auto waits = waits_.find(stream);
  StreamClock clock = waits != waits_.end() ? waits->second : StreamClock();
  if (const auto queue = queues_.find(stream); queue != queues_.end())
    clock[stream] = queue->second.recorded = last_ticket_;
  return clock;
}

void StreamOrder::make_stream_wait(StreamId stream, const StreamClock& clock) {
  for (const auto& [other, ticket] : clock) {
    if (queues_.contains(other)) waits_[stream][other] = std::max(waits_[stream][other], ticket);
  }
}

std::vector<Task> StreamOrder::make_host_wait(const StreamClock& clock) {
  std::vector<Task> ended;
  for (const auto& [stream, ticket] : clock) {
    const auto queue = queues_.find(stream);
    if (queue == queues_.end()) continue;
    std::deque<Task>& tasks = queue->second.tasks;
    for (; !tasks.empty() && tasks.front().ticket <= ticket; tasks.pop_front())
      ended.push_back(std::move(tasks.front()));
    if (!tasks.empty()) continue;
    queues_.erase(queue);
    for (auto& [waiter, waits] : waits_) waits.erase(stream);
    std::erase_if(waits_, [](const auto& entry) { return entry.second.empty(); });
  }
  return ended;
}

}  // namespace aivsim::runtime
