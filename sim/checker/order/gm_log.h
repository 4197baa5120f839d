// Every GM access of a launch. They are compared when it ends, so the order in which cores ran cannot matter.
#pragma once

#include <deque>
#include <vector>

#include "sim/checker/order/packed_runs.h"

namespace aivsim::checker {

class GmLog {
 public:
  void clear();
  void add(const GmEvent& event, const isa::Footprint& bytes);

  /// Calls `visit` with each group of runs, by rising address, that overlap among themselves and include a write.
  void visit_clusters(const std::function<void(GmCluster)>& visit) const;

 private:
  /// What one site reads, or writes, on one core.
  struct Stream {
    GmRun open;
    PackedRuns closed;
    /// Encloses the closed runs.
    uint64_t begin = ~uint64_t{0};
    uint64_t end = 0;

    std::pair<uint64_t, uint64_t> extent() const { return {std::min(begin, open.lowest()), std::max(end, open.end())}; }
  };

  /// Leaves out the streams that read only where nothing is written.
  std::deque<GmRun> runs_at_stake() const;

  std::deque<Stream> streams_;
  /// For each core, by site and kind.
  std::vector<std::vector<Stream*>> by_site_;
};

}  // namespace aivsim::checker
