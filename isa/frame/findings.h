// Checks and phrases that several lowerings share.
#pragma once

#include <fmt/core.h>

#include <string>

#include "aivsim/element.h"
#include "isa/port.h"

namespace aivsim::frame {

using isa::Code;
using isa::port;

/// Runs `wording` out of line, so that a check that passes does not pay for the making of its message.
template <typename Wording>
[[gnu::cold, gnu::noinline]] void rarely(Wording wording) {
  wording();
}

// g++ does not trust a virtual function's [[noreturn]].
[[noreturn]] inline void stop(isa::Diagnostic diagnostic) {
  port().stop(std::move(diagnostic));
  __builtin_unreachable();
}
[[noreturn]] inline void refuse(std::string reason) {
  port().refuse(std::move(reason));
  __builtin_unreachable();
}

/// The name of the open call: "DataCopy".
inline const char* api_name() { return isa::site_of(port().site()).api; }

/// "line 12", with the file if it is not that of the open call.
std::string line_of(isa::SiteId site);

[[gnu::cold]] void report_too_large(const char* field, uint64_t value, uint64_t most, const char* help);
[[gnu::cold, noreturn]] void stop_misaligned(UbRef tensor, DType type, const char* role);

/// Reports a field that the instruction has too few bits for. Returns whether it fits.
inline bool check_at_most(const char* field, uint64_t value, uint64_t most,
                          const char* help = "split the copy into several calls") {
  if (value > most) report_too_large(field, value, most, help);
  return value <= most;
}

/// Ends the launch if the tensor was only declared. `role` is "source" or "destination".
void require_memory(UbRef tensor, const char* role);

/// The same, and also unless it starts on a 32-byte boundary.
inline void require_aligned(UbRef tensor, DType type, const char* role) {
  if (tensor.bytes == 0) require_memory(tensor, role);
  if (tensor.address % isa::block_bytes != 0) stop_misaligned(tensor, type, role);
}

}  // namespace aivsim::frame
