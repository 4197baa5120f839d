// What can go wrong between a task and those that nothing orders before it.
#pragma once

#include <span>

#include "models/gm_space.h"
#include "sim/checker/finding.h"
#include "sim/runtime/streams/stream_order.h"

namespace aivsim::runtime {

/// A stream-race with each of `unordered` that uses the same bytes. The task has no stream if the host does it at once.
/// The caller gives the findings their `at` line.
std::vector<Finding> stream_races(const Task& task, std::span<const Task* const> unordered, const models::GmSpace& gm);

/// A deadlock, if launches whose blocks wait for each other can hold all cores between them while each lacks some.
std::optional<Finding> starvation(const Task& task, std::span<const Task* const> unordered, uint32_t cores);

}  // namespace aivsim::runtime
