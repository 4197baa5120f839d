// The processes that a command has started, in whatever group or session.
#pragma once

#include <string>
#include <vector>

namespace aivsim::exec {

/// Runs the command with our environment and files, and returns its status as a shell gives it. An orphan among its
/// processes becomes our child, and so stays in view. Throws InputError if it cannot start.
int run_and_adopt(const std::vector<std::string>& words);

/// Replaces this process. Throws InputError.
[[noreturn]] void become(const std::vector<std::string>& words);

/// Asks them to end, and after a few seconds insists.
void end_descendants();

/// Once the command has ended: waits for those that simulate, and for a moment for the others. Returns how many are
/// left, not counting daemons.
size_t await_descendants();

}  // namespace aivsim::exec
