// Reads the Scalar unit's instructions from a function's DeviceView.
#pragma once

#include "isa/scalar/compiled_code.h"
#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

struct OpList {
  /// Block by block.
  std::vector<::aivsim::isa::CodeOp> ops;
  std::vector<Place> places;
  /// From the numbers of the placeholders that must be logged, to the `step` of their ops.
  std::map<uint32_t, uint32_t> steps;
  bool calls_noinline = false;
};

OpList list_ops(llvm::Function& view, Emitter& emitter);

}  // namespace aivsim::compiler
