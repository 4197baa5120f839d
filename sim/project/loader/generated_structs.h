// The plain structs that a kernel sees in place of the host's BEGIN_TILING_DATA_DEF classes.
#pragma once

#include <set>

#include "aivsim/tiling_layout.h"

namespace aivsim::project {

/// C++ for these structs and those inside them, except for the `defined` ones.
std::string generate_structs(const std::vector<TilingField>& layouts, std::set<std::string> defined);

}  // namespace aivsim::project
