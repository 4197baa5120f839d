#include "models/host/systemc_run.h"

#include <pthread.h>

#include "models/host/kernel_guard.h"

// libsystemc refers to this, although a program with a main of its own never calls it.
extern "C" int sc_main(int /*argc*/, char** /*argv*/) { return 1; }

// AddressSanitizer's, if it is linked.
extern "C" [[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, size_t size);
extern "C" [[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** bottom, size_t* size);

namespace aivsim::models {
namespace {

/// SystemC comes back from its threads without telling AddressSanitizer which stack it is on.
void restore_sanitizer_stack() {
  if (__sanitizer_start_switch_fiber == nullptr) return;
  thread_local const auto stack = [] {
    std::pair<void*, size_t> bounds;
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &bounds.first, &bounds.second);
    pthread_attr_destroy(&attributes);
    return bounds;
  }();
  void* fake_stack = nullptr;
  __sanitizer_start_switch_fiber(&fake_stack, stack.first, stack.second);
  __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}

}  // namespace

void run_until_quiet() {
  if (!sc_core::sc_pending_activity()) return;
  const CrashHandlers handlers;
  sc_core::sc_start();
  restore_sanitizer_stack();
}

void run_for(const sc_core::sc_time& time) {
  if (time != sc_core::SC_ZERO_TIME || !sc_core::sc_start_of_simulation_invoked()) sc_core::sc_start(time);
}

}  // namespace aivsim::models
