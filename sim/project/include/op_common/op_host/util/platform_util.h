// Shorthands for questions about the chip. `T` is a tiling or tiling-parse context.
#pragma once

#include "log/log.h"
#include "tiling/platform/platform_ascendc.h"

namespace Ops::Base {

template <typename T>
uint32_t GetAivCoreNum(const T* context) {
  return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
}

template <typename T>
uint32_t GetAicCoreNum(const T* context) {
  return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAic();
}

template <typename T>
uint32_t GetWorkspaceSize(const T* context) {
  return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetLibApiWorkSpaceSize();
}

template <typename T>
uint32_t GetUbSize(const T* context) {
  uint64_t bytes = 0;
  context->GetPlatformInfo()->GetLocalMemSize(fe::LocalMemType::UB, bytes);
  return bytes;
}

template <typename T>
uint32_t GetUbBlockSize(const T* /*context*/) {
  return 32;
}

template <typename T>
uint32_t GetVRegSize(const T* /*context*/) {
  return 256;
}

template <typename T>
uint32_t GetCacheLineSize(const T* /*context*/) {
  return 256;
}

template <typename T>
uint32_t GetSectorCacheLineSize(const T* context) {
  return GetCacheLineSize(context) / 2;
}

}  // namespace Ops::Base
