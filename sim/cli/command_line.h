// The aivsim command: parses the command line, and hands over to a subcommand.
#pragma once

#include <string>
#include <vector>

namespace aivsim::cli {

/// `words` follow the command's own name. Returns the exit status.
int run_command_line(const std::vector<std::string>& words);

}  // namespace aivsim::cli
