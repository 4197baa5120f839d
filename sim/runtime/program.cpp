#include "sim/runtime/program.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include <fstream>
#include "isa/input_error.h"
#include "isa/unified_buffer.h"
#include "models/host/kernel_guard.h"
#include "sim/common/interrupt.h"
#include "sim/common/own_thread.h"
#include "sim/runtime/host_access.h"
#include "sim/runtime/host_call.h"

/// The running core's UB, which start/gdb_tensors.py reads.
extern "C" {
const uint8_t* aivsim_running_ub = nullptr;
}

/// The linker sends the destructors of this library's static objects here; see CMakeLists.txt.
extern "C" [[gnu::visibility("hidden")]] int __wrap___cxa_atexit(void (*)(void*), void*, void*) { return 0; }

namespace aivsim::runtime {
namespace {

pid_t program_process = 0;

/// A library's destructor can still fail the program after its end has been reported.
int finish_program(std::optional<int> program_exit) {
  const int status = Simulation::instance().finish(program_exit);
  return status == exit_status::ok && program_exit != 0 ? exit_status::program_failed : status;
}

void report_at_exit(int status, void*) {
  if (isa::running_port != nullptr) return;
  // glibc lets a handler call exit again: the remaining handlers run, and the last status counts.
  if (const int ours = end_program(status); ours != status) std::exit(ours);
}

bool has_user_thread() {
  std::error_code ignored;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task", ignored)) {
    std::string status;
    std::getline(std::ifstream(task.path() / "stat"), status);
    const bool has_ended = status.empty() || status.find(") Z ") != std::string::npos;
    if (!has_ended && status.find(own_thread_name) == std::string::npos) return true;
  }
  return false;
}

void give_up_on_report(int) {
  constexpr std::string_view text = "aivsim: the crash left too little to write the report\n";
  ::_exit(::write(STDERR_FILENO, text.data(), text.size()) > 0 ? exit_status::program_failed : exit_status::not_run);
}

/// Not safe in a signal handler, but the process is lost anyway. The alarm ends a wait for a lock that the crash holds.
void report_host_crash(int signal, siginfo_t* info, void* machine) {
  const auto* const instruction = reinterpret_cast<const void*>(models::program_counter_of(machine));
  if (signal == SIGSEGV && admit_fault(info->si_addr, instruction)) return;
  static std::atomic<bool> crashed;
  if (::getpid() != program_process) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  if (crashed.exchange(true)) give_up_on_report(signal);
  std::signal(SIGALRM, give_up_on_report);
  ::alarm(20);
  const SourceLine line = line_of(calling_site(instruction));
  const std::string place = line.line > 0 ? fmt::format("{}:{}: ", line.file, line.line) : "";
  const int status = finish_program(std::nullopt);
  const char* const what = signal == SIGPIPE ? "could not write its output" : "crashed in host code";
  std::fputs(fmt::format("error: {}the program {}: {}\n", place, what, ::strsignal(signal)).c_str(), stderr);
  ::_exit(status);
}

void catch_host_crashes() {
  // A stack of its own, for when the program has used up its own. AddressSanitizer unmaps it when the thread ends.
  constexpr size_t bytes = 1 << 20;
  void* const stack = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const stack_t alternate{.ss_sp = stack, .ss_flags = 0, .ss_size = bytes};
  ::sigaltstack(&alternate, nullptr);
  struct sigaction action {};
  action.sa_sigaction = report_host_crash;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) ::sigaction(signal, &action, nullptr);
  if (std::signal(SIGPIPE, SIG_IGN) != SIG_IGN) ::sigaction(SIGPIPE, &action, nullptr);
}

}  // namespace

void begin_program() {
  if (program_process != 0) return;
  program_process = ::getpid();
  catch_host_crashes();
  models::reopen_page = admit_fault;
  isa::refuse_host_call = [](const char* why) { refuse_at(calling_line(), why); };
  if (std::getenv("AIVSIM_UNDER_GDB") != nullptr) {
    isa::show_ub = [](const isa::UbMemory& ub) { aivsim_running_ub = ub.at(0); };
  }
  handle_interrupts();
  try {
    Simulation::instance();
  } catch (const InputError& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    ::_exit(exit_status::not_run);
  }
  ::on_exit(report_at_exit, nullptr);
}

int end_program(int status) {
  check_exit_is_on_host();
  return ::getpid() == program_process ? finish_program(status) : status;
}

void check_exit_is_on_host() {
  if (isa::running_port == nullptr) return;
  isa::running_port->stop(
      {.code = isa::Code::crash, .message = "the kernel called exit, which only the host has", .site = calling_site()});
}

void end_with_last_thread() {
  // The debug information is found through /proc/self/exe, which goes with the first thread.
  calling_line();
  start_own_thread([] {
    while (has_user_thread()) ::usleep(10'000);
    std::exit(0);
  }).detach();
}

}  // namespace aivsim::runtime
