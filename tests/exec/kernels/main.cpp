// Prints the chip's cores, a tiling's name and size, the last element, and where ramp marked its workspace.
#include <cstdio>
#include <cstring>
#include <vector>

#include "ramp_tiling.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling/tiling_api.h"

BEGIN_TILING_DATA_DEF(HostTiling)
TILING_DATA_FIELD_DEF(uint32_t, rows);
TILING_DATA_FIELD_DEF(uint64_t, columns);
END_TILING_DATA_DEF;

constexpr size_t system_workspace = 16 << 20;

#ifdef ASCENDC_CPU_DEBUG
#include "tikicpulib.h"

extern "C" __global__ __aicore__ void ramp(GM_ADDR x, GM_ADDR workspace, RampTiling tiling);
extern "C" __global__ __aicore__ void square(GM_ADDR x, float shift);

static void Run(float* x, uint8_t* marks) {
  auto* device = static_cast<uint8_t*>(AscendC::GmAlloc(32));
  auto* workspace = static_cast<uint8_t*>(AscendC::GmAlloc(1));
  const RampTiling tiling{1, 2};
  ICPU_RUN_KF(ramp, 1, device, workspace, tiling);
  ICPU_RUN_KF(square, 1, device, 1.0F);
  std::memcpy(x, device, 32);
  marks[0] = *workspace;
}
#else
#include "acl/acl.h"
#include "aclrtlaunch_ramp.h"
#include "aclrtlaunch_square.h"

static void Run(float* x, uint8_t* marks) {
  void *device = nullptr, *workspace = nullptr;
  aclrtSetDevice(0);
  aclrtMalloc(&device, 32, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc(&workspace, system_workspace + 1, ACL_MEM_MALLOC_HUGE_FIRST);
  RampTiling tiling{1, 2};
  ACLRT_LAUNCH_KERNEL(ramp)(1, nullptr, device, workspace, &tiling);
  ACLRT_LAUNCH_KERNEL(square)(1, nullptr, device, 1.0F);
  aclrtSynchronizeDevice();
  aclrtMemcpy(x, 32, device, 32, ACL_MEMCPY_DEVICE_TO_HOST);
  aclrtMemcpy(&marks[1], 1, static_cast<char*>(workspace) + system_workspace, 1, ACL_MEMCPY_DEVICE_TO_HOST);
}
#endif

int main() {
  const uint32_t cores = platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAiv();
  const HostTiling tiling;
  float x[8] = {};
  uint8_t marks[2] = {};
  Run(x, marks);
  std::printf("%u cores, %s of %zu, %g, marks %d %d\n", cores, tiling.GetTilingClassName(), tiling.GetDataSize(), x[7],
              marks[0], marks[1]);
}
