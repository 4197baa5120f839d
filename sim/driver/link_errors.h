// Words a linker's failure for the user: the symbols and their lines, without the cache's files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace aivsim {

/// The symbol in a line of GNU ld's or lld's complaints.
std::optional<std::string> undefined_symbol(const std::string& line);

std::string explain_link_errors(const std::vector<std::filesystem::path>& sources, const std::string& messages);

}  // namespace aivsim
