// High-level APIs that only other chips have. Each is refused by name.
#pragma once

#include "aivsim/highlevel/operand.h"

namespace AscendC {

#define AIVSIM_NOT_ON_A2(name)                                 \
  template <typename T, typename... Rest>                      \
  void name(const LocalTensor<T>&, const Rest&...) {           \
    static_assert(sizeof(T) == 0, "aivsim: A2 has no " #name); \
  }

AIVSIM_NOT_ON_A2(AntiQuantize)
AIVSIM_NOT_ON_A2(BitwiseAnd)
AIVSIM_NOT_ON_A2(BitwiseNot)
AIVSIM_NOT_ON_A2(BitwiseOr)
AIVSIM_NOT_ON_A2(BitwiseXor)
AIVSIM_NOT_ON_A2(Clamp)
AIVSIM_NOT_ON_A2(Dequantize)
AIVSIM_NOT_ON_A2(Fma)
AIVSIM_NOT_ON_A2(Hypot)
AIVSIM_NOT_ON_A2(IsFinite)
AIVSIM_NOT_ON_A2(IsInf)
AIVSIM_NOT_ON_A2(IsNan)
AIVSIM_NOT_ON_A2(LogicalAnd)
AIVSIM_NOT_ON_A2(LogicalAnds)
AIVSIM_NOT_ON_A2(LogicalNot)
AIVSIM_NOT_ON_A2(LogicalOr)
AIVSIM_NOT_ON_A2(LogicalOrs)
AIVSIM_NOT_ON_A2(LogicalXor)
AIVSIM_NOT_ON_A2(PhiloxRandom)
AIVSIM_NOT_ON_A2(Quantize)
AIVSIM_NOT_ON_A2(Rint)
AIVSIM_NOT_ON_A2(SinCos)
AIVSIM_NOT_ON_A2(Where)
#undef AIVSIM_NOT_ON_A2

}  // namespace AscendC
