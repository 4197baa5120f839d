// Recognises the loops in which Scalar waits for another block's flag in GM.
#pragma once

#include "isa/site.h"

namespace aivsim::checker {

/// Whether the load stands in a `while` or endless loop that cleans the data cache and stores nothing. The source
/// decides, since a run in which the flag is there at once looks like a plain race.
bool polls_through_cache(isa::SiteId load);

}  // namespace aivsim::checker
