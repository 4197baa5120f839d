#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace aivsim::launch {

/// A JSON object with a digest for each of the user's own files among these, by its path from the launch file.
/// It tells whether two runs, perhaps on two machines, compiled the same code.
std::string code_digests_json(const std::set<std::filesystem::path>& files, const std::filesystem::path& launch_file);

}  // namespace aivsim::launch
