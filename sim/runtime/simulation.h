// One process's simulation: the chip, its checks and its report.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "sim/checker/launch_footprint.h"
#include "sim/runtime/forks.h"
#include "sim/runtime/options.h"

namespace aivsim {

namespace exit_status {
inline constexpr int ok = 0;
inline constexpr int error_found = 1;
inline constexpr int not_run = 2;
inline constexpr int program_failed = 3;
}  // namespace exit_status

struct LaunchRequest {
  models::LaunchInfo info;
  std::function<void()> kernel;
  /// Watch this launch, beside the checker and the reporter.
  std::vector<models::Observer*> observers;
  /// Called after the launch; may add findings.
  std::function<void(const models::LaunchResult&, std::vector<Finding>&)> review;
  /// See Reporter::close_launch.
  std::string extra_json;
};

class Simulation {
 public:
  /// Makes the process's one simulation, which is never destroyed. Throws InputError.
  static Simulation& start(const SimulationOptions& options);
  /// Starts it with the environment's options, unless it runs already.
  static Simulation& instance();
  static bool has_started();

  const SimulationOptions& options() const;
  /// Resets the chip, for later launches to run with these. The report keeps its own options. Throws InputError.
  void use(SimulationOptions options);
  report::Conditions conditions() const;
  models::Chip& chip();
  /// Hold this to use the chip where other threads may.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock();

  /// Any thread may launch. A refusal ends the process with the report and status 2.
  models::LaunchResult launch(const LaunchRequest& request);
  /// Takes the chip that the program was built for, unless the user has chosen one or a kernel has run.
  void follow_build();
  /// That of the last launch.
  TaskFootprint take_footprint();
  void add_host_finding(Finding finding);
  /// A line for the end of the report.
  void add_note(std::string note);

  /// Prints and writes the reports, once, and returns the exit status. `outputs` is as for Reporter::text.
  int finish(std::optional<int> program_exit, const std::optional<std::string>& outputs = {});
  /// Ends the process with the report, this reason and status 2. In a guest it throws InputError.
  [[noreturn]] void refuse(const std::string& reason);

 private:
  explicit Simulation(const SimulationOptions& options);
  ~Simulation();
  void send_or_print(const runtime::ForkChannel::Sent& news);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace aivsim
