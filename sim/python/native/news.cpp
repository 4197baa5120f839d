#include "sim/python/native/news.h"

#include <algorithm>

#include "sim/python/native/record.h"
#include "sim/runtime/accept/acceptance.h"

namespace aivsim::python {
namespace {

auto identity_of(const Finding& finding) {
  return std::tuple(finding.code, finding.allowed, finding.at.source, finding.follows,
                    finding.other ? finding.other->source : SourceLine{});
}

}  // namespace

void News::add_launch(const report::LaunchSummary& launch) {
  KernelTimes& times = kernels_[{launch.info.kernel, launch.info.settings.block_dim}];
  ++times.launches;
  times.slowest_us = std::max(times.slowest_us, launch.result.task_us);
  for (const report::TimedFinding& timed : launch.findings) add_finding(timed, launch.info.kernel);
}

void News::add_finding(const report::TimedFinding& timed, const std::string& kernel) {
  const auto identity = identity_of(timed.finding);
  const auto is_same = [&](const Sighting& seen) { return identity_of(seen.first.finding) == identity; };
  if (std::ranges::none_of(sightings_, is_same)) sightings_.push_back({timed, kernel});
}

std::string News::take(const std::vector<std::string>& allow) {
  std::vector<Finding> findings;
  findings.reserve(sightings_.size());
  for (const Sighting& sighting : sightings_) findings.push_back(sighting.first.finding);
  Acceptance(allow, "").mark(findings, "");
  for (size_t index = 0; index < findings.size(); ++index) sightings_[index].first.finding = findings[index];

  report::JsonWriter json;
  json.object([&] {
    json.key("kernels").objects(kernels_, [&](const auto& entry) {
      json.member("kernel", entry.first.first);
      json.member("block_dim", entry.first.second);
      json.member("launches", entry.second.launches);
      json.member("slowest_us", entry.second.slowest_us);
    });
    json.key("findings").objects(sightings_, [&](const Sighting& sighting) {
      write_drawn_finding(json, sighting.first, sighting.kernel.empty() ? "" : "in a launch of " + sighting.kernel);
    });
  });
  *this = {};
  return json.take_text();
}

}  // namespace aivsim::python
