// What the device's compiler does to branches and loops, done to a DeviceView by rules that no version of LLVM changes.
#pragma once

#include <llvm/IR/PassManager.h>

namespace aivsim::compiler {

/// Moves the few cheap instructions of an `if` or a `?:` before its branch, which SimplifyCFG then turns into a select.
/// Returns whether it found any.
bool empty_short_arms(llvm::Function& view);

/// Decides the comparisons that the bounds of the loops around them settle, such as a check that an index is in range.
void settle_comparisons(llvm::Function& view, llvm::FunctionAnalysisManager& analyses);

/// Unrolls the innermost loops that run a constant number of times and call no API, if they are short or have
/// `#pragma unroll`. They must be in LLVM's simplified and LCSSA forms. Returns whether it found any.
bool unroll_constant_loops(llvm::Function& view, llvm::FunctionAnalysisManager& analyses);

}  // namespace aivsim::compiler
