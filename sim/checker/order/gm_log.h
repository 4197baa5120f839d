// The GM accesses of a launch. They are compared in bulk, so the order in which cores ran cannot matter.
#pragma once

#include <deque>
#include <vector>

#include "sim/checker/order/packed_runs.h"

namespace aivsim::checker {

class GmLog {
 public:
  void clear();
  void add(const GmEvent& event, const isa::Footprint& bytes);
  /// Leaves out this site's reads, those to come too. They race by design.
  void mark_polling(SiteId site);
  bool is_polling(const Touch& touch) const;

  /// Calls `visit` with each group of runs, by rising address, that overlap among themselves and include a write.
  /// `further` joins them for this once.
  void visit_clusters(std::span<const GmRun> further, const std::function<void(GmCluster)>& visit) const;
  void for_each_run(const std::function<void(const GmRun&)>& visit) const;

  /// About how many items a comparison holds in memory.
  size_t weight() const { return weight_; }
  /// Drops each access that its site has repeated since. Whatever comes later and races with it, races with that
  /// repetition too; so nothing is lost once all that is here has been compared.
  void thin_out();

 private:
  /// What one site reads, or writes, on one core.
  struct Stream {
    GmRun open;
    PackedRuns closed;
    /// Encloses the closed runs.
    uint64_t begin = ~uint64_t{0};
    uint64_t end = 0;

    std::pair<uint64_t, uint64_t> extent() const { return {std::min(begin, open.lowest()), std::max(end, open.end())}; }
    void for_each(const std::function<void(const GmRun&)>& visit) const;
    void start(const GmRun& run);
  };

  /// Leaves out the streams that read only where nothing is written.
  std::deque<GmRun> runs_at_stake() const;
  void thin_out(Stream& stream);

  std::deque<Stream> streams_;
  /// For each core, by site and kind.
  std::vector<std::vector<Stream*>> by_site_;
  std::vector<SiteId> polling_;
  size_t weight_ = 0;
};

}  // namespace aivsim::checker
