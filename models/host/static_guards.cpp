// The lock around the first use of a static local. All cores share one host thread, so a core that waits inside the
// initialiser would hold the lock against the others for ever. The device has no such lock either: each core that finds
// the variable unset initialises it. Programs are linked with --wrap for these three.
#include <cxxabi.h>

#include "isa/port.h"

namespace {

using Guard = __cxxabiv1::__guard;

/// The C++ ABI gives the first byte this meaning.
uint8_t& is_initialised(Guard* guard) { return *reinterpret_cast<uint8_t*>(guard); }
bool in_kernel() { return aivsim::isa::running_port != nullptr; }

}  // namespace

extern "C" int __wrap___cxa_guard_acquire(Guard* guard) {
  return in_kernel() ? static_cast<int>(is_initialised(guard) == 0) : __cxxabiv1::__cxa_guard_acquire(guard);
}

extern "C" void __wrap___cxa_guard_release(Guard* guard) {
  if (!in_kernel()) return __cxxabiv1::__cxa_guard_release(guard);
  is_initialised(guard) = 1;
}

extern "C" void __wrap___cxa_guard_abort(Guard* guard) {
  if (!in_kernel()) __cxxabiv1::__cxa_guard_abort(guard);
}
