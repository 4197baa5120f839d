// Plans the points of a sweep, and runs them.
#pragma once

#include <mutex>

#include "sim/launch/launch_file.h"
#include "sim/sweep/grid.h"
#include "sim/sweep/point_runner.h"

namespace aivsim::sweep {

struct SweepRequest {
  /// Its names are left for the sweep to fill in.
  PointRunner runner;
  std::vector<Axis> axes;
  /// The parameter for --edges, or empty.
  std::string edges;
  Shard shard;
  size_t jobs = 1;
};

class Sweep {
 public:
  /// Checks the request and the launch file, and runs nothing. Throws InputError.
  explicit Sweep(SweepRequest request);

  const launch::LaunchFile& file() const { return file_; }
  /// Throws InputError if the launch file cannot run whatever the values.
  void run();
  /// Ranked. Any thread may ask, also during `run`.
  Results results() const;

 private:
  const SimulationOptions& options() const { return request_.runner.shared.options; }
  launch::LaunchFile load_point(const Combination& values) const;
  launch::LaunchFile load_any_point() const;
  void check_names() const;
  std::string fingerprint() const;
  void read_values_as_the_file_does();
  void add_edges();
  std::vector<Point> plan(std::vector<std::string>& problem_names) const;
  void record(size_t at, RunReport report);
  void stop_if_hopeless(const Point& failed, Worker& worker) const;

  SweepRequest request_;
  std::vector<Combination> combinations_;
  launch::LaunchFile file_;
  uint32_t chip_cores_ = 0;
  mutable std::mutex mutex_;
  Results results_;
  size_t finished_ = 0;
  bool planned_ = false;
};

}  // namespace aivsim::sweep
