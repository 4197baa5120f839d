#include "sim/report/verdict.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/report/wording.h"

namespace aivsim::report {
namespace {

/// A resource that is needed for this much of the time is the limit; nothing else is worth tuning first.
constexpr double saturated = 0.75;

const PipeAccount& busiest_of(const LaunchSummary& launch, isa::Pipe pipe) {
  const auto occupancy = [pipe](const CoreSummary& core) { return core.pipe(pipe).occupancy; };
  return std::ranges::max_element(launch.cores, {}, occupancy)->pipe(pipe);
}

std::array<Limit, 6> limits_of(const LaunchSummary& launch) {
  const auto busiest = [&launch](isa::Pipe pipe) { return busiest_of(launch, pipe).occupancy; };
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
  Cycle start_up = 0;
  Cycle latency = 0;
  Cycle scalar = 0;
  Cycle cache_misses = 0;
  Cycle bank_conflicts = 0;
  Cycle queueing = 0;
  Cycle syncs = 0;

  explicit PathShares(const LaunchSummary& launch) {
    for (const auto& [cause, cycles] : launch.path) {
      if (cause.kind == PathKind::latency) latency += cycles;
      if (cause.kind == PathKind::fetch) start_up += cycles;
      if (cause.kind == PathKind::cache_miss) cache_misses += cycles;
      if (cause.kind == PathKind::bank_conflict) bank_conflicts += cycles;
      if (cause.kind == PathKind::hbm || cause.kind == PathKind::l2) queueing += cycles;
      if (cause.kind == PathKind::sync) syncs += cycles;
      if (cause.kind == PathKind::work && cause.pipe == isa::Pipe::scalar) scalar += cycles;
    }
  }
};

/// `level` is HBM or L2.
std::string memory_use(Limit level, const LaunchSummary& launch, const Conditions& conditions) {
  const models::LaunchResult& result = launch.result;
  const uint64_t bytes =
      level.resource == Bound::l2 ? result.l2_bytes : result.hbm_read_bytes + result.hbm_written_bytes;
  const auto gb_per_s = static_cast<uint64_t>(bytes / conditions.microseconds(launch.cycles()) / 1000);
  return fmt::format("moves {} GB/s, {} of its limit for these copies", grouped(gb_per_s),
                     percent(level.cycles, launch.cycles()));
}

std::string at_limit(Limit limit, const LaunchSummary& launch, const PathShares& path, const Conditions& conditions) {
  const Cycle cycles = launch.cycles();
  const std::string share = percent(limit.cycles, cycles);
  switch (limit.resource) {
    case Bound::hbm:
    case Bound::l2:
      return "it " + memory_use(limit, launch, conditions);
    case Bound::vector:
      if (path.bank_conflicts * 10 < cycles) return fmt::format("it computes for {} of the time", share);
      return fmt::format("it is at work for {} of the time, and bank conflicts cost {}", share,
                         percent(path.bank_conflicts, cycles));
    case Bound::scalar:
      return fmt::format("it is busy for {} of the time, and the other pipes wait for its instructions", share);
    default:
      const isa::Pipe pipe = limit.resource == Bound::mte2 ? isa::Pipe::mte2 : isa::Pipe::mte3;
      const PipeAccount& copier = busiest_of(launch, pipe);
      return fmt::format("a core starts and moves copies as fast as it can for {} of the time, at {} a copy", share,
                         counted(copier.copied_bytes / std::max<uint64_t>(copier.copies, 1), "byte"));
  }
}

using Judgement = std::pair<Bound, std::string>;

/// `pipe` always has copies in flight, so memory holds it back: by its rate where the cores together use most of
/// that, and else by how long each request takes.
Judgement judge_stream(const LaunchSummary& launch, isa::Pipe pipe, const Conditions& conditions) {
  const models::LaunchResult& result = launch.result;
  const Limit memory =
      result.hbm_busy >= result.l2_busy ? Limit{Bound::hbm, result.hbm_busy} : Limit{Bound::l2, result.l2_busy};
  const std::string_view level = name_of(memory.resource);
  const std::string in_flight = fmt::format("{} has copies in flight for {} of the time", title_of(pipe),
                                            percent(launch.cores[launch.slowest].pipe(pipe).busy, launch.cycles()));
  if (2 * memory.cycles >= launch.cycles()) {
    return {memory.resource, fmt::format("{}, and {} {}", in_flight, level, memory_use(memory, launch, conditions))};
  }
  const std::string drawers =
      launch.cores.size() == 1 ? "one core draws" : counted(launch.cores.size(), "core") + " draw";
  return {Bound::latency, fmt::format("{}, but {} only {} of {}'s rate", in_flight, drawers,
                                      percent(memory.cycles, launch.cycles()), level)};
}

/// No part is near its limit, so the question is what they all wait for.
Judgement judge_waiting(const LaunchSummary& launch, const PathShares& path, Limit tightest,
                        const Conditions& conditions) {
  const Cycle cycles = launch.cycles();
  const CoreSummary& core = launch.cores[launch.slowest];
  const isa::Pipe busiest = std::max({isa::Pipe::mte2, isa::Pipe::vector, isa::Pipe::mte3},
                                     [&](isa::Pipe a, isa::Pipe b) { return core.pipe(a).busy < core.pipe(b).busy; });
  const PipeAccount& pipe = core.pipe(busiest);
  const bool pauses = pipe.gaps * 10 >= cycles;
  if (busiest != isa::Pipe::vector && !pauses && pipe.busy >= saturated * cycles)
    return judge_stream(launch, busiest, conditions);
  if (2 * (path.scalar + path.cache_misses) >= cycles) {
    return {
        Bound::scalar,
        fmt::format("the other pipes wait while Scalar runs the code ({} of the time) or misses its data cache ({})",
                    percent(path.scalar, cycles), percent(path.cache_misses, cycles))};
  }

  const std::string headroom =
      fmt::format("no part runs at more than {} of its limit", percent(tightest.cycles, cycles));
  if (2 * path.queueing >= cycles && (tightest.resource == Bound::hbm || tightest.resource == Bound::l2) &&
      2 * tightest.cycles >= cycles) {
    return {tightest.resource, fmt::format("copies queue for it for {} of the time, and it {}",
                                           percent(path.queueing, cycles), memory_use(tightest, launch, conditions))};
  }
  if (3 * path.syncs >= cycles) {
    return {Bound::syncs,
            fmt::format("the syncs themselves take {} of the time; {}", percent(path.syncs, cycles), headroom)};
  }
  const Cycle latency = path.start_up + path.latency + path.cache_misses;
  if (latency >= saturated * cycles || (!pauses && 2 * (latency + path.queueing) >= cycles)) {
    return {Bound::latency, fmt::format("{} of the time goes to waiting for one result after another; {}",
                                        percent(latency + path.queueing, cycles), headroom)};
  }
  if (!pauses)
    return {Bound::syncs, fmt::format("the pipes run one after another instead of overlapping; {}", headroom)};
  return {Bound::syncs, fmt::format("the pipes take turns, so even {}, the busiest, pauses for {} of the time; {}",
                                    title_of(busiest), percent(pipe.gaps, cycles), headroom)};
}

Judgement judge(const LaunchSummary& launch, Limit tightest, const Conditions& conditions) {
  const Cycle cycles = launch.cycles();
  const PathShares path(launch);
  const double working = cycles == 0 ? 0 : conditions.microseconds(cycles - path.start_up) / launch.result.task_us;
  if (working < 0.5) {
    return {Bound::latency,
            fmt::format("the kernel is so short that launching and starting it take {:.0f}% of the time",
                        100 * (1 - working))};
  }
  if (tightest.cycles >= saturated * cycles) return {tightest.resource, at_limit(tightest, launch, path, conditions)};
  return judge_waiting(launch, path, tightest, conditions);
}

}  // namespace

std::string_view name_of(Bound bound) {
  constexpr std::array<std::string_view, 8> names{"HBM", "L2", "Vector", "Scalar", "MTE2", "MTE3", "latency", "syncs"};
  return names[static_cast<size_t>(bound)];
}

std::optional<Verdict> verdict_on(const LaunchSummary& launch, const Conditions& conditions) {
  if (!launch.result.completed || launch.cores.empty()) return std::nullopt;
  const std::array<Limit, 6> limits = limits_of(launch);
  const auto [bound, reason] = judge(launch, limits.front(), conditions);
  return Verdict{bound, limits, static_cast<double>(limits.front().cycles) / std::max<Cycle>(launch.cycles(), 1),
                 fmt::format("Bound by {}: {}.", name_of(bound), reason)};
}

}  // namespace aivsim::report
