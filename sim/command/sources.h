// Catches slips on the command line before they reach the compiler, or cost the user a file.
#pragma once

#include <vector>

#include "sim/common/outputs.h"
#include "sim/driver/compiler.h"

namespace aivsim::command {

/// Builds the sources that the user named, with a progress line and warnings. The caller will write `outputs`.
Product build_checked(const CompileRequest& request, const std::vector<Output>& outputs);

}  // namespace aivsim::command
