#include "sim/common/interrupt.h"

#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <vector>
#include "sim/common/own_thread.h"

namespace aivsim {
namespace {

struct Interrupts {
  std::recursive_mutex mutex;
  std::vector<const std::function<void()>*> actions;
  sem_t arrived{};
  std::atomic<int> signal = 0;
  pid_t process = 0;
};

Interrupts& interrupts() {
  static auto* const state = new Interrupts;
  return *state;
}

void end_by_signal(int signal) {
  std::signal(signal, SIG_DFL);
  ::kill(getpid(), signal);
}

void note_interrupt(int signal) {
  // A forked child has no thread to clean up, and a second Ctrl-C means that the user will not wait.
  if (getpid() != interrupts().process || (interrupts().signal.exchange(signal) == SIGINT && signal == SIGINT)) {
    end_by_signal(signal);
  }
  sem_post(&interrupts().arrived);
}

void await_interrupt() {
  Interrupts& state = interrupts();
  while (sem_wait(&state.arrived) != 0) continue;
  // Never unlocked: no other thread may start something new.
  state.mutex.lock();
  const auto actions = state.actions;
  for (auto action = actions.rbegin(); action != actions.rend(); ++action) (**action)();
  std::fputs("aivsim: interrupted\n", stderr);
  end_by_signal(state.signal);
  // The first process of a container is immune to its own signals.
  _exit(128 + state.signal);
}

}  // namespace

void handle_interrupts() {
  Interrupts& state = interrupts();
  const std::lock_guard lock(state.mutex);
  if (state.process == getpid()) return;
  state.actions.clear();
  state.process = getpid();
  sem_init(&state.arrived, 0, 0);
  start_own_thread(await_interrupt).detach();
  // A write past the limit on a file's size then fails, as on a full disk, and is cleaned up.
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_DFL) continue;
    action.sa_handler = note_interrupt;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

bool is_interrupted() { return interrupts().signal != 0; }

void yield_to_interrupt() {
  while (is_interrupted()) pause();
}

InterruptCleanup::InterruptCleanup(std::function<void()> action) : action_(std::move(action)) {
  const std::lock_guard lock(interrupts().mutex);
  interrupts().actions.push_back(&action_);
}

InterruptCleanup::~InterruptCleanup() {
  const std::lock_guard lock(interrupts().mutex);
  std::erase(interrupts().actions, &action_);
}

}  // namespace aivsim
