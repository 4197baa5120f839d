// Runs a kernel's native code so that neither a crash nor an endless loop takes the simulator with it.
#pragma once

#include <csetjmp>
#include <csignal>
#include <functional>
#include <optional>
#include <string>

#include "isa/site.h"

namespace aivsim::models {

inline constexpr size_t kernel_stack_bytes = 8 << 20;
/// Beyond that, room for the simulator's own calls, which must not be cut short by an overflow.
inline constexpr size_t thread_stack_bytes = kernel_stack_bytes + (256 << 10);

/// While it lives, a signal in a kernel ends that kernel's `KernelGuard::run`.
class CrashHandlers {
 public:
  CrashHandlers();
  ~CrashHandlers();
  CrashHandlers(const CrashHandlers&) = delete;
  CrashHandlers& operator=(const CrashHandlers&) = delete;
};

/// Set by the host's runtime, which closes pages. True if the access at this address can be tried again.
extern bool (*reopen_page)(const void* address, const void* instruction);

/// `machine` is the third argument of a signal's handler.
uintptr_t program_counter_of(const void* machine);

struct Crash {
  /// 0 for an exception.
  int signal = 0;
  const void* address = nullptr;
  bool stack_overflow = false;
  std::string exception;
  isa::Site site;
};

/// One for each core, used on that core's stack.
class KernelGuard {
 public:
  /// Kernels are compiled to count their basic blocks; `on_busy` is called once in this many.
  static constexpr uint32_t busy_period = 1 << 20;

  explicit KernelGuard(std::function<void(const isa::Site&)> on_busy) : on_busy_(std::move(on_busy)) {}

  /// False if `body` crashed or was left.
  bool run(const std::function<void()>& body);
  /// Jumps out of `run` without unwinding: an exception could not pass a blocked destructor.
  [[noreturn]] void leave();
  const std::optional<Crash>& crash() const { return crash_; }

  /// Call around each switch of stacks, with this guard or null.
  static void set_running(KernelGuard* guard);

  /// The return addresses, from a chain of frame pointers that need not be sound. Ends the kernel, as a crash, if it
  /// has used up its stack.
  isa::CallStack trace(void* frame);
  /// Whether `trace` would return `stack`. The caller must be exempt from AddressSanitizer.
  [[gnu::always_inline]] bool traces_as(void* frame, const isa::CallStack& stack) const {
    return !is_too_deep(frame) && walk(frame, [&](size_t depth, uintptr_t found) { return stack[depth] == found; });
  }

  static void on_signal(int signal, siginfo_t* info, void* machine);
  static void on_busy_period(void* frame);

 private:
  bool is_too_deep(void* frame) const { return stack_top_ - reinterpret_cast<uintptr_t>(frame) > kernel_stack_bytes; }

  [[gnu::always_inline]] static uintptr_t word_at(uintptr_t address) {
    uintptr_t word = 0;
    __builtin_memcpy(&word, reinterpret_cast<const void*>(address), sizeof word);
    return word;
  }

  /// Calls `visit(depth, return_address)` while it returns true. The address 0 ends a short chain.
  template <typename Visit>
  [[gnu::always_inline]] bool walk(void* frame, const Visit& visit) const {
    auto address = reinterpret_cast<uintptr_t>(frame);
    if (!visit(0, word_at(address + sizeof address))) return false;
#pragma GCC unroll 4
    for (size_t depth = 1; depth < std::tuple_size_v<isa::CallStack>; ++depth) {
      const uintptr_t caller = word_at(address);
      if (caller <= address || caller >= stack_top_) return visit(depth, 0);
      address = caller;
      if (!visit(depth, word_at(address + sizeof address))) return false;
    }
    return true;
  }

  std::function<void(const isa::Site&)> on_busy_;
  sigjmp_buf exit_{};
  uintptr_t stack_top_ = 0;
  std::optional<Crash> crash_;
};

}  // namespace aivsim::models
