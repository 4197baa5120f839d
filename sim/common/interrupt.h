// Ctrl-C and SIGTERM: end the process without leaving a child or a half-written file behind.
#pragma once

#include <functional>

namespace aivsim {

/// From now on an interrupt runs the live cleanups, prints a message, and ends the process by the same signal.
/// A forked child can call it again, for cleanups of its own.
void handle_interrupts();

bool is_interrupted();

/// Never returns once an interrupt has arrived, so that its effects are not reported as failures.
void yield_to_interrupt();

/// While it lives, an interrupt calls `action` from another thread; the newest action comes first.
class InterruptCleanup {
 public:
  explicit InterruptCleanup(std::function<void()> action);
  ~InterruptCleanup();
  InterruptCleanup(const InterruptCleanup&) = delete;
  InterruptCleanup& operator=(const InterruptCleanup&) = delete;

 private:
  std::function<void()> action_;
};

}  // namespace aivsim
