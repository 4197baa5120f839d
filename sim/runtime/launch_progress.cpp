#include "sim/runtime/launch_progress.h"

#include <fmt/core.h>

#include "models/events/event_batch.h"

namespace aivsim {

void LaunchProgress::on_launch_begin(const models::LaunchInfo& info) {
  const std::lock_guard lock(mutex_);
  kernel_ = info.kernel;
  blocks_ = info.settings.block_dim;
  ++launches_;
  began_ = std::chrono::steady_clock::now();
  blocks_done_ = 0;
  cycle_ = 0;
  running_ = true;
}

void LaunchProgress::on_events(const models::EventBatch& batch) { batch.replay(*this); }

void LaunchProgress::on_timing(models::Place, const isa::Instruction&, const models::Timing& timing) {
  if (timing.end > cycle_.load(std::memory_order_relaxed)) cycle_.store(timing.end, std::memory_order_relaxed);
}

void LaunchProgress::on_launch_end(const models::LaunchResult&) {
  running_ = false;
  // The program may print next. Between short launches, clearing would only make the line flicker.
  if (line_ && std::chrono::steady_clock::now() - began_ > std::chrono::milliseconds(50)) line_->clear();
}

void LaunchProgress::stop() { line_.reset(); }

std::string LaunchProgress::describe() {
  const std::lock_guard lock(mutex_);
  // Host code that runs for long, or waits for input, has the terminal to itself.
  if (!running_ && launches_shown_ == launches_) return "";
  launches_shown_ = launches_;
  return fmt::format("launch {}, {}: {} of {} blocks done, cycle {}", launches_, kernel_, blocks_done_.load(), blocks_,
                     cycle_.load());
}

}  // namespace aivsim
