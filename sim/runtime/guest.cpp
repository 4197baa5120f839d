#include "sim/runtime/guest.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>

#include "models/host/kernel_guard.h"
#include "sim/runtime/host_access.h"
#include "sim/runtime/host_call.h"

namespace aivsim::runtime {
namespace {

Guest* the_guest = nullptr;
pid_t guest_process = 0;
struct sigaction owners_fault_handler {};
struct sigaction owners_interrupt_handler {};
std::atomic<models::Chip*> chip_to_interrupt;
std::atomic<bool> has_relayed;

void on_guest_fault(int signal, siginfo_t* info, void* machine) {
  if (admit_fault(info->si_addr, reinterpret_cast<const void*>(models::program_counter_of(machine)))) return;
  ::sigaction(signal, &owners_fault_handler, nullptr);
  // A true fault comes again by itself.
  if (info->si_code <= 0) std::raise(signal);
}

void relay_interrupt(int signal, siginfo_t* info, void* machine) {
  if (models::Chip* chip = chip_to_interrupt) {
    has_relayed = true;
    chip->interrupt();
  }
  if ((owners_interrupt_handler.sa_flags & SA_SIGINFO) != 0) {
    owners_interrupt_handler.sa_sigaction(signal, info, machine);
  } else {
    owners_interrupt_handler.sa_handler(signal);
  }
}

/// The process has heard of each launch already, so it reports only if that was asked for.
void report_at_guest_exit(int status, void*) {
  if (::getpid() != guest_process || !Simulation::has_started() || isa::running_port != nullptr) return;
  const ReportOptions& asked = Simulation::instance().options().report;
  const std::string files = asked.json_file + asked.html_file + asked.trace_file + asked.vcd_file + asked.msprof_folder;
  if (!files.empty() || std::getenv("AIVSIM_EXEC") != nullptr) Simulation::instance().finish(status);
}

}  // namespace

void begin_guest(Guest& guest) {
  the_guest = &guest;
  guest_process = ::getpid();
  models::reopen_page = admit_fault;
  isa::refuse_host_call = [](const char* why) { refuse_at(calling_line(), why); };
  // The stack that Python's faulthandler gives to signals is too small to look up a line on.
  static std::array<char, 1 << 20> stack;
  const stack_t alternate{.ss_sp = stack.data(), .ss_flags = 0, .ss_size = stack.size()};
  ::sigaltstack(&alternate, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_guest_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  ::sigaction(SIGSEGV, &action, &owners_fault_handler);
  ::on_exit(report_at_guest_exit, nullptr);
}

Guest* guest() { return the_guest; }

InterruptRelay::InterruptRelay(models::Chip& chip) {
  if (the_guest == nullptr) return;
  ::sigaction(SIGINT, nullptr, &owners_interrupt_handler);
  if (owners_interrupt_handler.sa_handler == SIG_DFL || owners_interrupt_handler.sa_handler == SIG_IGN) return;
  chip_to_interrupt = &chip;
  struct sigaction action {};
  action.sa_sigaction = relay_interrupt;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  ::sigaction(SIGINT, &action, nullptr);
}

InterruptRelay::~InterruptRelay() {
  models::Chip* chip = chip_to_interrupt.exchange(nullptr);
  if (chip == nullptr) return;
  ::sigaction(SIGINT, &owners_interrupt_handler, nullptr);
  // Only a reset lets an interrupted chip launch again.
  if (has_relayed.exchange(false)) {
    chip->configure(models::ChipParameters(chip->parameters()), models::RunOptions(chip->options()));
  }
}

}  // namespace aivsim::runtime
