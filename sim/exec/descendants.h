// The processes that a command has started, in whatever group or session.
#pragma once

#include <cstddef>

namespace aivsim::exec {

/// From now on an orphan among them becomes our child, and so stays in view.
void adopt_orphans();

/// Asks them to end, and after a few seconds insists.
void end_descendants();

/// Once the command has ended: waits for those that simulate, and for a moment for the others. Returns how many are
/// left, not counting daemons.
size_t await_descendants();

}  // namespace aivsim::exec
