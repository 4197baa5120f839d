// All launches of a process, in memory that does not grow with their number.
#pragma once

#include <map>
#include <tuple>

#include "sim/report/summary.h"

namespace aivsim::report {

/// The launches of one kernel with one block_dim.
struct KernelSummary {
  uint64_t launches = 0;
  uint64_t cut_off = 0;
  double total_us = 0;
  double least_us = 0;
  LaunchSummary slowest;
};

/// The first of the findings with the same code and lines; `count` sums them all.
struct MergedFinding {
  TimedFinding first;
  /// 0 for a host call's.
  uint64_t first_launch = 0;
  uint64_t launches = 0;
  std::string kernel;
};

class RunSummary {
 public:
  /// Up to this many launches are each shown in full, unless a kernel repeats.
  static constexpr size_t most_shown = 3;

  void add(LaunchSummary launch);
  void add_host_finding(Finding finding);

  uint64_t launch_count() const { return launch_count_; }
  double total_us() const { return total_us_; }
  const std::vector<LaunchSummary>& first_launches() const { return first_launches_; }
  /// In order of first launch.
  const std::vector<KernelSummary>& kernels() const { return kernels_; }
  /// In order of appearance.
  const std::vector<MergedFinding>& findings() const { return findings_; }
  /// Without those that are accepted, or folded into another.
  size_t count_of(isa::Severity severity) const;
  bool has_cut_off_launch() const;
  /// Whether a launch has conditions of its own.
  bool has_other_conditions() const { return has_other_conditions_; }

 private:
  void merge(const TimedFinding& timed, uint64_t launch, const std::string& kernel);

  uint64_t launch_count_ = 0;
  double total_us_ = 0;
  bool has_other_conditions_ = false;
  std::vector<LaunchSummary> first_launches_;
  std::vector<KernelSummary> kernels_;
  std::map<std::pair<std::string, uint32_t>, size_t> kernel_index_;
  std::vector<MergedFinding> findings_;
  std::map<std::tuple<bool, bool, isa::Code, SourceLine, SourceLine, std::vector<SourceLine>>, size_t> finding_index_;
};

}  // namespace aivsim::report
