// The code behind ACLRT_LAUNCH_KERNEL(NAME), which calls aclrtlaunch_NAME.
#pragma once

#include <string>

#include "sim/driver/entries.h"

namespace aivsim {

/// Follows the entry, and takes its arguments from a caller that does not see its signature.
std::string call_by_name(const KernelEntry& entry);
/// An aclrtlaunch_NAME.h for such callers, which can be made before the entry is seen.
std::string launch_header(const std::string& kernel);

/// Follows `call_by_name`: the C function of the vendor's kernel libraries, for host code of any compiler.
std::string launch_function(const KernelEntry& entry);
/// The aclrtlaunch_NAME.h that declares it.
std::string launch_function_header(const KernelEntry& entry);

}  // namespace aivsim
