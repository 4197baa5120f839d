// Which block this is, its kernel type, the workspace and the clock.
#pragma once

#include "aivsim/sync.h"

enum KernelMetaType : uint8_t {
  KERNEL_TYPE_AIV_ONLY,
  KERNEL_TYPE_AIC_ONLY,
  KERNEL_TYPE_MIX_AIV_1_0,
  KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1,
  KERNEL_TYPE_MIX_AIC_1_2,
  KERNEL_TYPE_AICORE,
  KERNEL_TYPE_VECTORCORE,
  KERNEL_TYPE_MIX_AICORE,
  KERNEL_TYPE_MIX_VECTOR_CORE,
  KERNEL_TYPE_MAX,
};

namespace aivsim::frame {

struct BlockPlace {
  int64_t index = 0;
  int64_t count = 1;
};
/// Always that of the block that is running.
const BlockPlace& running_block();

int64_t block_index();
int64_t block_count();
int64_t system_cycle(Loc loc);
void init_soc_state(Loc loc);
uint8_t* system_workspace();
void set_system_workspace(uint8_t* workspace);
uint8_t* user_workspace(uint8_t* workspace);

/// Both do nothing outside a kernel.
bool declare_kernel_type(KernelMetaType type, Loc loc = Loc::here());
bool declare_kernel_type(uint64_t tiling_key, KernelMetaType type, Loc loc = Loc::here());

/// Names the `__BLOCK_LOCAL__` variables of one program or library for as long as it is loaded.
class BlockLocalSection {
 public:
  BlockLocalSection(char* begin, char* end);
  ~BlockLocalSection();
  BlockLocalSection(const BlockLocalSection&) = delete;
  BlockLocalSection& operator=(const BlockLocalSection&) = delete;

 private:
  char* begin_;
};

// The linker defines these two if the section exists.
extern "C" __attribute__((weak, visibility("hidden"))) char __start_aivsim_block_local[], __stop_aivsim_block_local[];
__attribute__((visibility("hidden"))) inline const BlockLocalSection block_local_section{__start_aivsim_block_local,
                                                                                         __stop_aivsim_block_local};

}  // namespace aivsim::frame

// These are declarations, as on the device, so they may also stand outside a function.
#define AIVSIM_JOIN_NOW(left, right) left##right
#define AIVSIM_JOIN(left, right) AIVSIM_JOIN_NOW(left, right)
#define KERNEL_TASK_TYPE_DEFAULT(type) \
  [[maybe_unused]] const bool AIVSIM_JOIN(aivsim_kernel_type_, __COUNTER__) = aivsim::frame::declare_kernel_type(type)
#define KERNEL_TASK_TYPE(key, type)                                           \
  [[maybe_unused]] const bool AIVSIM_JOIN(aivsim_kernel_type_, __COUNTER__) = \
      aivsim::frame::declare_kernel_type(key, type)

namespace AscendC {

constexpr int32_t MIX = 0;
constexpr int32_t AIC = 1;
constexpr int32_t AIV = 2;

inline int64_t GetBlockIdx() { return aivsim::frame::block_index(); }
inline int64_t GetBlockNum() { return aivsim::frame::block_count(); }
constexpr int64_t GetSubBlockIdx() { return 0; }
constexpr int64_t GetSubBlockNum() { return 1; }
constexpr int64_t GetTaskRatio() { return 1; }
constexpr int64_t GetTaskRation() { return 1; }
constexpr int16_t GetDataBlockSizeInBytes() { return 32; }
inline void GetArchVersion(uint32_t& coreVersion) { coreVersion = 0x220; }

/// Ticks of the 50 MHz system counter.
inline int64_t GetSystemCycle(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  return aivsim::frame::system_cycle(loc);
}

/// There is no device code, so the source line stands for the address.
inline int64_t GetProgramCounter(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) { return loc.line; }

inline void InitSocState(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) { aivsim::frame::init_soc_state(loc); }

inline void SetSysWorkspace(uint8_t* workspace) {
  if (aivsim::frame::system_workspace() == nullptr) aivsim::frame::set_system_workspace(workspace);
}
inline void SetSysWorkSpace(uint8_t* workspace) { SetSysWorkspace(workspace); }
inline void SetSysWorkspaceForce(uint8_t* workspace) { aivsim::frame::set_system_workspace(workspace); }
inline uint8_t* GetUserWorkspace(uint8_t* workspace) { return aivsim::frame::user_workspace(workspace); }

/// Launches never overlap here, so the earlier one has always ended.
template <pipe_t vectorPipe = PIPE_MTE3, pipe_t cubePipe = PIPE_FIX, bool force = false>
void SetNextTaskStart(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::scalar_step("SetNextTaskStart", loc);
}
template <bool force = false>
void WaitPreTaskEnd(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::scalar_step("WaitPreTaskEnd", loc);
}

enum class EngineType : int32_t { AIC = 1, AIV = 2 };

template <EngineType engine, auto function, typename... Args>
void Async(Args... args) {
  static_assert(engine == EngineType::AIV,
                "aivsim: Async<EngineType::AIC> runs on the Cube core, which is not simulated");
  function(args...);
}

}  // namespace AscendC

inline uint8_t* GetSysWorkSpacePtr() { return aivsim::frame::system_workspace(); }

namespace AscendC {
using ::GetSysWorkSpacePtr;
}

constexpr int32_t g_coreType = AscendC::AIV;
inline const int64_t& block_idx = aivsim::frame::running_block().index;
inline const int64_t& block_num = aivsim::frame::running_block().count;

#define ASCEND_IS_AIV constexpr(g_coreType == AscendC::AIV)
#define ASCEND_IS_AIC constexpr(g_coreType == AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != AscendC::AIC)
