#include "isa/port.h"

#include <cstdio>
#include <cstdlib>

namespace aivsim::isa {

thread_local constinit Port* running_port = nullptr;
void (*show_ub)(const UbMemory&) = nullptr;
void (*refuse_host_call)(const char*) = nullptr;

namespace {

[[gnu::cold, gnu::noinline]] void show_settled_ub() { show_ub(running_port->settled_ub()); }

}  // namespace

void not_in_a_kernel() {
  const char* const why = "host code called an Ascend C device API, which only a kernel launched with <<<>>> can";
  if (refuse_host_call != nullptr) refuse_host_call(why);
  std::fprintf(stderr, "error: %s\n", why);
  std::fflush(nullptr);
  std::_Exit(2);
}

ApiCall::ApiCall(const char* name, Loc loc, CallKind kind) {
  Port* const port = running_port;
  if (port == nullptr) return;
  ++port->call_depth;
  // The barrier keeps this frame alive, which a tail call would not.
  port->enter_call(name, loc, kind, __builtin_frame_address(0));
  asm volatile("");
}

ApiCall::~ApiCall() {
  if (running_port == nullptr) return;
  --running_port->call_depth;
  if (show_ub != nullptr) show_settled_ub();
}

}  // namespace aivsim::isa
