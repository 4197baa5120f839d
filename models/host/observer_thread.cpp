#include "models/host/observer_thread.h"

#include <sched.h>

#include <csignal>
#include <system_error>

namespace aivsim::models {
namespace {

bool has_second_processor() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) > 1;
}

/// Signals from outside belong to the user's own threads.
void block_outside_signals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigdelset(&signals, fault);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace

void ObserverThread::start() {
  if (!has_second_processor()) return;
  try {
    thread_ = std::thread([this] { show_batches(); });
  } catch (const std::system_error&) {
    return;
  }
}

void ObserverThread::hand_over() {
  const uint32_t next = ++handed_over_;
  handed_over_.notify_one();
  for (uint32_t done = shown_; next - done >= batch_count; done = shown_) shown_.wait(done);
}

void ObserverThread::finish() {
  handed_over_ += 1 | closed;
  handed_over_.notify_one();
  thread_.join();
  handed_over_ = shown_ = 0;
}

void ObserverThread::show_batches() {
  block_outside_signals();
  for (uint32_t next = 0; handed_over_ != (next | closed); ++next) {
    handed_over_.wait(next);
    show_(batches_[next % batch_count]);
    ++shown_;
    shown_.notify_one();
  }
}

}  // namespace aivsim::models
