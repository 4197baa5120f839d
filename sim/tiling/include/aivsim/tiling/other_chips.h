// Helpers of APIs that only other chips have. Host code that serves several chips compiles; a call logs an error.
#pragma once

#include "aivsim/tiling/types.h"

namespace aivsim::tiling {
void log_other_chip(const char* helper);
}  // namespace aivsim::tiling

namespace AscendC {

#define AIVSIM_OTHER_CHIP_HELPERS(name)                      \
  template <typename... Arguments>                           \
  void Get##name##MaxMinTmpSize(const Arguments&...) {       \
    aivsim::tiling::log_other_chip(__func__);                \
  }                                                          \
  template <typename... Arguments>                           \
  void Get##name##TmpBufferFactorSize(const Arguments&...) { \
    aivsim::tiling::log_other_chip(__func__);                \
  }
AIVSIM_OTHER_CHIP_HELPERS(AntiQuantize)
AIVSIM_OTHER_CHIP_HELPERS(BitwiseAnd)
AIVSIM_OTHER_CHIP_HELPERS(BitwiseNot)
AIVSIM_OTHER_CHIP_HELPERS(BitwiseOr)
AIVSIM_OTHER_CHIP_HELPERS(BitwiseXor)
AIVSIM_OTHER_CHIP_HELPERS(Dequantize)
AIVSIM_OTHER_CHIP_HELPERS(Fma)
AIVSIM_OTHER_CHIP_HELPERS(Hypot)
AIVSIM_OTHER_CHIP_HELPERS(IsInf)
AIVSIM_OTHER_CHIP_HELPERS(IsNan)
AIVSIM_OTHER_CHIP_HELPERS(LogicalAnd)
AIVSIM_OTHER_CHIP_HELPERS(LogicalAnds)
AIVSIM_OTHER_CHIP_HELPERS(LogicalNot)
AIVSIM_OTHER_CHIP_HELPERS(LogicalOr)
AIVSIM_OTHER_CHIP_HELPERS(LogicalOrs)
AIVSIM_OTHER_CHIP_HELPERS(LogicalXor)
AIVSIM_OTHER_CHIP_HELPERS(Quantize)
AIVSIM_OTHER_CHIP_HELPERS(Rint)
AIVSIM_OTHER_CHIP_HELPERS(SinCos)
AIVSIM_OTHER_CHIP_HELPERS(Sort)
AIVSIM_OTHER_CHIP_HELPERS(Where)
#undef AIVSIM_OTHER_CHIP_HELPERS

}  // namespace AscendC
