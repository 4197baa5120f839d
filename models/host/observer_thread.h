// Checking and reporting cost as much as the model does. They only watch, so a long launch runs them on a second
// thread.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <thread>

#include "models/events/event_batch.h"

namespace aivsim::models {

class ObserverThread {
 public:
  /// The thread calls `show` with each batch, in order.
  explicit ObserverThread(std::function<void(const EventBatch&)> show) : show_(std::move(show)) {}

  /// Does nothing if the host has no processor or thread to spare.
  void start();
  bool is_running() const { return thread_.joinable(); }

  /// The one to fill. It is the caller's until it is handed over.
  EventBatch& free_batch() { return batches_[handed_over_ % batch_count]; }
  /// Waits until another batch is free.
  void hand_over();
  /// Hands over the last batch, and waits for the thread's end.
  void finish();

 private:
  static constexpr uint32_t batch_count = 8;
  /// Set in `handed_over_` with the last batch.
  static constexpr uint32_t closed = 1U << 31;

  void show_batches();

  std::function<void(const EventBatch&)> show_;
  std::array<EventBatch, batch_count> batches_;
  std::thread thread_;
  // Counts of batches. There is no lock, which a kernel that crashes could leave held.
  alignas(host_line_bytes) std::atomic<uint32_t> handed_over_ = 0;
  alignas(host_line_bytes) std::atomic<uint32_t> shown_ = 0;
};

}  // namespace aivsim::models
