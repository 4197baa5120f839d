// What has happened since the pytest plugin last asked, in memory that does not grow with the number of launches.
#pragma once

#include <map>
#include <tuple>

#include "sim/report/summary.h"

namespace aivsim::python {

class News {
 public:
  void add_launch(const report::LaunchSummary& launch);
  /// `kernel` is empty for a host call's.
  void add_finding(const report::TimedFinding& timed, const std::string& kernel);

  /// As JSON, in which the findings that `allow` covers are accepted. Throws InputError for a bad entry of it.
  std::string take(const std::vector<std::string>& allow);

 private:
  struct KernelTimes {
    uint64_t launches = 0;
    double slowest_us = 0;
  };
  struct Sighting {
    report::TimedFinding first;
    std::string kernel;
  };

  /// By kernel and number of blocks.
  std::map<std::pair<std::string, uint32_t>, KernelTimes> kernels_;
  std::vector<Sighting> sightings_;
};

}  // namespace aivsim::python
