#include "models/host/kernel_guard.h"

#include <execinfo.h>
#include <ucontext.h>

#include <algorithm>
#include <exception>
#include <vector>

namespace aivsim::models {
namespace {

constexpr std::array crash_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
std::array<struct sigaction, crash_signals.size()> host_handlers;

thread_local constinit KernelGuard* running_guard __attribute__((tls_model("initial-exec"))) = nullptr;
thread_local constinit uint32_t blocks_left __attribute__((tls_model("initial-exec"))) = KernelGuard::busy_period;

/// A handler for a stack overflow needs a stack of its own.
class SignalStack {
 public:
  SignalStack() {
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) == 0) return;
    memory_.resize(256 << 10);
    stack = {.ss_sp = memory_.data(), .ss_flags = 0, .ss_size = memory_.size()};
    sigaltstack(&stack, nullptr);
  }
  ~SignalStack() {
    const stack_t none{.ss_flags = SS_DISABLE};
    if (!memory_.empty()) sigaltstack(&none, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;

 private:
  std::vector<char> memory_;
};

/// The unwinder also sees through library code, such as memcpy, that keeps no frame pointer.
void unwind_from(uintptr_t program_counter, isa::Site& site) {
  std::array<void*, 16> frames{};
  auto* const end = frames.begin() + backtrace(frames.data(), frames.size());
  auto* frame = std::find(frames.begin(), end, reinterpret_cast<void*>(program_counter));
  for (size_t depth = 1; frame != end && ++frame != end && depth < site.stack.size(); ++depth) {
    site.stack[depth] = reinterpret_cast<uintptr_t>(*frame);
  }
}

}  // namespace

bool (*reopen_page)(const void*, const void*) = nullptr;

uintptr_t program_counter_of(const void* machine) {
  const mcontext_t& state = static_cast<const ucontext_t*>(machine)->uc_mcontext;
#if defined(__x86_64__)
  return state.gregs[REG_RIP];
#elif defined(__aarch64__)
  return state.pc;
#else
#error "aivsim runs on x86-64 and on 64-bit Arm"
#endif
}

CrashHandlers::CrashHandlers() {
  thread_local const SignalStack stack;
  struct sigaction action {};
  action.sa_sigaction = KernelGuard::on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (size_t index = 0; index < crash_signals.size(); ++index) {
    sigaction(crash_signals[index], &action, &host_handlers[index]);
  }
}

CrashHandlers::~CrashHandlers() {
  for (size_t index = 0; index < crash_signals.size(); ++index) {
    sigaction(crash_signals[index], &host_handlers[index], nullptr);
  }
}

// Not inlined, so that no caller keeps the address of another host thread's variable across a switch of stacks.
[[gnu::noinline]] void KernelGuard::set_running(KernelGuard* guard) {
  running_guard = guard;
  blocks_left = busy_period;
}

bool KernelGuard::run(const std::function<void()>& body) {
  crash_.reset();
  stack_top_ = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (sigsetjmp(exit_, 0) != 0) return false;
  try {
    body();
    return true;
  } catch (const std::exception& error) {
    crash_ = Crash{.exception = error.what()};
  } catch (...) {
    crash_ = Crash{.exception = "of an unknown type"};
  }
  return false;
}

void KernelGuard::leave() { siglongjmp(exit_, 1); }

[[gnu::no_sanitize_address]] isa::CallStack KernelGuard::trace(void* frame) {
  isa::CallStack stack{};
  walk(frame, [&](size_t depth, uintptr_t found) {
    stack[depth] = found;
    return true;
  });
  if (!is_too_deep(frame)) return stack;
  crash_ = Crash{.signal = SIGSEGV, .stack_overflow = true, .site = {.stack = stack}};
  leave();
}

void KernelGuard::on_signal(int signal, siginfo_t* info, void* machine) {
  const auto* const instruction = reinterpret_cast<const void*>(program_counter_of(machine));
  if (signal == SIGSEGV && reopen_page != nullptr && reopen_page(info->si_addr, instruction)) return;
  KernelGuard* guard = running_guard;
  if (guard == nullptr) {
    // Not a kernel's fault, so it is the host's to handle.
    const auto index = std::find(crash_signals.begin(), crash_signals.end(), signal) - crash_signals.begin();
    sigaction(signal, &host_handlers[index], nullptr);
    raise(signal);
    return;
  }
  // With a crash already noted, this one is the unwinder's, on a ruined stack.
  if (!guard->crash_) {
    const uintptr_t program_counter = program_counter_of(machine);
    Crash& crash = guard->crash_.emplace();
    crash.signal = signal;
    crash.address = info->si_addr;
    const uintptr_t depth = guard->stack_top_ - reinterpret_cast<uintptr_t>(info->si_addr);
    crash.stack_overflow =
        signal == SIGSEGV && depth > kernel_stack_bytes * 7 / 8 && depth < kernel_stack_bytes * 9 / 8;
    // Like a return address, this points just past the instruction's first byte.
    crash.site.stack[0] = program_counter + 1;
    unwind_from(program_counter, crash.site);
  }
  guard->leave();
}

void KernelGuard::on_busy_period(void* frame) {
  blocks_left = busy_period;
  if (running_guard == nullptr) return;
  running_guard->on_busy_({.stack = running_guard->trace(frame)});
}

}  // namespace aivsim::models

extern "C" void __sanitizer_cov_trace_pc() {
  if (--aivsim::models::blocks_left != 0) return;
  aivsim::models::KernelGuard::on_busy_period(__builtin_frame_address(0));
  asm volatile("");  // a tail call would give up the frame
}
