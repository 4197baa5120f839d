#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/IR/Module.h>

namespace aivsim::compiler {

/// For the device half of a source: leaves unconstructed the globals that `device_code` cannot reach. The host half
/// constructs its own, and one that registers a test or an operator must do so only once.
void drop_host_constructors(llvm::Module& module, llvm::ArrayRef<llvm::GlobalValue*> device_code);

}  // namespace aivsim::compiler
