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
Bilingual memory_use(Limit level, const LaunchSummary& launch, const Conditions& conditions) {
  const models::LaunchResult& result = launch.result;
  const uint64_t bytes =
      level.resource == Bound::l2 ? result.l2_bytes : result.hbm_read_bytes + result.hbm_written_bytes;
  const auto gb_per_s = static_cast<uint64_t>(bytes / conditions.microseconds(launch.cycles()) / 1000);
  return bilingual("moves {} GB/s, {} of its limit for these copies", "带宽为 {} GB/s，达到这类搬运上限的 {}",
                   grouped(gb_per_s), percent(level.cycles, launch.cycles()));
}

Bilingual at_limit(Limit limit, const LaunchSummary& launch, const PathShares& path, const Conditions& conditions) {
  const Cycle cycles = launch.cycles();
  const std::string share = percent(limit.cycles, cycles);
  switch (limit.resource) {
    case Bound::hbm:
    case Bound::l2:
      return bilingual("it {}", "它的{}", memory_use(limit, launch, conditions));
    case Bound::vector:
      if (path.bank_conflicts * 10 < cycles)
        return bilingual("it computes for {} of the time", "它有 {} 的时间在计算", share);
      return bilingual("it is at work for {} of the time, and bank conflicts cost {}",
                       "它有 {} 的时间在工作，bank 冲突占了 {}", share, percent(path.bank_conflicts, cycles));
    case Bound::scalar:
      return bilingual("it is busy for {} of the time, and the other pipes wait for its instructions",
                       "它有 {} 的时间处于忙碌状态，其他流水都在等它发射指令", share);
    default:
      const isa::Pipe pipe = limit.resource == Bound::mte2 ? isa::Pipe::mte2 : isa::Pipe::mte3;
      const PipeAccount& copier = busiest_of(launch, pipe);
      const uint64_t bytes = copier.copied_bytes / std::max<uint64_t>(copier.copies, 1);
      return bilingual("a core starts and moves copies as fast as it can for {0} of the time, at {1} a copy",
                       "单个核有 {0} 的时间在全速发起和执行搬运，每次搬运 {2} 字节", share, counted(bytes, "byte"),
                       bytes);
  }
}

using Judgement = std::pair<Bound, Bilingual>;

/// `pipe` always has copies in flight, so memory holds it back: by its rate where the cores together use most of
/// that, and else by how long each request takes.
Judgement judge_stream(const LaunchSummary& launch, isa::Pipe pipe, const Conditions& conditions) {
  const models::LaunchResult& result = launch.result;
  const Limit memory =
      result.hbm_busy >= result.l2_busy ? Limit{Bound::hbm, result.hbm_busy} : Limit{Bound::l2, result.l2_busy};
  const std::string_view level = name_of(memory.resource);
  const Bilingual in_flight =
      bilingual("{} has copies in flight for {} of the time", "{} 有 {} 的时间在搬运", title_of(pipe),
                percent(launch.cores[launch.slowest].pipe(pipe).busy, launch.cycles()));
  if (2 * memory.cycles >= launch.cycles()) {
    return {memory.resource,
            bilingual("{}, and {} {}", "{}，{} 的{}", in_flight, level, memory_use(memory, launch, conditions))};
  }
  const Bilingual drawers = launch.cores.size() == 1 ? Bilingual{"one core draws", "单个核"}
                                                     : bilingual("{} cores draw", "这 {} 个核", launch.cores.size());
  return {Bound::latency, bilingual("{}, but {} only {} of {}'s rate", "{0}，但{1}只用到 {3} 带宽的 {2}", in_flight,
                                    drawers, percent(memory.cycles, launch.cycles()), level)};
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
    return {Bound::scalar,
            bilingual("the other pipes wait while Scalar runs the code ({} of the time) or misses its data cache ({})",
                      "Scalar 执行代码（占 {} 的时间）或 DCache 未命中（占 {}）时，其他流水都在等待",
                      percent(path.scalar, cycles), percent(path.cache_misses, cycles))};
  }

  const Bilingual headroom = bilingual("no part runs at more than {} of its limit", "各部件的利用率都不超过 {}",
                                       percent(tightest.cycles, cycles));
  if (2 * path.queueing >= cycles && (tightest.resource == Bound::hbm || tightest.resource == Bound::l2) &&
      2 * tightest.cycles >= cycles) {
    return {tightest.resource,
            bilingual("copies queue for it for {} of the time, and it {}", "搬运有 {} 的时间在为它排队，它的{}",
                      percent(path.queueing, cycles), memory_use(tightest, launch, conditions))};
  }
  if (3 * path.syncs >= cycles) {
    return {Bound::syncs, bilingual("the syncs themselves take {} of the time; {}", "同步本身就占了 {} 的时间；{}",
                                    percent(path.syncs, cycles), headroom)};
  }
  const Cycle latency = path.start_up + path.latency + path.cache_misses;
  if (latency >= saturated * cycles || (!pauses && 2 * (latency + path.queueing) >= cycles)) {
    return {Bound::latency,
            bilingual("{} of the time goes to waiting for one result after another; {}",
                      "{} 的时间花在逐个等待结果上；{}", percent(latency + path.queueing, cycles), headroom)};
  }
  if (!pauses)
    return {Bound::syncs, bilingual("the pipes run one after another instead of overlapping; {}",
                                    "各条流水依次执行，没有并行；{}", headroom)};
  return {Bound::syncs, bilingual("the pipes take turns, so even {}, the busiest, pauses for {} of the time; {}",
                                  "各条流水轮流工作，连最忙的 {} 也有 {} 的时间在停顿；{}", title_of(busiest),
                                  percent(pipe.gaps, cycles), headroom)};
}

Judgement judge(const LaunchSummary& launch, Limit tightest, const Conditions& conditions) {
  const Cycle cycles = launch.cycles();
  const PathShares path(launch);
  const double working = cycles == 0 ? 0 : conditions.microseconds(cycles - path.start_up) / launch.result.task_us;
  if (working < 0.5) {
    return {Bound::latency, bilingual("the kernel is so short that launching and starting it take {:.0f}% of the time",
                                      "核函数太短，启动开销就占了 {:.0f}% 的时间", 100 * (1 - working))};
  }
  if (tightest.cycles >= saturated * cycles) return {tightest.resource, at_limit(tightest, launch, path, conditions)};
  return judge_waiting(launch, path, tightest, conditions);
}

/// Empty unless the cores that have no block could save much. Short launches are mostly tests, and are left alone.
Bilingual unused_cores(const LaunchSummary& launch, const Conditions& conditions) {
  constexpr double least_speed_up = 1.25, least_saved_us = 20;
  if (launch.cores.size() >= conditions.cores) return {};
  const models::LaunchResult& result = launch.result;
  const Cycle spread =
      std::max({launch.cycles() * launch.cores.size() / conditions.cores, result.hbm_busy, result.l2_busy});
  const double saved_us = conditions.microseconds(launch.cycles() - std::min(launch.cycles(), spread));
  const double speed_up = result.task_us / (result.task_us - saved_us);
  if (speed_up < least_speed_up || saved_us < least_saved_us) return {};
  return bilingual(" It uses {} of the {} cores; on all, it could be up to {:.{}f} times as fast.",
                   "它只用了 {1} 个核中的 {0} 个；用满所有核，速度最多可达现在的 {2:.{3}f} 倍。", launch.cores.size(),
                   conditions.cores, speed_up, speed_up < 10 ? 1 : 0);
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
  const std::string_view chinese_name = bound == Bound::latency ? "延迟" : "同步";
  const Bilingual name = bilingual("{0}", bound >= Bound::latency ? "{1}" : " {0}", name_of(bound), chinese_name);
  return Verdict{bound, limits, static_cast<double>(limits.front().cycles) / std::max<Cycle>(launch.cycles(), 1),
                 bilingual("Bound by {}: {}.{}", "瓶颈在于{}：{}。{}", name, reason, unused_cores(launch, conditions))};
}

}  // namespace aivsim::report
