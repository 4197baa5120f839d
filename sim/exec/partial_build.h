// Builds a library, such as a torch extension, without some of its sources: those with Cube kernels, or all that the
// user is not working on.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace aivsim::exec {

/// While this is set, the toolkit's compilers run behind the subcommand `partial-build`.
inline constexpr const char* partial_build_variable = "AIVSIM_PARTIAL_BUILD";

/// Each path is a source or a folder. Throws InputError if one does not exist.
std::map<std::string, std::string> partial_build_environment(const std::vector<std::string>& only,
                                                             const std::vector<std::string>& left_out);

}  // namespace aivsim::exec
