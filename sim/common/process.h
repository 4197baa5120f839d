// Starts programs, without a shell.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace aivsim {

struct Command {
  /// The first is the program, looked up in PATH.
  std::vector<std::string> words;
  /// Empty for the current one.
  std::filesystem::path folder;
  /// Added to our own.
  std::map<std::string, std::string> environment;
  /// Collect standard output and error instead of sharing ours; standard input is then `input`, or empty.
  bool capture = true;
  std::optional<double> timeout_seconds;
  /// An open file.
  std::optional<int> input;
};

struct CommandResult {
  /// 128 + the signal if one ended it.
  int status = 0;
  int signal = 0;
  bool timed_out = false;
  std::string output;
  std::string errors;
};

/// Safe to call from several threads. The child never outlives us. Throws InputError if it cannot start.
CommandResult run_command(const Command& command);

/// Asks first, so that the child can clean up, and after a second insists. It does not reap the child.
void end_child(pid_t child, bool with_group);

/// Where PATH has this program, or the name itself if it holds a slash and can be run.
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace aivsim
