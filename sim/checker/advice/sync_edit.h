// What advice on syncs shares.
#pragma once

#include "sim/checker/advice/trials.h"

namespace aivsim::checker {

/// Leaves out a sync, and the call that issued it.
void remove_sync(Action& action, const models::ChipParameters& chip);

/// Offers an edit of syncs, if it is worth it alone or with second buffers that would be useless without it. The
/// finding then has the end of its `help`.
Finding* offer_sync_edit(Trials& trials, isa::Code code, const Occurrence& at, const Script& edited);

}  // namespace aivsim::checker
