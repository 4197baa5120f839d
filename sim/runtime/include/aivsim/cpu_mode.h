// The functions behind tikicpulib.h.
#pragma once

#include "aivsim/launch.h"

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace AscendC {

void* GmAlloc(size_t size);
void GmFree(void* ptr);
/// Only AIV_MODE, which is also what holds without this call.
void SetKernelMode(KernelMode mode);

}  // namespace AscendC

namespace aivsim::runtime {
void set_tiling_key(uint64_t key);
/// Its address stands for a stream that needs no device, and whose launches have ended when they return.
extern char cpu_mode_stream;
}  // namespace aivsim::runtime
