// Catches slips on the command line before they reach the compiler, or cost the user a file.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace aivsim::cli {

/// Both throw InputError.
void check_sources(const std::vector<std::filesystem::path>& sources);
void check_not_overwritten(const std::set<std::filesystem::path>& inputs, const std::vector<std::string>& outputs);

}  // namespace aivsim::cli
