#pragma once

#include "sim/runtime/host_call.h"

namespace aivsim::runtime {

/// Runs the kernel as the next task of a stream that the caller has checked. Returns whether it ran to its end; if not,
/// the stream's next synchronize fails.
bool launch_on_stream(const HostCall& call, aclrtStream stream, const LaunchRequest& request, bool batch_mode = false);

}  // namespace aivsim::runtime
