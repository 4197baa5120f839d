// Checks and phrases that several lowerings share.
#pragma once

#include <fmt/core.h>

#include <string>

#include "aivsim/element.h"
#include "isa/port.h"

namespace aivsim::frame {

using isa::Code;
using isa::port;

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

/// Reports a field that the instruction has too few bits for. Returns whether it fits.
bool check_at_most(const char* field, uint64_t value, uint64_t most,
                   const char* help = "split the copy into several calls");

/// Ends the launch if the tensor was only declared. `role` is "source" or "destination".
void require_memory(UbRef tensor, const char* role);

/// The same, and also unless it starts on a 32-byte boundary.
void require_aligned(UbRef tensor, DType type, const char* role);

}  // namespace aivsim::frame
