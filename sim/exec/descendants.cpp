#include "sim/exec/descendants.h"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <thread>
#include <utility>

#include "isa/input_error.h"
#include "sim/common/process.h"

namespace aivsim::exec {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Without those that have ended.
std::vector<pid_t> descendants() {
  std::multimap<pid_t, pid_t> children;
  std::error_code ignored;
  for (const auto& process : std::filesystem::directory_iterator("/proc", ignored)) {
    // PID (NAME) STATE PARENT ...
    std::string status;
    if (!std::getline(std::ifstream(process.path() / "stat"), status, '\0') || process.is_symlink(ignored)) continue;
    char state = 'Z';
    pid_t parent = 0;
    std::istringstream(status.substr(status.rfind(')') + 1)) >> state >> parent;
    if (state != 'Z') children.emplace(parent, std::atoi(status.c_str()));
  }
  std::vector<pid_t> found{::getpid()};
  for (size_t i = 0; i < found.size(); ++i) {
    const auto [first, end] = children.equal_range(found[i]);
    std::transform(first, end, std::back_inserter(found), [](const auto& child) { return child.second; });
  }
  found.erase(found.begin());
  return found;
}

std::vector<char*> arguments_of(const std::vector<std::string>& words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return arguments;
}

bool simulates(pid_t process) {
  std::string maps;
  std::getline(std::ifstream(fmt::format("/proc/{}/maps", process)), maps, '\0');
  return maps.find("/libaivsim.so") != std::string::npos;
}

}  // namespace

int run_and_adopt(const std::vector<std::string>& words) {
  if (!find_program(words[0])) {
    throw InputError(fmt::format("cannot start {}: there is no such program, or it may not be executed", words[0]));
  }
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  // If our own parent ignored it, there would be no status to wait for.
  std::signal(SIGCHLD, SIG_DFL);
  const std::vector<char*> arguments = arguments_of(words);
  const pid_t command = ::fork();
  if (command < 0) throw InputError(fmt::format("cannot start {}: {}", words[0], std::strerror(errno)));
  if (command == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGXFSZ, SIG_DFL);
    ::execvp(arguments[0], arguments.data());
    std::perror(arguments[0]);
    ::_exit(127);
  }
  int status = 0;
  for (pid_t ended = 0; ended != command && (ended >= 0 || errno == EINTR);) ended = ::wait(&status);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void become(const std::vector<std::string>& words) {
  ::execvp(words[0].c_str(), arguments_of(words).data());
  throw InputError(fmt::format("cannot start {}: {}", words[0], std::strerror(errno)));
}

void end_descendants() {
  std::vector<pid_t> asked;
  // A simulation takes a moment to tell of the launch that it was in.
  const auto patience = Clock::now() + 3s;
  for (std::vector<pid_t> left; !(left = descendants()).empty() && Clock::now() < patience + 2s;) {
    for (const pid_t process : left) {
      if (Clock::now() > patience) ::kill(process, SIGKILL);
      if (std::ranges::count(asked, process) == 0) ::kill(asked.emplace_back(process), SIGTERM);
    }
    std::this_thread::sleep_for(10ms);
  }
}

size_t await_descendants() {
  auto patience = Clock::now() + 2s;
  for (bool has_told = false;; std::this_thread::sleep_for(20ms)) {
    std::vector<pid_t> left = descendants();
    const auto busy = std::ranges::find_if(left, simulates);
    if (busy != left.end()) {
      patience = Clock::now() + 2s;
      if (!std::exchange(has_told, true))
        fmt::print(stderr, "aivsim: waiting for the command's background process {}\n", *busy);
      continue;
    }
    std::erase_if(left, [](pid_t process) { return ::getsid(process) != ::getsid(0); });
    if (left.empty() || Clock::now() > patience) return left.size();
  }
}

}  // namespace aivsim::exec
