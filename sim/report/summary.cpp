#include "sim/report/summary.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace aivsim::report {
namespace {

template <typename Key, typename Row>
std::vector<Row> longest_first(const std::map<Key, Row>& rows) {
  std::vector<Row> sorted;
  sorted.reserve(rows.size());
  for (const auto& [key, row] : rows) sorted.push_back(row);
  std::stable_sort(sorted.begin(), sorted.end(), [](const Row& a, const Row& b) { return a.cycles > b.cycles; });
  return sorted;
}

}  // namespace

Cycle PipeAccount::stalled() const { return std::accumulate(stalls.begin(), stalls.end(), Cycle{0}); }

StallReason StallReason::of(const isa::Instruction& instruction, const models::Stall& stall) {
  if (stall.cause == StallCause::queue_full) return {stall.pipe, stall.cause, instruction.pipe, isa::Origin::user};
  const auto* wait = instruction.as<isa::WaitFlag>();
  return {stall.pipe, stall.cause, wait != nullptr ? wait->flag.from : stall.pipe, instruction.origin,
          instruction.id == isa::no_instruction};
}

PathKind LineOnPath::main_kind() const {
  return static_cast<PathKind>(std::max_element(kinds.begin(), kinds.end()) - kinds.begin());
}

std::vector<LineStall> stalls_by_line(const LaunchSummary& launch, const std::vector<StallTotal>& stalls) {
  std::map<std::pair<SourceLine, StallReason>, LineStall> rows;
  for (const StallTotal& stall : stalls) {
    if (!stall.reason.is_mendable()) continue;
    const SourceLine source = launch.line_at(stall.site);
    LineStall& row =
        rows.try_emplace({source, stall.reason}, LineStall{source, stall.reason, stall.site}).first->second;
    row.count += stall.count;
    row.cycles += stall.cycles;
  }
  return longest_first(rows);
}

std::vector<LineOnPath> path_by_line(const LaunchSummary& launch) {
  std::map<std::pair<SourceLine, isa::Pipe>, LineOnPath> rows;
  for (const auto& [cause, cycles] : launch.path) {
    const SourceLine source = launch.line_at(cause.site);
    LineOnPath& row = rows.try_emplace({source, cause.pipe}, LineOnPath{source, cause.pipe}).first->second;
    row.cycles += cycles;
    row.kinds[static_cast<size_t>(cause.kind)] += cycles;
  }
  return longest_first(rows);
}

}  // namespace aivsim::report
