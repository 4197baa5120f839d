#include "sim/compiler/pass/strides.h"

#include "aivsim/copy_params.h"

namespace aivsim::compiler {
using namespace llvm;

std::optional<Stride> stride_in(CallBase& call, unsigned argument, IRBuilder<>& builder) {
  const auto is_several = [&](Value* count) {
    return builder.CreateICmpUGT(count, ConstantInt::get(count->getType(), 1));
  };
  const DIType* type = input_type(call, argument);
  const StringRef type_name = type != nullptr ? type->getName() : "";
  if (type_name == "DataCopyParams" || type_name == "DataCopyExtParams") {
    Type* count = builder.getIntNTy(8 * sizeof(AscendC::DataCopyParams::blockCount));
    return Stride{type_name == "DataCopyParams" ? offsetof(AscendC::DataCopyParams, srcStride)
                                                : offsetof(AscendC::DataCopyExtParams, srcStride),
                  is_several(builder.CreateLoad(count, Emitter::typed(builder, call.getArgOperand(argument), count)))};
  }
  const Function& callee = *call.getCalledFunction();
  const StringRef name = callee.getArg(argument)->getName();
  if (name != "repeatParams" && !name.contains("RepStride") && !name.contains("RepeatStride")) return std::nullopt;
  for (const Argument& parameter : callee.args()) {
    if (parameter.getName() == "repeatTime" && parameter.getType()->isIntegerTy())
      return Stride{0, is_several(call.getArgOperand(parameter.getArgNo()))};
  }
  return std::nullopt;
}

}  // namespace aivsim::compiler
