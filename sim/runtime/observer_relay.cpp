#include "sim/runtime/observer_relay.h"

#include <sched.h>

#include <csignal>
#include <system_error>
#include <utility>

namespace aivsim::runtime {
namespace {

/// A launch shorter than this is over before a thread would pay for itself.
constexpr uint64_t instructions_before_thread = 4096;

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

template <typename Event, typename... Parts>
void ObserverRelay::pass_on(Event event, EventKind kind, models::Place place, const Parts&... parts) {
  if (filling_ == nullptr) {
    for (Observer* observer : observers_) (observer->*event)(place, parts...);
    return;
  }
  filling_->add(kind, place, parts...);
  if (filling_->is_full()) hand_over();
}

void ObserverRelay::start_thread() {
  if (!has_second_processor()) return;
  handed_over_ = replayed_ = 0;
  try {
    thread_ = std::thread([this] { replay_batches(); });
  } catch (const std::system_error&) {
    return;
  }
  filling_ = batches_.data();
  filling_->clear();
}

void ObserverRelay::hand_over() {
  const uint32_t next = ++handed_over_;
  handed_over_.notify_one();
  for (uint32_t done = replayed_; next - done >= batch_count; done = replayed_) replayed_.wait(done);
  filling_ = &batches_[next % batch_count];
  filling_->clear();
}

void ObserverRelay::replay_batches() {
  block_outside_signals();
  const std::vector<Observer*> observers = observers_;
  for (uint32_t next = 0; handed_over_ != (next | closed); ++next) {
    handed_over_.wait(next);
    try {
      if (!failure_) batches_[next % batch_count].replay(observers);
    } catch (...) {
      failure_ = std::current_exception();
    }
    ++replayed_;
    replayed_.notify_one();
  }
}

void ObserverRelay::on_launch_begin(const models::LaunchInfo& info) {
  issued_ = 0;
  for (Observer* observer : observers_) observer->on_launch_begin(info);
}

void ObserverRelay::on_launch_end(const models::LaunchResult& result) {
  if (std::exchange(filling_, nullptr) != nullptr) {
    handed_over_ += 1 | closed;
    handed_over_.notify_one();
    thread_.join();
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }
  for (Observer* observer : observers_) observer->on_launch_end(result);
}

void ObserverRelay::on_block_begin(models::Place place, models::Cycle cycle) {
  pass_on(&Observer::on_block_begin, EventKind::block_begin, place, cycle);
}

void ObserverRelay::on_issue(models::Place place, const isa::Instruction& instruction) {
  if (++issued_ == instructions_before_thread) start_thread();
  pass_on(&Observer::on_issue, EventKind::issue, place, instruction);
}

void ObserverRelay::on_buffer(models::Place place, isa::BufferChange change, const isa::Buffer& buffer,
                              isa::SiteId site, models::Cycle cycle) {
  pass_on(&Observer::on_buffer, EventKind::buffer, place, change, buffer, site, cycle);
}

void ObserverRelay::on_cache(models::Place place, models::CacheEvent event) {
  pass_on(&Observer::on_cache, EventKind::cache, place, event);
}

void ObserverRelay::on_resolve(models::Place place, const isa::Instruction& instruction) {
  pass_on(&Observer::on_resolve, EventKind::resolve, place, instruction);
}

void ObserverRelay::on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  pass_on(&Observer::on_timing, EventKind::timing, place, instruction, timing);
}

void ObserverRelay::on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) {
  pass_on(&Observer::on_stall, EventKind::stall, place, instruction, stall);
}

void ObserverRelay::on_diagnostic(models::Place place, const isa::Diagnostic& diagnostic) {
  if (filling_ != nullptr) return filling_->add_diagnostic(place, diagnostic);
  for (Observer* observer : observers_) observer->on_diagnostic(place, diagnostic);
}

void ObserverRelay::on_block_end(models::Place place, models::Cycle cycle, bool completed) {
  pass_on(&Observer::on_block_end, EventKind::block_end, place, cycle, completed);
}

}  // namespace aivsim::runtime
