// needless-sync: leaves out each hand-written sync in turn, and asks the race detector whether anything races then.
#pragma once

#include <map>
#include <set>

#include "sim/checker/advice/sync_trace.h"
#include "sim/checker/wording.h"

namespace aivsim::checker {

class NeedlessSyncAdvice final : public models::Observer {
 public:
  explicit NeedlessSyncAdvice(Context& context) : context_(context) {}

  void on_launch_begin(const models::LaunchInfo&) override;
  void on_block_begin(Place place, models::Cycle) override;
  void on_issue(Place place, const isa::Instruction& instruction) override;
  void on_cache(Place place, models::CacheEvent event) override { trace_.add(place.core, record_of(event)); }
  void on_resolve(Place place, const isa::Instruction& instruction) override;
  void on_stall(Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_launch_end(const models::LaunchResult& result) override;

 private:
  /// Lines whose sets and waits pair with each other, and so can only go together.
  struct Group {
    std::set<SiteId> sites;
    Occurrence first;
    models::Cycle stalled = 0;
  };

  std::vector<Group> candidates() const;
  void report(const Group& group, bool alone);

  Context& context_;
  SyncTrace trace_;
  /// By site, then by core.
  std::map<SiteId, std::array<models::Cycle, models::max_cores>> stalled_;
  /// Sites that may order what no footprint shows.
  std::set<SiteId> guarding_registers_;
  std::array<bool, models::max_cores> has_result_{};
};

}  // namespace aivsim::checker
