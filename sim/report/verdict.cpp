#include "sim/report/verdict.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/report/wording.h"

namespace aivsim::report {
namespace {

/// A resource that is needed for this much of the time is the limit; nothing else is worth tuning first.
constexpr double saturated = 0.75;

std::array<Limit, 6> limits_of(const LaunchSummary& launch) {
  const auto busiest = [&launch](isa::Pipe pipe) {
    Cycle most = 0;
    for (const CoreSummary& core : launch.cores) most = std::max(most, core.pipe(pipe).occupancy);
    return most;
  };
  std::array<Limit, 6> limits{{{Bound::hbm, launch.result.hbm_busy},
                               {Bound::l2, launch.result.l2_busy},
                               {Bound::vector, busiest(isa::Pipe::vector)},
                               {Bound::scalar, busiest(isa::Pipe::scalar)},
                               {Bound::mte2, busiest(isa::Pipe::mte2)},
                               {Bound::mte3, busiest(isa::Pipe::mte3)}}};
  for (Limit& limit : limits) limit.cycles = std::min(limit.cycles, launch.cycles());
  std::stable_sort(limits.begin(), limits.end(), [](Limit a, Limit b) { return a.cycles > b.cycles; });
  return limits;
}

/// The critical path's cycles, sorted by what they would make the bound.
struct PathShares {
  Cycle latency = 0;
  Cycle scalar = 0;
  Cycle cache_misses = 0;
  Cycle bank_conflicts = 0;
  Cycle hbm = 0;
  Cycle l2 = 0;

  explicit PathShares(const LaunchSummary& launch) {
    for (const auto& [cause, cycles] : launch.path) {
      if (cause.kind == PathKind::latency) latency += cycles;
      if (cause.kind == PathKind::cache_miss) cache_misses += cycles;
      if (cause.kind == PathKind::bank_conflict) bank_conflicts += cycles;
      if (cause.kind == PathKind::hbm) hbm += cycles;
      if (cause.kind == PathKind::l2) l2 += cycles;
      if (cause.kind == PathKind::work && cause.pipe == isa::Pipe::scalar) scalar += cycles;
    }
  }
};

std::string rate_of(uint64_t bytes, Cycle cycles, const Conditions& conditions) {
  return fmt::format("{} GB/s", grouped(static_cast<uint64_t>(bytes / conditions.microseconds(cycles) / 1000)));
}

std::string at_limit(Limit limit, const LaunchSummary& launch, const PathShares& path, const Conditions& conditions) {
  const Cycle cycles = launch.cycles();
  const std::string share = percent(limit.cycles, cycles);
  const models::LaunchResult& result = launch.result;
  switch (limit.resource) {
    case Bound::hbm:
      return fmt::format("it moves {}, {} of what HBM can",
                         rate_of(result.hbm_read_bytes + result.hbm_written_bytes, cycles, conditions), share);
    case Bound::l2:
      return fmt::format("it moves {}, {} of what L2 can", rate_of(result.l2_bytes, cycles, conditions), share);
    case Bound::vector:
      if (path.bank_conflicts * 10 < cycles) return fmt::format("Vector computes for {} of the time", share);
      return fmt::format("Vector is at work for {} of the time, and bank conflicts cost {}", share,
                         percent(path.bank_conflicts, cycles));
    case Bound::scalar:
      return fmt::format("Scalar is busy for {} of the time, and the other pipes wait for its instructions", share);
    default:
      return fmt::format("one core's copies {} UB run at {} of its full rate",
                         limit.resource == Bound::mte2 ? "into" : "out of", share);
  }
}

std::pair<Bound, std::string> judge(const LaunchSummary& launch, Limit tightest, const Conditions& conditions) {
  const Cycle cycles = launch.cycles();
  const PathShares path(launch);
  const double launch_us = launch.result.task_us - conditions.microseconds(cycles);
  if (2 * launch_us > launch.result.task_us) {
    return {Bound::latency, fmt::format("the kernel is so short that launching it takes {:.0f}% of the time",
                                        100 * launch_us / launch.result.task_us)};
  }
  if (tightest.cycles >= saturated * cycles) return {tightest.resource, at_limit(tightest, launch, path, conditions)};

  const std::string headroom = fmt::format("even {}, the busiest part, is needed for only {} of the time",
                                           name_of(tightest.resource), percent(tightest.cycles, cycles));
  if (path.scalar + path.cache_misses >= saturated * cycles) {
    return {Bound::scalar, fmt::format("Scalar is busy for {} of the time, and waits on cache misses for {}",
                                       percent(path.scalar, cycles), percent(path.cache_misses, cycles))};
  }
  if (2 * (path.hbm + path.l2) >= cycles) {
    const Bound level = path.hbm >= path.l2 ? Bound::hbm : Bound::l2;
    return {level, fmt::format("copies queue for memory for {} of the critical path, but in bursts; {}",
                               percent(path.hbm + path.l2, cycles), headroom)};
  }
  if (2 * (path.latency + path.cache_misses) >= cycles) {
    return {Bound::latency, fmt::format("{} of the critical path only waits for results to arrive; {}",
                                        percent(path.latency + path.cache_misses, cycles), headroom)};
  }
  return {Bound::syncs, fmt::format("the pipes take turns instead of overlapping; {}", headroom)};
}

}  // namespace

std::string_view name_of(Bound bound) {
  constexpr std::array<std::string_view, 8> names{"HBM", "L2", "Vector", "Scalar", "MTE2", "MTE3", "latency", "syncs"};
  return names[static_cast<size_t>(bound)];
}

std::optional<Verdict> verdict_on(const LaunchSummary& launch, const Conditions& conditions) {
  if (!launch.result.completed || launch.cycles() == 0) return std::nullopt;
  const std::array<Limit, 6> limits = limits_of(launch);
  const auto [bound, reason] = judge(launch, limits.front(), conditions);
  return Verdict{bound, limits, static_cast<double>(limits.front().cycles) / launch.cycles(),
                 fmt::format("Bound by {}: {}.", name_of(bound), reason)};
}

}  // namespace aivsim::report
