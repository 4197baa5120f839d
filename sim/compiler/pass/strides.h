// A stride means nothing to a call with one burst or one repeat. Kernels count on that for rows of any length.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <optional>

#include "sim/compiler/pass/origins.h"

namespace aivsim::compiler {

struct Stride {
  /// Where the strides begin in a struct of parameters.
  uint64_t offset;
  llvm::Value* is_used;
};

/// Nothing unless this argument of an API is a stride, or holds some.
std::optional<Stride> stride_in(llvm::CallBase& call, unsigned argument, llvm::IRBuilder<>& builder);

}  // namespace aivsim::compiler
