#include "sim/exec/descendants.h"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <thread>
#include <utility>
#include <vector>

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

bool simulates(pid_t process) {
  std::string maps;
  std::getline(std::ifstream(fmt::format("/proc/{}/maps", process)), maps, '\0');
  return maps.find("/libaivsim.so") != std::string::npos;
}

}  // namespace

void adopt_orphans() { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }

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
