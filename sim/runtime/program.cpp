#include "sim/runtime/program.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "isa/input_error.h"
#include "isa/unified_buffer.h"
#include "sim/common/interrupt.h"
#include "sim/runtime/host_call.h"

/// The running core's UB, which start/gdb_tensors.py reads.
extern "C" {
const uint8_t* aivsim_running_ub = nullptr;
}

namespace aivsim::runtime {
namespace {

pid_t program_process = 0;

/// A static's destructor can still fail the program after main's end has been reported.
int finish_program(std::optional<int> program_exit) {
  const int status = Simulation::instance().finish(program_exit);
  return status == exit_status::ok && program_exit != 0 ? exit_status::program_failed : status;
}

/// The linker cannot wrap the call of exit that a shared library makes, as `err` does.
void report_unwrapped_exit(int status, void*) {
  if (isa::running_port != nullptr) return;
  const int ours = end_program(status);
  if (ours == status) return;
  std::fflush(nullptr);
  ::_exit(ours);
}

void give_up_on_report(int) {
  constexpr std::string_view text = "aivsim: the crash left too little to write the report\n";
  ::_exit(::write(STDERR_FILENO, text.data(), text.size()) > 0 ? exit_status::program_failed : exit_status::not_run);
}

/// Not safe in a signal handler, but the process is lost anyway. The alarm ends a wait for a lock that the crash holds.
void report_host_crash(int signal) {
  static std::atomic<bool> crashed;
  if (::getpid() != program_process) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  if (crashed.exchange(true)) give_up_on_report(signal);
  std::signal(SIGALRM, give_up_on_report);
  ::alarm(20);
  const SourceLine line = calling_line();
  const std::string place = line.line > 0 ? fmt::format("{}:{}: ", line.file, line.line) : "";
  const int status = finish_program(std::nullopt);
  const char* const what = signal == SIGPIPE ? "could not write its output" : "crashed in host code";
  std::fputs(fmt::format("error: {}the program {}: {}\n", place, what, ::strsignal(signal)).c_str(), stderr);
  ::_exit(status);
}

void catch_host_crashes() {
  // A stack of its own, for when the program has used up its own.
  static std::array<char, 1 << 20> stack;
  const stack_t alternate{.ss_sp = stack.data(), .ss_flags = 0, .ss_size = stack.size()};
  ::sigaltstack(&alternate, nullptr);
  struct sigaction action {};
  action.sa_handler = report_host_crash;
  action.sa_flags = SA_ONSTACK | SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) ::sigaction(signal, &action, nullptr);
  if (std::signal(SIGPIPE, SIG_IGN) != SIG_IGN) ::sigaction(SIGPIPE, &action, nullptr);
}

}  // namespace

void begin_program() {
  program_process = ::getpid();
  catch_host_crashes();
  isa::refuse_host_call = [](const char* why) { refuse_at(calling_line(), why); };
  if (std::getenv("AIVSIM_UNDER_GDB") != nullptr) {
    isa::show_ub = [](const isa::UbMemory& ub) { aivsim_running_ub = ub.at(0); };
  }
  try {
    Simulation::instance();
  } catch (const InputError& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    ::_exit(exit_status::not_run);
  }
  handle_interrupts();
  ::on_exit(report_unwrapped_exit, nullptr);
}

int end_program(int status) {
  if (::getpid() != program_process) return status;
  if (isa::running_port != nullptr) {
    isa::running_port->stop({.code = isa::Code::crash,
                             .message = "the kernel called exit, which only the host has",
                             .site = calling_site()});
  }
  return finish_program(status);
}

}  // namespace aivsim::runtime
