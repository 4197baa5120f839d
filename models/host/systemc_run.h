// Enters SystemC's kernel from the host's side.
#pragma once

#include <systemc>

namespace aivsim::models {

/// Runs until no process has anything to wake for. A crash in a kernel ends only that kernel.
void run_until_quiet();
/// Elaborates first, if that has not happened yet.
void run_for(const sc_core::sc_time& time);

}  // namespace aivsim::models
