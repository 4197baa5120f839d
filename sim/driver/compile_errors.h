// Words a compiler's failure for the user: their own lines, and what is unsupported by name.
#pragma once

#include <filesystem>
#include <string>

#include "sim/source/tokens.h"

namespace aivsim {

/// `messages` are clang's or g++'s. `tokens` tell the user's files from the system's.
std::string explain_compile_errors(const std::filesystem::path& source, const std::string& messages,
                                   const Tokens* tokens = nullptr);

}  // namespace aivsim
