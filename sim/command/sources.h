// Catches slips on the command line before they reach the compiler, or cost the user a file.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "sim/driver/compiler.h"

namespace aivsim::command {

/// Builds the sources that the user named, with a progress line and warnings. The caller will write `outputs`.
Product build_checked(const CompileRequest& request, const std::vector<std::string>& outputs);

/// Throws InputError.
void check_not_overwritten(const std::set<std::filesystem::path>& inputs, const std::vector<std::string>& outputs);

}  // namespace aivsim::command
