// What is known about a launch once it has ended. Every form of report reads this.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "models/chip.h"
#include "sim/checker/finding.h"

namespace aivsim::report {

using models::Cycle;
using models::StallCause;

struct Span {
  Cycle from = 0;
  Cycle to = 0;
};

/// busy + stalls + idle = the core's cycles.
struct PipeAccount {
  uint64_t instructions = 0;
  Cycle busy = 0;
  Cycle idle = 0;
  std::array<Cycle, models::stall_cause_count> stalls{};
  /// The stalled and idle cycles between its first work and its last.
  Cycle gaps = 0;
  /// Parts of `busy`.
  Cycle bank_conflicts = 0;
  Cycle hbm_wait = 0;
  Cycle l2_wait = 0;
  /// The least time that its work needs, with perfect overlap and no queueing for memory.
  Cycle occupancy = 0;
  /// MTE2 and MTE3.
  uint64_t copies = 0;
  uint64_t copied_bytes = 0;
  /// How long Scalar waited for room in this pipe's queue.
  Cycle held_scalar = 0;

  Cycle stalled_by(StallCause cause) const { return stalls[static_cast<size_t>(cause)]; }
  Cycle stalled() const;
};

struct CoreSummary {
  uint32_t id = 0;
  uint32_t blocks = 0;
  Cycle cycles = 0;
  /// When its Scalar was stopped, if its block did not finish. The pipes may have gone on with what was queued.
  std::optional<Cycle> cut_at;
  uint64_t ub_bytes = 0;
  std::array<PipeAccount, isa::pipe_count> pipes{};

  const PipeAccount& pipe(isa::Pipe which) const { return pipes[isa::index_of(which)]; }
};

/// Why a pipe stood still.
struct StallReason {
  isa::Pipe pipe = isa::Pipe::scalar;
  StallCause cause = StallCause::wait_flag;
  /// The pipe that sets the flag, or whose queue is full; else `pipe`.
  isa::Pipe awaited = isa::Pipe::scalar;
  isa::Origin origin = isa::Origin::user;
  /// A cache miss on the kernel's code, not on its data.
  bool fetch = false;

  static StallReason of(const isa::Instruction& instruction, const models::Stall& stall);
  /// The kernel's start-up and its drain are not.
  bool is_mendable() const { return cause != StallCause::drain && !fetch; }
  auto operator<=>(const StallReason&) const = default;
};

struct StallTotal {
  isa::SiteId site = isa::no_site;
  StallReason reason;
  uint64_t count = 0;
  Cycle cycles = 0;
};

/// What the critical path spends a cycle on.
enum class PathKind : uint8_t { work, bank_conflict, hbm, l2, latency, cache_miss, fetch, sync };
inline constexpr size_t path_kind_count = 8;

struct PathCause {
  isa::SiteId site = isa::no_site;
  isa::Pipe pipe = isa::Pipe::scalar;
  PathKind kind = PathKind::work;
};

struct PathTotal {
  PathCause cause;
  Cycle cycles = 0;
};

/// How one pipe spent an equal part of the launch, as fractions.
struct ActivityColumn {
  float busy = 0;
  float stalled = 0;
};
using ActivityRows = std::array<std::vector<ActivityColumn>, isa::pipe_count>;

/// When the two sides of a finding ran.
struct FindingTimes {
  Span at;
  Span other;
};

struct TimedFinding {
  Finding finding;
  std::optional<FindingTimes> times;
};

/// The chip and the options that every time depends on.
struct Conditions {
  std::string chip;
  uint32_t clock_mhz = 0;
  bool warm_l2 = false;
  bool auto_sync = true;
  std::optional<uint64_t> jitter_seed;
  uint32_t cores = 0;

  static Conditions of(const models::ChipParameters& chip, const models::RunOptions& run) {
    return {chip.name, chip.clock_mhz, run.warm_l2, run.auto_sync, run.jitter_seed, chip.cores};
  }
  bool operator==(const Conditions&) const = default;
  double microseconds(Cycle cycles) const { return static_cast<double>(cycles) / clock_mhz; }
};

struct LaunchSummary {
  /// Counts the process's launches from 1.
  uint64_t number = 0;
  models::LaunchInfo info;
  models::LaunchResult result;
  /// Set where they are not those of the run's first launch.
  std::optional<Conditions> own_conditions;
  std::vector<CoreSummary> cores;
  /// The high-level APIs that it called, whose time is an estimate.
  std::vector<std::string_view> composite_apis;

  /// The core that ended last, or the first that deadlocked, and its details.
  uint32_t slowest = 0;
  std::vector<StallTotal> stalls;
  std::vector<isa::Buffer> buffers;
  ActivityRows activity;

  /// Adds up to `cycles()`. Empty if the launch was cut off.
  std::vector<PathTotal> path;
  std::vector<TimedFinding> findings;

  const Conditions& conditions(const Conditions& of_run) const { return own_conditions ? *own_conditions : of_run; }
  Cycle cycles() const { return cores.empty() ? 0 : cores[slowest].cycles; }
  /// Scalar's time before its first call and after its last has no site, and belongs to the kernel's entry.
  SourceLine line_at(isa::SiteId site) const { return line_of(site == isa::no_site ? info.entry : site); }
};

/// Sites on one line count as one.
struct LineStall {
  SourceLine source;
  StallReason reason;
  /// One of them.
  isa::SiteId site = isa::no_site;
  uint64_t count = 0;
  Cycle cycles = 0;
};

struct LineOnPath {
  SourceLine source;
  isa::Pipe pipe = isa::Pipe::scalar;
  Cycle cycles = 0;
  std::array<Cycle, path_kind_count> kinds{};

  PathKind main_kind() const;
};

/// Those of a core's `stalls` that the user can mend, longest first.
std::vector<LineStall> stalls_by_line(const LaunchSummary& launch, const std::vector<StallTotal>& stalls);
inline std::vector<LineStall> stalls_by_line(const LaunchSummary& launch) {
  return stalls_by_line(launch, launch.stalls);
}
/// Longest first.
std::vector<LineOnPath> path_by_line(const LaunchSummary& launch);

}  // namespace aivsim::report
