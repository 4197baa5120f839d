// Starts programs, without a shell.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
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

/// A command that runs beside us. It never outlives this object or the thread that started it.
class Child {
 public:
  /// Safe to call from several threads. Throws InputError if it cannot start.
  explicit Child(Command command);
  /// A copy of this process calls `work` in place of a program, and exits with its result. The first word only names
  /// it. No other thread may be at work.
  Child(Command command, const std::function<int()>& work);
  ~Child();

  /// Waits for its end, once. The timeout counts from here.
  CommandResult finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

inline CommandResult run_command(Command command) { return Child(std::move(command)).finish(); }

/// Asks first, so that the child can clean up, and after a second insists. It does not reap the child.
void end_child(pid_t child, bool with_group);

/// Where PATH has this program, or the name itself if it holds a slash and can be run.
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace aivsim
