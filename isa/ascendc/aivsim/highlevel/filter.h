// Selection and dropout by a mask tensor.
#pragma once

#include "aivsim/highlevel/operand.h"

namespace aivsim::highlevel {

struct MaskedRows {
  uint32_t rows, columns, mask_pitch;
};

/// Takes `constant` where the mask is set, or with `constant_where_clear` where it is zero.
void select_by_bytes(Operand dst, Operand src, float constant, bool constant_where_clear, Operand mask, Operand tmp,
                     MaskedRows shape, bool reuses_mask);
void drop_out(Operand dst, Operand src, Operand mask, Operand tmp, float keep_probability, MaskedRows shape,
              uint32_t mode);

}  // namespace aivsim::highlevel

namespace AscendC {

struct SelectWithBytesMaskShapeInfo {
  SelectWithBytesMaskShapeInfo() {
  }  // NOLINT(modernize-use-equals-default): as on the device, it takes no list in braces

  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;
};

struct DropOutShapeInfo {
  DropOutShapeInfo() {}  // NOLINT(modernize-use-equals-default): as on the device, it takes no list in braces

  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;
};

template <typename T, typename U, bool isReuseMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0, T src1, const LocalTensor<U>& mask,
            const LocalTensor<uint8_t>& sharedTmpBuffer, const SelectWithBytesMaskShapeInfo& info, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && std::is_integral_v<PrimT<U>> && sizeof(PrimT<U>) <= 4,
                "aivsim: A2 has Select only for half and float, by a mask of 8-, 16- or 32-bit integers");
  AIVSIM_COMPOSITE(Select);
  aivsim::highlevel::select_by_bytes(dst, src0, static_cast<float>(src1), false, mask, sharedTmpBuffer,
                                     {info.firstAxis, info.srcLastAxis, info.maskLastAxis}, isReuseMask);
}
template <typename T, typename U, bool isReuseMask = true>
void SelectWithBytesMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, T src1, const LocalTensor<U>& mask,
                         const LocalTensor<uint8_t>& sharedTmpBuffer, const SelectWithBytesMaskShapeInfo& info,
                         AIVSIM_CALLER) {
  AscendC::Select<T, U, isReuseMask>(dst, src0, src1, mask, sharedTmpBuffer, info, loc);
}

template <typename T, typename U, bool isReuseMask = true>
void Select(const LocalTensor<T>& dst, T src0, const LocalTensor<T>& src1, const LocalTensor<U>& mask,
            const LocalTensor<uint8_t>& sharedTmpBuffer, const SelectWithBytesMaskShapeInfo& info, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && std::is_integral_v<PrimT<U>> && sizeof(PrimT<U>) <= 4,
                "aivsim: A2 has Select only for half and float, by a mask of 8-, 16- or 32-bit integers");
  AIVSIM_COMPOSITE(Select);
  aivsim::highlevel::select_by_bytes(dst, src1, static_cast<float>(src0), true, mask, sharedTmpBuffer,
                                     {info.firstAxis, info.srcLastAxis, info.maskLastAxis}, isReuseMask);
}
template <typename T, typename U, bool isReuseMask = true>
void SelectWithBytesMask(const LocalTensor<T>& dst, T src0, const LocalTensor<T>& src1, const LocalTensor<U>& mask,
                         const LocalTensor<uint8_t>& sharedTmpBuffer, const SelectWithBytesMaskShapeInfo& info,
                         AIVSIM_CALLER) {
  AscendC::Select<T, U, isReuseMask>(dst, src0, src1, mask, sharedTmpBuffer, info, loc);
}

template <typename T, bool isInitBitMode = false, uint32_t dropOutMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask,
             const LocalTensor<uint8_t>& sharedTmpBuffer, float keepProb, const DropOutShapeInfo& info, AIVSIM_CALLER) {
  static_assert(dropOutMode <= 4, "aivsim: DropOut has the modes 0 to 4");
  AIVSIM_REAL_COMPOSITE(DropOut);
  aivsim::highlevel::drop_out(dst, src, mask, sharedTmpBuffer, keepProb,
                              {info.firstAxis, info.srcLastAxis, info.maskLastAxis}, dropOutMode);
}
template <typename T, bool isInitBitMode = false, uint32_t dropOutMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask, float keepProb,
             const DropOutShapeInfo& info, AIVSIM_CALLER) {
  AscendC::DropOut<T, isInitBitMode, dropOutMode>(dst, src, mask, aivsim::highlevel::free_ub(), keepProb, info, loc);
}

}  // namespace AscendC
