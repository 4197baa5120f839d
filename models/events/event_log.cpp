#include "models/events/event_log.h"

#include <utility>

namespace aivsim::models {
namespace {

/// On one thread a batch should stay in the host's first cache. For two it should be worth a wake-up.
constexpr size_t near_batch_bytes = 16 << 10;
constexpr size_t far_batch_bytes = 128 << 10;
/// A launch with less to tell is over before a thread would pay for itself.
constexpr uint64_t bytes_before_thread = 1 << 20;

}  // namespace

void Observer::on_events(const EventBatch& batch) { batch.replay(*this); }

void EventLog::begin_launch(const LaunchInfo& info, std::span<Observer* const> observers) {
  observers_.assign(observers.begin(), observers.end());
  for (Observer* observer : observers_) observer->on_launch_begin(info);
  bytes_shown_ = 0;
  start_batch(0);
}

void EventLog::end_launch(const LaunchResult& result) {
  filling_->size_ = end_ - filling_->bytes_.data();
  if (thread_.is_running()) {
    thread_.finish();
  } else {
    show(*filling_);
  }
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  for (Observer* observer : observers_) observer->on_launch_end(result);
}

void EventLog::diagnostic(Place place, isa::Diagnostic diagnostic) {
  filling_->diagnostics_.push_back(std::move(diagnostic));
  add(event::Kind::diagnostic, place, filling_->diagnostics_.size() - 1);
}

void EventLog::block_end(Place place, Cycle cycle, bool completed) {
  add(event::Kind::block_end, place, event::BlockEnd{cycle, completed});
  // A block can take long and tell little, and the progress line counts blocks.
  if (!thread_.is_running()) pass_on();
}

void EventLog::pass_on(size_t bytes) {
  filling_->size_ = end_ - filling_->bytes_.data();
  if (thread_.is_running()) {
    thread_.hand_over();
  } else {
    show(*filling_);
    const bool was_short = bytes_shown_ < bytes_before_thread;
    bytes_shown_ += filling_->size_;
    if (was_short && bytes_shown_ >= bytes_before_thread) thread_.start();
  }
  start_batch(bytes);
}

void EventLog::start_batch(size_t bytes) {
  filling_ = &thread_.free_batch();
  filling_->diagnostics_.clear();
  bytes = std::max(bytes, thread_.is_running() ? far_batch_bytes : near_batch_bytes);
  if (filling_->bytes_.size() < bytes + spare_bytes) filling_->bytes_.resize(bytes + spare_bytes);
  end_ = filling_->bytes_.data();
  limit_ = end_ + bytes;
}

// An exception must not reach the kernel, on whose stack this may run.
void EventLog::show(const EventBatch& batch) {
  if (failure_) return;
  try {
    for (Observer* observer : observers_) observer->on_events(batch);
  } catch (...) {
    failure_ = std::current_exception();
  }
}

}  // namespace aivsim::models
