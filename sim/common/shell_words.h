#pragma once

#include <string>
#include <vector>

namespace aivsim {

/// Splits and expands as a shell does, but runs no command. Throws InputError.
std::vector<std::string> split_shell_words(std::string text);

/// Quoted, where a shell would not take it as it is.
std::string shell_word(std::string_view text);

}  // namespace aivsim
