// Follows, beside each value, whether it was ever set and whether it lost bits; and checks that where it matters.
#pragma once

#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

/// After the raw accesses were lowered. `window` is CodeRegisters::marks.
void follow_marks(llvm::Function& function, Emitter& emitter, llvm::Value* window);

}  // namespace aivsim::compiler
