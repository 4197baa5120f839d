// Host code that touches memory which is closed to it: the device's, or a queued copy's.
#pragma once

#include <atomic>
#include <cstddef>

namespace aivsim::runtime {

/// While it is set, a fault in GM is a kernel's raw pointer, or an observer, and no finding.
extern std::atomic<bool> kernel_is_running;

/// Reports the access if these bytes are closed, and opens them. Returns whether it can be tried again.
/// `instruction` is the one that faulted, if one did.
bool admit_host_access(const void* pointer, size_t bytes, bool writes, const void* instruction = nullptr);
/// The same for a handler of SIGSEGV.
bool admit_fault(const void* address, const void* instruction);

}  // namespace aivsim::runtime
