#include "sim/compiler/pass/bfloat_casts.h"

#include "sim/compiler/pass/device_view.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

/// The device's library converts with integer instructions.
bool is_inside_library_conversion(const Instruction& conversion) {
  for (const DILocation* at = conversion.getDebugLoc().get(); at != nullptr; at = at->getInlinedAt()) {
    const StringRef function = at->getScope()->getSubprogram()->getName().split('<').first;
    if (function == "ToFloat" || function == "ToBfloat16" || function == "Cast") return true;
  }
  return false;
}

/// A constant, or a choice among constants.
bool folds(const Value* operand) {
  const auto is_constant = [](const Value* value) { return llvm::isa<Constant>(value); };
  if (const auto* choice = dyn_cast<SelectInst>(operand)) return all_of(drop_begin(choice->operands()), is_constant);
  return is_constant(operand) || (llvm::isa<PHINode>(operand) && all_of(cast<User>(operand)->operands(), is_constant));
}

}  // namespace

std::set<Place> bfloat_casts_in(Function& view, Emitter& emitter) {
  std::set<Place> places;
  for (const Instruction* instruction : instructions_of(view)) {
    const auto* call = dyn_cast<CallBase>(instruction);
    if (call != nullptr && emitter.origins.role_of(*call) == Role::conversion && is_kernels_own(*call) &&
        call->getCalledFunction()->getName().contains("bfloat16") && !folds(call->getArgOperand(0)) &&
        !is_inside_library_conversion(*call)) {
      places.insert(emitter.origins.place_of(*call));
    }
  }
  return places;
}

}  // namespace aivsim::compiler
