#include "isa/port.h"

#include <cstdio>
#include <cstdlib>

namespace aivsim::isa {

thread_local constinit Port* running_port = nullptr;

void not_in_a_kernel() {
  std::fputs("error: host code called an Ascend C device API; launch the kernel with <<<>>> instead of calling it\n",
             stderr);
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
  if (running_port != nullptr) running_port->leave_call();
}

}  // namespace aivsim::isa
