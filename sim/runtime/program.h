// The life of a user's program: however it ends, it reports.
#pragma once

namespace aivsim::runtime {

void begin_program();
/// Returns the status with which the process must exit.
int end_program(int status);

}  // namespace aivsim::runtime
