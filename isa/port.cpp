#include "isa/port.h"

#include <cstdio>
#include <cstdlib>

namespace aivsim::isa {

thread_local constinit Port* running_port = nullptr;
void (*show_ub)(const UbMemory&) = nullptr;
void (*refuse_host_call)(const char*) = nullptr;

void not_in_a_kernel() {
  const char* const why = "host code called an Ascend C device API, which only a kernel launched with <<<>>> can";
  if (refuse_host_call != nullptr) refuse_host_call(why);
  std::fprintf(stderr, "error: %s\n", why);
  std::fflush(nullptr);
  std::_Exit(2);
}

ApiCall::ApiCall(const char* name, Loc loc, CallKind kind) {
  if (running_port == nullptr) return;
  // The barrier keeps this frame alive, which a tail call would not.
  running_port->enter_call(name, loc, kind, __builtin_frame_address(0));
  asm volatile("");
}

ApiCall::~ApiCall() {
  if (running_port == nullptr) return;
  running_port->leave_call();
  if (show_ub != nullptr) show_ub(running_port->settled_ub());
}

}  // namespace aivsim::isa
