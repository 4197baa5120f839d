// The sticky registers: mask, mask mode and saturation.
#pragma once

#include "aivsim/vector/operands.h"

namespace AscendC {

inline void SetMaskCount(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("SetMaskCount", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_mode(MaskMode::COUNTER);
}

inline void SetMaskNorm(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("SetMaskNorm", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_mode(MaskMode::NORMAL);
}

inline void ResetMask(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("ResetMask", loc, aivsim::isa::CallKind::free);
  aivsim::vec::reset_mask();
}

template <typename T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(uint64_t maskHigh, uint64_t maskLow, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("SetVectorMask", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_bits(maskHigh, maskLow);
}

template <typename T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(int32_t len, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("SetVectorMask", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_length(len, mode);
}

template <SaturationMode mode>
void SetSaturationFlag(bool enableSat, AIVSIM_CALLER) {
  static_assert(mode != SaturationMode::FLOAT8, "aivsim: A2 has no SetSaturationFlag for FLOAT8");
  const aivsim::isa::ApiCall call("SetSaturationFlag", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_saturation(mode, enableSat);
}

template <SaturationMode mode>
bool GetSaturationFlag(AIVSIM_CALLER) {
  static_assert(mode != SaturationMode::FLOAT8, "aivsim: A2 has no GetSaturationFlag for FLOAT8");
  const aivsim::isa::ApiCall call("GetSaturationFlag", loc, aivsim::isa::CallKind::free);
  return aivsim::vec::saturation(mode);
}

/// Bit 48 is 0 while 16-bit floats saturate.
template <int8_t startBit, int8_t endBit>
void SetCtrlSpr(int64_t value, AIVSIM_CALLER) {
  static_assert(startBit == 48 && endBit == 48, "aivsim: on A2, SetCtrlSpr takes only bit 48");
  const aivsim::isa::ApiCall call("SetCtrlSpr", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_saturation(SaturationMode::FLOAT, (value & 1) == 0);
}

template <int8_t startBit, int8_t endBit>
int64_t GetCtrlSpr(AIVSIM_CALLER) {
  static_assert(startBit == 48 && endBit == 48, "aivsim: on A2, GetCtrlSpr takes only bit 48");
  const aivsim::isa::ApiCall call("GetCtrlSpr", loc, aivsim::isa::CallKind::free);
  return aivsim::vec::saturation(SaturationMode::FLOAT) ? 0 : 1;
}

}  // namespace AscendC
