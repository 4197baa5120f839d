#include "sim/common/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <sstream>
#include <utility>

#include "isa/input_error.h"
#include "sim/common/interrupt.h"

namespace aivsim {
namespace {

class ChildPipe {
 public:
  ChildPipe() {
    if (::pipe2(ends_.data(), O_CLOEXEC) != 0) {
      throw InputError(fmt::format("cannot start a program: {}", std::strerror(errno)));
    }
  }
  ~ChildPipe() {
    for (const int end : ends_) {
      if (end >= 0) ::close(end);
    }
  }
  ChildPipe(const ChildPipe&) = delete;
  ChildPipe& operator=(const ChildPipe&) = delete;

  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }
  void close_writer() { ::close(std::exchange(ends_[1], -1)); }

 private:
  std::array<int, 2> ends_{-1, -1};
};

std::vector<std::string> environment_with(const std::map<std::string, std::string>& added) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!added.contains(std::string(*entry, std::strcspn(*entry, "=")))) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : added) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> c_strings(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Runs between fork and exec, so it may not allocate.
bool take_files_and_folder(const Command& command, int output, int errors) {
  if (command.capture) {
    // Its own group lets us end the programs that it starts in turn.
    ::setpgid(0, 0);
    ::dup2(command.input ? *command.input : ::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    ::dup2(output, STDOUT_FILENO);
    ::dup2(errors, STDERR_FILENO);
  }
  return command.folder.empty() || ::chdir(command.folder.c_str()) == 0;
}

[[noreturn]] void work_and_exit(const Command& command, const std::function<int()>& work) noexcept {
  for (const auto& [name, value] : command.environment) ::setenv(name.c_str(), value.c_str(), 1);
  handle_interrupts();
  std::exit(work());
}

bool has_ended(pid_t child) {
  siginfo_t info{};
  return ::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/// Collects output until the child ends; false if its time runs out first.
bool watch_child(pid_t child, const Command& command, std::array<pollfd, 2> pipes, CommandResult& result) {
  const auto start = std::chrono::steady_clock::now();
  const std::array texts{&result.output, &result.errors};
  std::array<char, 1 << 16> piece{};
  while (true) {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    if (command.timeout_seconds && spent.count() > *command.timeout_seconds) return false;
    const bool ended = has_ended(child);
    const bool open = pipes[0].fd >= 0 || pipes[1].fd >= 0;
    if (::poll(pipes.data(), pipes.size(), ended ? 0 : open ? 50 : 1) <= 0) {
      if (ended) return true;
      continue;
    }
    for (size_t i = 0; i < pipes.size(); ++i) {
      if (pipes[i].revents == 0) continue;
      const ssize_t got = ::read(pipes[i].fd, piece.data(), piece.size());
      if (got > 0) texts[i]->append(piece.data(), got);
      if (got == 0) pipes[i].fd = -1;
    }
  }
}

}  // namespace

void end_child(pid_t child, bool with_group) {
  const pid_t target = with_group ? -child : child;
  ::kill(target, SIGTERM);
  for (int tries = 0; tries < 100 && !has_ended(child); ++tries) ::usleep(10'000);
  ::kill(target, SIGKILL);
}

struct Child::State {
  Command command;
  ChildPipe output, errors;
  pid_t id = 0;
  /// Set until the child is reaped.
  std::optional<InterruptCleanup> cleanup;

  ~State() {
    if (cleanup) reap();
  }

  /// Returns the status that `waitpid` gives.
  int reap() {
    ::kill(command.capture ? -id : id, SIGKILL);
    cleanup.reset();
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(id, &status, 0));
    yield_to_interrupt();
    return status;
  }
};

Child::Child(Command command) : Child(std::move(command), nullptr) {}

Child::Child(Command given, const std::function<int()>& work) : state_(new State{std::move(given)}) {
  const Command& command = state_->command;
  if (command.words.empty()) throw InputError("cannot start a program without a name");
  const std::vector<std::string> entries = environment_with(command.environment);
  std::vector<char*> words = c_strings(command.words);
  std::vector<char*> environment = c_strings(entries);
  ChildPipe failure;

  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (::getppid() == parent && take_files_and_folder(command, state_->output.writer(), state_->errors.writer())) {
      if (work) {
        failure.close_writer();
        work_and_exit(command, work);
      }
      ::execvpe(words[0], words.data(), environment.data());
    }
    const int cause = errno;
    ::_exit(::write(failure.writer(), &cause, sizeof cause) > 0 ? 127 : 126);
  }
  int cause = child < 0 ? errno : 0;
  if (child > 0) {
    state_->id = child;
    state_->cleanup.emplace([child, &command] { end_child(child, command.capture); });
    // Without capture the child keeps a writer only until it starts, and is then watched by polling.
    for (ChildPipe* pipe : {&state_->output, &state_->errors, &failure}) pipe->close_writer();
    TEMP_FAILURE_RETRY(::read(failure.reader(), &cause, sizeof cause));
  }
  if (cause != 0) throw InputError(fmt::format("cannot start {}: {}", command.words[0], std::strerror(cause)));
}

Child::~Child() = default;

CommandResult Child::finish() {
  State& state = *state_;
  CommandResult result;
  const std::array<pollfd, 2> pipes{{{state.output.reader(), POLLIN, 0}, {state.errors.reader(), POLLIN, 0}}};
  result.timed_out = !watch_child(state.id, state.command, pipes, result);
  if (result.timed_out) end_child(state.id, state.command.capture);
  const int status = state.reap();
  result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  result.status = result.signal != 0 ? 128 + result.signal : WEXITSTATUS(status);
  return result;
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const auto runnable = [](const std::filesystem::path& path) {
    std::error_code ignored;
    return ::access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path, ignored);
  };
  if (name.find('/') != std::string::npos) {
    return runnable(name) ? std::optional(std::filesystem::absolute(name)) : std::nullopt;
  }
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const auto candidate = std::filesystem::path(folder) / name;
    if (runnable(candidate)) return std::filesystem::absolute(candidate);
  }
  return std::nullopt;
}

}  // namespace aivsim
