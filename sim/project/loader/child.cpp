#include "sim/project/loader/child.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <memory>

#include "sim/common/files.h"
#include "sim/project/loader/debug_info.h"
#include "sim/project/loader/messages.h"

namespace aivsim::project {
namespace {

constexpr int processor_seconds = 5;
constexpr int waiting_seconds = 120;
constexpr int memory_gib = 2;
constexpr size_t shown_log_bytes = 16 << 10;

/// Memory that parent and child share, which a signal handler can still write.
struct ChildState {
  enum class End : uint8_t { none, replied, threw };
  End end = End::none;
  std::array<char, 256> activity{};
  /// In the library, innermost first; the unused ones are 0.
  std::array<uintptr_t, 16> frames{};
  uintptr_t fault_address = 0;
  int signal = 0;
};

// Both are set only in the child.
ChildState* child_state = nullptr;
const char* child_library = nullptr;

void on_fatal_signal(int signal, siginfo_t* details, void* /*context*/) {
  child_state->signal = signal;
  child_state->fault_address = reinterpret_cast<uintptr_t>(details->si_addr);
  std::array<void*, 64> stack{};
  const int depth = backtrace(stack.data(), stack.size());
  size_t kept = 0;
  for (int at = 0; at < depth && kept < child_state->frames.size(); ++at) {
    Dl_info object;
    if (dladdr(stack[at], &object) == 0 || std::strcmp(object.dli_fname, child_library) != 0) continue;
    // Frames 0 and 1 are this handler and its trampoline; 2 is the interrupted instruction; the rest follow calls.
    child_state->frames[kept++] =
        static_cast<char*>(stack[at]) - static_cast<char*>(object.dli_fbase) - (at > 2 ? 1 : 0);
  }
  _exit(1);
}

void catch_fatal_signals() {
  // The first backtrace loads the unwinder, which a handler must not have to do.
  void* frame = nullptr;
  backtrace(&frame, 1);
  static std::array<char, 1 << 17> handler_stack;
  const stack_t stack{.ss_sp = handler_stack.data(), .ss_size = handler_stack.size()};
  sigaltstack(&stack, nullptr);

  struct sigaction action {};
  action.sa_sigaction = on_fatal_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF, SIGALRM, SIGXFSZ}) {
    sigaction(signal, &action, nullptr);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  const itimerval budget{.it_value = {.tv_sec = processor_seconds}};
  setitimer(ITIMER_PROF, &budget, nullptr);
  alarm(waiting_seconds);
  const rlimit output{64 << 20, 64 << 20};
  setrlimit(RLIMIT_FSIZE, &output);
}

/// A loop that keeps allocating must fail before the host runs out of memory.
void limit_memory() {
  rlim_t mapped_pages = 0;
  if (!(std::ifstream("/proc/self/statm") >> mapped_pages)) return;
  const rlim_t bytes = mapped_pages * sysconf(_SC_PAGESIZE) + (rlim_t{memory_gib} << 30);
  const rlimit limit{bytes, bytes};
  setrlimit(RLIMIT_AS, &limit);
}

std::string load_and_work(const std::function<std::string()>& work) {
  try {
    announce_user_code("a static initializer of op_host");
    if (dlopen(child_library, RTLD_NOW) == nullptr) fail_at("", "cannot load op_host: {}", dlerror());
    std::string reply = work();
    child_state->end = ChildState::End::replied;
    return reply;
  } catch (const InputError& error) {
    child_state->end = ChildState::End::threw;
    return error.what();
  } catch (const std::bad_alloc&) {
    child_state->end = ChildState::End::threw;
    return fmt::format("{} asked for more than {} GiB of memory", child_state->activity.data(), memory_gib);
  } catch (const std::exception& error) {
    child_state->end = ChildState::End::threw;
    return fmt::format("{} threw an exception: {}", child_state->activity.data(), error.what());
  } catch (...) {
    child_state->end = ChildState::End::threw;
    return fmt::format("{} threw an exception", child_state->activity.data());
  }
}

[[noreturn]] void be_the_child(const std::filesystem::path& folder, const std::function<std::string()>& work) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int log = open((folder / "log").c_str(), O_WRONLY | O_APPEND);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  setvbuf(stdout, nullptr, _IONBF, 0);
  catch_fatal_signals();
  limit_memory();
  write_file(folder / "reply", load_and_work(work));
  _exit(0);
}

std::string what_happened(const ChildState& state, int status) {
  constexpr uintptr_t null_page = 4096;
  switch (WIFSIGNALED(status) ? WTERMSIG(status) : state.signal) {
    case 0:
      return fmt::format("ended the process with status {}", WEXITSTATUS(status));
    case SIGPROF:
      return fmt::format("was still running after {} s of processor time", processor_seconds);
    case SIGALRM:
      return fmt::format("was still waiting after {} s", waiting_seconds);
    case SIGXFSZ:
      return "does not stop printing";
    case SIGFPE:
      return "crashed: integer division by zero";
    case SIGSEGV:
      if (state.fault_address >= null_page) return "crashed: invalid memory access";
      return "crashed: null pointer. A tensor or attribute that the OpDef does not have is null, and so are the "
             "values of an input without ValueDepend";
    default:
      return fmt::format("crashed: {}", strsignal(WIFSIGNALED(status) ? WTERMSIG(status) : state.signal));
  }
}

std::string end_of_log(const std::filesystem::path& path) {
  std::string log = read_file(path);
  if (log.size() <= shown_log_bytes) return log;
  const size_t cut = log.size() - shown_log_bytes;
  return "[...]" + log.substr(std::min(log.find('\n', cut), log.size()));
}

}  // namespace

void announce_user_code(const std::string& name) {
  std::snprintf(child_state->activity.data(), child_state->activity.size(), "%s", name.c_str());
}

ChildOutput run_in_child(const std::filesystem::path& library, const std::function<std::string()>& work) {
  const TemporaryFolder folder;
  write_file(folder.path() / "log", "");
  void* shared = mmap(nullptr, sizeof(ChildState), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) fail_at("", "cannot run op_host: {}", std::strerror(errno));
  const auto unmap = [](ChildState* memory) { munmap(memory, sizeof(ChildState)); };
  const std::unique_ptr<ChildState, decltype(unmap)> state(new (shared) ChildState, unmap);

  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) fail_at("", "cannot run op_host: {}", std::strerror(errno));
  if (child == 0) {
    child_state = state.get();
    child_library = library.c_str();
    be_the_child(folder.path(), work);
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  yield_to_interrupt();

  ChildOutput output{.log = end_of_log(folder.path() / "log")};
  std::string failure;
  if (state->end == ChildState::End::none || status != 0) {
    const std::string line = DebugInfo(library).first_user_line(state->frames);
    failure =
        fmt::format("{}{}{} {}", line, line.empty() ? "" : ": ", state->activity.data(), what_happened(*state, status));
  } else {
    output.reply = read_file(folder.path() / "reply");
    if (state->end == ChildState::End::replied) return output;
    failure = output.reply;
  }
  while (output.log.ends_with('\n')) output.log.pop_back();
  throw InputError(output.log.empty() ? failure : fmt::format("{}. Its log:\n{}", failure, output.log));
}

}  // namespace aivsim::project
