// The folder in the cache that looks like the vendor's toolkit.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/aclnn/package.h"

namespace aivsim::exec {

/// Returns its root, which is what ASCEND_HOME_PATH names. Throws InputError.
std::filesystem::path lay_out_toolkit(const aclnn::Package& operators);

}  // namespace aivsim::exec
