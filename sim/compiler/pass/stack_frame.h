// The device's limit on a function's stack.
#pragma once

#include <optional>

#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

/// `view` is a DeviceView, in which only the variables are left that need memory.
std::optional<Rejected> check_stack_frame(llvm::Function& view, Emitter& emitter);

}  // namespace aivsim::compiler
