// What the host has asked of the chip. It leads to no module.
#pragma once

#include <atomic>

#include "models/chip.h"
#include "models/events/value_watcher.h"
#include "models/jitter.h"

namespace aivsim::models {

struct Launch {
  ChipParameters chip;
  RunOptions options;
  Jitter jitter;

  const LaunchInfo* info = nullptr;
  const std::function<void()>* kernel = nullptr;
  std::vector<ValueWatcher*> value_watchers;
  /// What those may read.
  const GmSpace* gm = nullptr;
  uint32_t active_cores = 0;
  /// Unless the options or the build of this kernel turn it off.
  bool auto_sync = true;
  /// An interrupt lowers it, so that kernels have only this to look at.
  std::atomic<Cycle> max_cycles = 0;
  std::atomic<bool> is_interrupted = false;
  /// Simulated time of all earlier launches.
  double start_us = 0;

  /// Set by whatever ends the launch. Each Scalar unit leaves its kernel when it next looks.
  bool ending = false;
  std::optional<std::string> refusal;
  std::optional<Interruption> interruption;
};

}  // namespace aivsim::models
