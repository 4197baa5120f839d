// The life of a user's program: however it ends, it reports.
#pragma once

namespace aivsim::runtime {

/// From now on the report follows the destructors of the program's static objects. Only the first call counts.
void begin_program();
/// For the ways out that skip those. Returns the status with which the process must exit.
int end_program(int status);
/// Ends the launch if a kernel is running.
void check_exit_is_on_host();
/// After pthread_exit in main: the process ends with the program's last thread, although ours are left.
void end_with_last_thread();

}  // namespace aivsim::runtime
