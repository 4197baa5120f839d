#pragma once

#include <string>

#include "graph/types.h"

namespace aivsim::project {

/// NumPy's name, or else the vendor's.
std::string dtype_name(ge::DataType type);
/// As a kernel spells the type; empty if A2 kernels have none.
std::string kernel_type_name(ge::DataType type);

}  // namespace aivsim::project
