// What the host can spare.
#pragma once

#include <cstdint>
#include <string>

namespace aivsim::models {

/// Touching more than this would end the process by the kernel's out-of-memory killer, with no message.
uint64_t host_bytes_available();

/// Names `ulimit -v` as the cause, if it is set. Else empty.
std::string address_limit_advice();

/// Ends the process with status 2 and a message. It allocates nothing.
[[noreturn]] void exit_out_of_memory();

}  // namespace aivsim::models
