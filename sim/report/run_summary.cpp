#include "sim/report/run_summary.h"

#include <algorithm>

namespace aivsim::report {

void RunSummary::add(LaunchSummary launch) {
  ++launch_count_;
  has_other_conditions_ |= launch.own_conditions.has_value();
  total_us_ += launch.result.task_us;
  for (const TimedFinding& timed : launch.findings) merge(timed, launch.number, launch.info.kernel);
  if (first_launches_.size() < most_shown) first_launches_.push_back(launch);

  const auto [place, is_new] =
      kernel_index_.try_emplace({launch.info.kernel, launch.info.settings.block_dim}, kernels_.size());
  if (is_new) kernels_.emplace_back();
  KernelSummary& kernel = kernels_[place->second];
  const double time = launch.result.task_us;
  ++kernel.launches;
  if (!launch.result.completed) ++kernel.cut_off;
  kernel.total_us += time;
  kernel.least_us = is_new ? time : std::min(kernel.least_us, time);
  if (is_new || time > kernel.slowest.result.task_us) kernel.slowest = std::move(launch);
}

void RunSummary::add_host_finding(Finding finding) { merge({std::move(finding)}, 0, {}); }

void RunSummary::merge(const TimedFinding& timed, uint64_t launch, const std::string& kernel) {
  const Finding& finding = timed.finding;
  const SourceLine other = finding.other ? finding.other->source : SourceLine{};
  const auto [place, is_new] = finding_index_.try_emplace(
      {launch == 0, finding.allowed, finding.code, finding.at.source, other, finding.at.callers}, findings_.size());
  if (is_new) {
    findings_.push_back({timed, launch, 1, kernel});
    return;
  }
  MergedFinding& merged = findings_[place->second];
  merged.first.finding.count += finding.count;
  if (!finding.follows) merged.first.finding.follows.reset();
  ++merged.launches;
}

size_t RunSummary::count_of(isa::Severity severity) const {
  return std::count_if(findings_.begin(), findings_.end(), [severity](const MergedFinding& merged) {
    const Finding& finding = merged.first.finding;
    return finding.severity() == severity && !finding.follows && !finding.allowed;
  });
}

bool RunSummary::has_cut_off_launch() const {
  return std::ranges::any_of(kernels_, [](const KernelSummary& kernel) { return kernel.cut_off != 0; });
}

}  // namespace aivsim::report
