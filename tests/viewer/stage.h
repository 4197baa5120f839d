// A second file, for a race between two.
#pragma once

#include "kernel_operator.h"

__aicore__ inline void Load(AscendC::LocalTensor<float>& tile, AscendC::GlobalTensor<float>& from) {
  DataCopy(tile, from, 2048);
}
