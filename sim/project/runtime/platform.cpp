#include "aivsim/host_log.h"
#include "platform/platform_info.h"
#include "sim/runtime/simulation.h"
#include "tiling/platform/platform_ascendc.h"

namespace platform_ascendc {
namespace {

const aivsim::models::ChipParameters& simulated_chip() { return aivsim::Simulation::instance().chip().parameters(); }

uint64_t memory_bytes(CoreMemType memory) {
  constexpr uint64_t kib = 1024;
  // The platform keeps 256 bytes of UB and of L1 to itself.
  constexpr uint64_t kept = 256;
  switch (memory) {
    case CoreMemType::UB:
      return 192 * kib - kept;
    case CoreMemType::L1:
      return 512 * kib - kept;
    case CoreMemType::L0_A:
    case CoreMemType::L0_B:
      return 64 * kib;
    case CoreMemType::L0_C:
      return 128 * kib;
    case CoreMemType::FB:
      return 2 * kib;
    case CoreMemType::BT:
      return kib;
    case CoreMemType::L2:
      return simulated_chip().l2_mib * kib * kib;
    case CoreMemType::HBM:
      return simulated_chip().hbm_gib * kib * kib * kib;
    default:
      return 0;
  }
}

}  // namespace

uint32_t PlatformAscendC::GetCoreNumAiv() const { return simulated_chip().cores; }

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const {
  if (cube_cores == 0 || vector_cores < cube_cores) return slices;
  const uint32_t per_block = vector_cores / cube_cores;
  const uint32_t blocks = (slices + per_block - 1) / per_block;
  if (per_block != 2 || blocks <= cube_cores) return blocks;
  aivsim::project::host_log(aivsim::project::LogLevel::error, nullptr, 0,
                            "CalcTschNumBlocks: %u slices need more than %u cube cores", slices, cube_cores);
  return 0;
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memory, uint64_t& bytes) const {
  bytes = memory_bytes(memory) - (memory == CoreMemType::UB ? reserved_bytes_ : 0);
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* /*soc_version*/) {
  static PlatformAscendC platform(nullptr);
  return &platform;
}

}  // namespace platform_ascendc

namespace fe {

uint32_t PlatFormInfos::GetCoreNum() const { return platform_ascendc::simulated_chip().cores; }

uint32_t PlatFormInfos::GetCoreNumByType(const std::string& type) const {
  return type == "VectorCore" ? GetCoreNum() : GetCoreNum() / 2;
}

void PlatFormInfos::GetLocalMemSize(const LocalMemType& memory, uint64_t& bytes) const {
  bytes = platform_ascendc::memory_bytes(static_cast<platform_ascendc::CoreMemType>(memory));
}

bool PlatFormInfos::GetPlatformRes(const std::string& label, const std::string& key, std::string& value) const {
  const std::map<std::string, std::string> entries{
      {"version.Short_SoC_version", "Ascend910B"},
      {"version.SoC_version", "Ascend" + platform_ascendc::simulated_chip().base},
      {"version.NpuArch", "2201"},
      {"SoCInfo.vector_core_cnt", std::to_string(GetCoreNum())},
      {"SoCInfo.cube_core_cnt", std::to_string(GetCoreNum() / 2)},
      {"SoCInfo.ai_core_cnt", std::to_string(GetCoreNum() / 2)},
      {"AICoreSpec.ubblock_size", "32"},
  };
  const auto found = entries.find(label + "." + key);
  if (found != entries.end()) value = found->second;
  return found != entries.end();
}

PlatformInfoManager& PlatformInfoManager::Instance() {
  static PlatformInfoManager manager;
  return manager;
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatformInfo& platform, OptionalInfo& optional) const {
  const PlatFormInfos chip;
  chip.GetPlatformRes("version", "Short_SoC_version", platform.str_info.short_soc_version);
  chip.GetPlatformRes("version", "SoC_version", optional.soc_version);
  platform.soc_info.ai_core_cnt = chip.GetCoreNumByType("AiCore");
  platform.soc_info.vector_core_cnt = chip.GetCoreNum();
  return 0;
}

}  // namespace fe
