// The checks that read the GM log once a launch has ended.
#pragma once

#include "sim/checker/order/block_order.h"
#include "sim/checker/order/gm_log.h"

namespace aivsim::checker {

/// Both may name one instruction many times.
void find_gm_races(GmCluster cluster, const BlockOrder& order, const std::function<void(const Hazard&)>& report);
void find_cache_hazards(GmCluster cluster, const BlockOrder& order, const std::function<void(const Hazard&)>& report);

/// Whether `a` has ended when `b` starts.
inline bool ends_before(const BlockOrder& order, const GmEvent& a, const GmEvent& b) {
  return a.touch.id <= order.ended(b.place.block, b.clock, a.place.block, a.touch.lane());
}

}  // namespace aivsim::checker
