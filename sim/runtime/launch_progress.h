#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <string>

#include "models/events/observer.h"
#include "sim/common/progress.h"

namespace aivsim {

/// Keeps the terminal's progress line up to date.
class LaunchProgress final : public models::Observer {
 public:
  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_events(const models::EventBatch& batch) override;
  void on_timing(models::Place, const isa::Instruction&, const models::Timing& timing) override;
  void on_block_end(models::Place, models::Cycle, bool) override { ++blocks_done_; }
  void on_launch_end(const models::LaunchResult&) override;

  /// For good: the report comes next.
  void stop();

 private:
  std::string describe();

  std::mutex mutex_;
  std::string kernel_;
  uint32_t blocks_ = 0;
  uint64_t launches_ = 0;
  uint64_t launches_shown_ = 0;
  std::chrono::steady_clock::time_point began_;
  std::atomic<bool> running_ = false;
  std::atomic<uint32_t> blocks_done_ = 0;
  std::atomic<models::Cycle> cycle_ = 0;
  std::optional<ProgressLine> line_{std::in_place, [this] { return describe(); }};
};

}  // namespace aivsim
