// A process that stays for many points, so that they share its start: the libraries, and the chip's modules.
// It runs each in a fresh copy of itself. So a point's crash, hang or stray write ends with that point, and its result
// cannot depend on the points before it.
#pragma once

#include "sim/common/files.h"
#include "sim/common/process.h"
#include "sim/launch/run.h"

namespace aivsim::sweep {

struct FinishedRun {
  /// Without its standard output.
  CommandResult process;
  /// Empty if it wrote none.
  std::string json_report;
};

/// Belongs to the thread that first runs something with it.
class Worker {
 public:
  Worker() = default;
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// As `aivsim run` would, but saves nothing. Throws InputError if no process can be started.
  FinishedRun run(const launch::RunRequest& request, double timeout_seconds);

 private:
  void start();
  CommandResult stop();

  /// A process that is killed cannot remove its own temporary files.
  TemporaryFolder folder_;
  std::optional<Child> process_;
  int socket_ = -1;
};

}  // namespace aivsim::sweep
