// Makes a kernel one function, as the device's compiler does, and leaves its variables where a debugger finds them.
#pragma once

#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

/// Inlines all that has Role::code, except what is `noinline` or recursive. Device code has no exceptions, so their
/// paths go too.
void flatten(llvm::Function& function, Emitter& emitter);

/// Lets each access show its variable where inlining has made that plain. What is left may be a raw access.
void expose_addresses(llvm::Function& function, Emitter& emitter, bool is_entry);

void remove_exception_paths(llvm::Function& function);

}  // namespace aivsim::compiler
