// Words a compiler's or linker's failure for the user: their own lines, and what is unsupported by name.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/source/tokens.h"

namespace aivsim {

/// `messages` are clang's or g++'s. `tokens` tell the user's files from the system's.
std::string explain_compile_errors(const std::filesystem::path& source, const std::string& messages,
                                   const Tokens* tokens = nullptr);

/// The symbol in a line of GNU ld's or lld's complaints.
std::optional<std::string> undefined_symbol(const std::string& line);

std::string explain_link_errors(const std::vector<std::filesystem::path>& sources, const std::string& messages);

}  // namespace aivsim
