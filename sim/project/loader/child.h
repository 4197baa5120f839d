// Runs the user's host code where it can do no harm.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace aivsim::project {

struct ChildOutput {
  std::string reply;
  /// Standard output and error.
  std::string log;
};

/// Forks, loads `library` and calls `work` there. Throws InputError with the log if `work` throws, or if the user's
/// code crashes, exits or does not end.
ChildOutput run_in_child(const std::filesystem::path& library, const std::function<std::string()>& work);

/// Says, in the child, what runs next: "InferShape of Add".
void announce_user_code(const std::string& name);

}  // namespace aivsim::project
