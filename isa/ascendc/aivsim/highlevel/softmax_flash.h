// The online softmaxes, which take a long row tile by tile.
#pragma once

#include "aivsim/highlevel/softmax.h"
#include "aivsim/highlevel/softmax_passes.h"

namespace AscendC {

struct SoftMaxParams {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
  uint32_t loopCnt = 1;
  uint32_t splitMeanCnt = 8;
  float alpha = 0.9375f;
};

}  // namespace AscendC

namespace aivsim::highlevel {

void shifted_softmax(Operand dst, Operand src, const SoftmaxStatistics& statistics, Operand mean, Operand in_mean,
                     bool update, Operand tmp, const AscendC::SoftMaxParams& params);

}  // namespace aivsim::highlevel

namespace AscendC {

constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& info, uint32_t dataTypeSize1,
                                                 uint32_t dataTypeSize2, uint32_t localWorkSpaceSize,
                                                 bool /*isUpdate*/ = false, bool isBasicBlock = false,
                                                 bool /*isDataFormatNZ*/ = false, bool isFlashOutputBrc = false) {
  return aivsim::highlevel::flash_v2_passes(info.srcM, info.srcK, dataTypeSize1, dataTypeSize2, localWorkSpaceSize,
                                            isBasicBlock, isFlashOutputBrc);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false, typename U = T>
void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                  const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<U>& inSum,
                  const LocalTensor<U>& inMax, const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling,
                  bool isUpdate = false, const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_real<U> && sizeof(T) <= sizeof(U),
                "aivsim: A2 has SoftmaxFlash only for half, float, and half with float sums");
  AIVSIM_COMPOSITE(SoftmaxFlash);
  aivsim::highlevel::softmax(aivsim::highlevel::SoftmaxKind::flash, dst, src, {sum, max, expMax, inSum, inMax},
                             isUpdate, sharedTmpBuffer,
                             aivsim::highlevel::rows_of(src.GetShapeInfo(), tiling, info, false));
}
template <typename T, bool isReuseSource = false, bool isBasicBlock = false, typename U = T>
void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                  const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<U>& inSum,
                  const LocalTensor<U>& inMax, const SoftMaxTiling& tiling, bool isUpdate = false,
                  const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AscendC::SoftmaxFlash<T, isReuseSource, isBasicBlock, U>(dst, sum, max, src, expMax, inSum, inMax,
                                                           aivsim::highlevel::free_ub(), tiling, isUpdate, info, loc);
}

template <typename T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, typename U = T>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<U>& expSum, const LocalTensor<U>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<U>& inExpSum,
                    const LocalTensor<U>& inMax, const LocalTensor<uint8_t>& sharedTmpBuffer,
                    const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_real<U> && sizeof(T) <= sizeof(U),
                "aivsim: A2 has SoftmaxFlashV2 only for half, float, and half with float sums");
  AIVSIM_COMPOSITE(SoftmaxFlashV2);
  aivsim::highlevel::softmax(
      aivsim::highlevel::SoftmaxKind::flash_v2, dst, src,
      {expSum, max, expMax, inExpSum, inMax, {}, config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC}, isUpdate,
      sharedTmpBuffer,
      aivsim::highlevel::rows_of(src.GetShapeInfo(), tiling, info, isDataFormatNZ, isBasicBlock, config));
}
template <typename T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, typename U = T>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<U>& expSum, const LocalTensor<U>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& expMax, const LocalTensor<U>& inExpSum,
                    const LocalTensor<U>& inMax, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {},
                    AIVSIM_CALLER) {
  AscendC::SoftmaxFlashV2<T, isUpdate, isReuseSource, isBasicBlock, isDataFormatNZ, config, U>(
      dst, expSum, max, src, expMax, inExpSum, inMax, aivsim::highlevel::free_ub(), tiling, info, loc);
}

template <typename T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& reduceMax, const LocalTensor<T>& expSum,
                    const LocalTensor<T>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<T>& inExpSum, const LocalTensor<T>& inMax,
                    const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(SoftmaxFlashV2);
  aivsim::highlevel::softmax(
      aivsim::highlevel::SoftmaxKind::flash_v2, dst, src,
      {expSum, max, expMax, inExpSum, inMax, reduceMax, config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC},
      isUpdate, sharedTmpBuffer, aivsim::highlevel::rows_of(src.GetShapeInfo(), tiling, info, false));
}
template <typename T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& reduceMax, const LocalTensor<T>& expSum,
                    const LocalTensor<T>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<T>& inExpSum, const LocalTensor<T>& inMax, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AscendC::SoftmaxFlashV2<T, isUpdate, isReuseSource, isBasicBlock, isDataFormatNZ, config>(
      dst, reduceMax, expSum, max, src, expMax, inExpSum, inMax, aivsim::highlevel::free_ub(), tiling, info, loc);
}

template <typename T, typename U, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<U>& mean, const LocalTensor<U>& expSum,
                    const LocalTensor<U>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<U>& inMean, const LocalTensor<U>& inExpSum, const LocalTensor<U>& inMax,
                    const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& /*tiling*/,
                    const SoftMaxParams& params, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, half> && aivsim::highlevel::is_among<U, float>,
                "aivsim: A2 has SoftmaxFlashV3 only for half with float sums");
  AIVSIM_COMPOSITE(SoftmaxFlashV3);
  aivsim::highlevel::shifted_softmax(dst, src, {expSum, max, expMax, inExpSum, inMax}, mean, inMean, isUpdate,
                                     sharedTmpBuffer, params);
}
template <typename T, typename U, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<U>& mean, const LocalTensor<U>& expSum,
                    const LocalTensor<U>& max, const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<U>& inMean, const LocalTensor<U>& inExpSum, const LocalTensor<U>& inMax,
                    const SoftMaxTiling& tiling, const SoftMaxParams& params, AIVSIM_CALLER) {
  AscendC::SoftmaxFlashV3<T, U, isUpdate, isReuseSource, isBasicBlock, isDataFormatNZ, config>(
      dst, mean, expSum, max, src, expMax, inMean, inExpSum, inMax, aivsim::highlevel::free_ub(), tiling, params, loc);
}

}  // namespace AscendC
