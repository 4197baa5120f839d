// Which of the tasks that the host has queued may still be running on the device. Here each ran at once, so this
// follows only what the program has done to order them.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "sim/checker/launch_footprint.h"

namespace aivsim::runtime {

using StreamId = const void*;

/// For some streams, the ticket up to which all their tasks have ended.
using StreamClock = std::map<StreamId, uint64_t>;

/// Addresses of aclrtMallocHost's memory have this bit in a footprint, which parts them from GM's.
inline constexpr uint64_t pinned_bit = uint64_t{1} << 62;

/// A launch, a copy, a fill or a free.
struct Task {
  /// The kernel or the ACL call.
  std::string name;
  isa::SiteId site = isa::no_site;
  TaskFootprint footprint;
  int32_t device = 0;
  /// The cores that it must hold at the same time, and may get one by one; else 0.
  uint32_t cores_to_gather = 0;

  /// The rest is set when it is queued. Tickets rise through the life of the process.
  StreamId stream = nullptr;
  uint64_t ticket = 0;
  StreamClock after;
};

class StreamOrder {
 public:
  /// The tasks that nothing orders before the next one of this stream, or with null before the host's next step.
  std::vector<const Task*> unordered_with(StreamId stream) const;
  bool is_idle() const { return queues_.empty(); }

  void queue(StreamId stream, Task task);
  /// All that has been queued on the stream, and all that this waits for.
  StreamClock record(StreamId stream);
  void make_stream_wait(StreamId stream, const StreamClock& clock);
  /// Returns the tasks that are now known to have ended.
  std::vector<Task> make_host_wait(const StreamClock& clock);

 private:
  struct Queue {
    std::deque<Task> tasks;
    /// No event lies between the tasks after this ticket, so nothing can tell them apart.
    uint64_t recorded = 0;
  };

  /// Only streams with unfinished tasks.
  std::map<StreamId, Queue> queues_;
  std::map<StreamId, StreamClock> waits_;
  uint64_t last_ticket_ = 0;
};

/// Whether the earlier of the two ends before the later one starts.
bool are_ordered(const Task& a, const Task& b);

}  // namespace aivsim::runtime
