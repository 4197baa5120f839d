// Conversion to and from quantised integers.
#pragma once

#include "aivsim/highlevel/operand.h"

namespace AscendC {

struct AscendQuantConfig {
  uint32_t calcCount = 0;
  uint32_t offsetCount = 0;
  uint32_t scaleCount = 0;
  uint32_t workLocalSize = 0;
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG{};

enum class DeQuantMode : uint8_t { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };

struct DequantParams {
  uint32_t m, n, calCount;
};

struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0;
  uint32_t offsetWidth = 0;
  uint32_t scaleHeight = 0;
  uint32_t scaleWidth = 0;
};

}  // namespace AscendC

namespace aivsim::highlevel {

template <typename T, typename Scale>
inline constexpr bool can_dequantize =
    is_among<T, half> ? is_among<Scale, uint64_t> : is_among<T, float, bfloat16_t>&& is_among<Scale, float, bfloat16_t>;

/// How many scales lie along the k axis.
inline uint32_t group_count(const AscendC::ShapeInfo& scales, const AscendC::AntiQuantShapeInfo& info,
                            bool transposed) {
  const uint32_t stated = transposed ? info.scaleWidth : info.scaleHeight;
  if (stated != 0) return stated;
  return scales.shapeDim == 2 ? scales.shape[transposed ? 1 : 0] : 1;
}

void quantize(Operand dst, Operand src, Operand scale, Operand offset, Operand tmp, uint32_t channels, uint32_t count,
              const AscendC::AscendQuantConfig& config);
void dequantize(Operand dst, Operand src, Operand scale, Operand tmp, AscendC::DequantParams params,
                bool fold_single_row);
/// The first `count` elements of rows that have `channels` each.
void dequantize_leading(Operand dst, Operand src, Operand scale, Operand tmp, uint32_t channels, uint32_t count);
void anti_quantize(Operand dst, Operand src, Operand offset, Operand scale, Operand tmp, uint32_t depth,
                   uint32_t groups, bool transposed);

}  // namespace aivsim::highlevel

namespace AscendC {

template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                 float scale, float offset, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(AscendQuant);
  aivsim::highlevel::quantize(dst, src, aivsim::highlevel::scalar(scale), aivsim::highlevel::scalar(offset),
                              sharedTmpBuffer, calCount, calCount, config);
}
template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, float scale, float offset,
                 uint32_t calCount, AIVSIM_CALLER) {
  AscendC::AscendQuant<T, isReuseSource, config>(dst, src, aivsim::highlevel::free_ub(), scale, offset, calCount, loc);
}
template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                 float scale, float offset, AIVSIM_CALLER) {
  AscendC::AscendQuant<T, isReuseSource, config>(dst, src, sharedTmpBuffer, scale, offset, src.GetSize(), loc);
}
template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, float scale, float offset, AIVSIM_CALLER) {
  AscendC::AscendQuant<T, isReuseSource, config>(dst, src, aivsim::highlevel::free_ub(), scale, offset, src.GetSize(),
                                                 loc);
}

template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                 const LocalTensor<T>& scale, T offset, uint32_t scaleCount, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(AscendQuant);
  aivsim::highlevel::quantize(dst, src, scale, aivsim::highlevel::scalar(offset), sharedTmpBuffer, scaleCount, calCount,
                              config);
}
template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scale, T offset,
                 uint32_t scaleCount, uint32_t calCount, AIVSIM_CALLER) {
  AscendC::AscendQuant<T, isReuseSource, config>(dst, src, aivsim::highlevel::free_ub(), scale, offset, scaleCount,
                                                 calCount, loc);
}
template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                 const LocalTensor<T>& scale, T offset, AIVSIM_CALLER) {
  AscendC::AscendQuant<T, isReuseSource, config>(dst, src, sharedTmpBuffer, scale, offset, scale.GetSize(),
                                                 src.GetSize(), loc);
}
template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scale, T offset,
                 AIVSIM_CALLER) {
  AscendC::AscendQuant<T, isReuseSource, config>(dst, src, aivsim::highlevel::free_ub(), scale, offset, scale.GetSize(),
                                                 src.GetSize(), loc);
}

template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                 const LocalTensor<T>& scale, const LocalTensor<T>& offset, uint32_t scaleCount,
                 uint32_t /*offsetCount*/, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(AscendQuant);
  aivsim::highlevel::quantize(dst, src, scale, offset, sharedTmpBuffer, scaleCount, calCount, config);
}
template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scale,
                 const LocalTensor<T>& offset, uint32_t scaleCount, uint32_t offsetCount, uint32_t calCount,
                 AIVSIM_CALLER) {
  AscendC::AscendQuant<T, isReuseSource, config>(dst, src, aivsim::highlevel::free_ub(), scale, offset, scaleCount,
                                                 offsetCount, calCount, loc);
}
template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                 const LocalTensor<T>& scale, const LocalTensor<T>& offset, AIVSIM_CALLER) {
  AscendC::AscendQuant<T, isReuseSource, config>(dst, src, sharedTmpBuffer, scale, offset, scale.GetSize(),
                                                 offset.GetSize(), src.GetSize(), loc);
}
template <typename T, bool isReuseSource = false, const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const LocalTensor<T>& scale,
                 const LocalTensor<T>& offset, AIVSIM_CALLER) {
  AscendC::AscendQuant<T, isReuseSource, config>(dst, src, aivsim::highlevel::free_ub(), scale, offset, scale.GetSize(),
                                                 offset.GetSize(), src.GetSize(), loc);
}

#define AIVSIM_DEQUANT_COMPOSITE                                                                              \
  static_assert(                                                                                              \
      aivsim::highlevel::can_dequantize<dstT, scaleT>,                                                        \
      "aivsim: A2 has AscendDequant only for half with uint64_t scales, and float or bfloat16_t with scales " \
      "of those types");                                                                                      \
  AIVSIM_COMPOSITE(AscendDequant)

template <typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<scaleT>& deqScale,
                   const LocalTensor<uint8_t>& sharedTmpBuffer, DequantParams params, AIVSIM_CALLER) {
  AIVSIM_DEQUANT_COMPOSITE;
  aivsim::highlevel::dequantize(dst, src, deqScale, sharedTmpBuffer, params,
                                mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW);
}
template <typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<scaleT>& deqScale,
                   DequantParams params, AIVSIM_CALLER) {
  AscendC::AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, aivsim::highlevel::free_ub(), params, loc);
}

template <typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<scaleT>& deqScale,
                   const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_DEQUANT_COMPOSITE;
  aivsim::highlevel::dequantize_leading(dst, src, deqScale, sharedTmpBuffer, deqScale.GetSize(), calCount);
}
template <typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<scaleT>& deqScale,
                   uint32_t calCount, AIVSIM_CALLER) {
  AscendC::AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, aivsim::highlevel::free_ub(), calCount, loc);
}
template <typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<scaleT>& deqScale,
                   const LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  AscendC::AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, sharedTmpBuffer, src.GetSize(), loc);
}
template <typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, const LocalTensor<scaleT>& deqScale,
                   AIVSIM_CALLER) {
  AscendC::AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, aivsim::highlevel::free_ub(), src.GetSize(), loc);
}

template <typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, scaleT deqScale,
                   const LocalTensor<uint8_t>& sharedTmpBuffer, DequantParams params, AIVSIM_CALLER) {
  AIVSIM_DEQUANT_COMPOSITE;
  aivsim::highlevel::dequantize(dst, src, aivsim::highlevel::scalar(deqScale), sharedTmpBuffer, params,
                                mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW);
}
template <typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, scaleT deqScale, DequantParams params,
                   AIVSIM_CALLER) {
  AscendC::AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, aivsim::highlevel::free_ub(), params, loc);
}
#undef AIVSIM_DEQUANT_COMPOSITE

template <typename InputType, typename T, bool isTranspose>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<InputType>& src, const LocalTensor<T>& offset,
                     const LocalTensor<T>& scale, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t k,
                     const AntiQuantShapeInfo& info = {}, AIVSIM_CALLER) {
  static_assert(
      aivsim::highlevel::is_among<InputType, int8_t, int4b_t> && aivsim::highlevel::is_among<T, half, bfloat16_t>,
      "aivsim: A2 has AscendAntiQuant only for int8_t or int4b_t into half or bfloat16_t");
  AIVSIM_COMPOSITE(AscendAntiQuant);
  aivsim::highlevel::anti_quantize(dst, src, offset, scale, sharedTmpBuffer, k,
                                   aivsim::highlevel::group_count(scale.GetShapeInfo(), info, isTranspose),
                                   isTranspose);
}
template <typename InputType, typename T, bool isTranspose>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<InputType>& src, const LocalTensor<T>& offset,
                     const LocalTensor<T>& scale, uint32_t k, const AntiQuantShapeInfo& info = {}, AIVSIM_CALLER) {
  AscendC::AscendAntiQuant<InputType, T, isTranspose>(dst, src, offset, scale, aivsim::highlevel::free_ub(), k, info,
                                                      loc);
}

template <typename InputType, typename T, bool isTranspose>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<InputType>& src, const LocalTensor<T>& scale,
                     const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t k, const AntiQuantShapeInfo& info = {},
                     AIVSIM_CALLER) {
  static_assert(
      aivsim::highlevel::is_among<InputType, int8_t, int4b_t> && aivsim::highlevel::is_among<T, half, bfloat16_t>,
      "aivsim: A2 has AscendAntiQuant only for int8_t or int4b_t into half or bfloat16_t");
  AIVSIM_COMPOSITE(AscendAntiQuant);
  aivsim::highlevel::anti_quantize(dst, src, {}, scale, sharedTmpBuffer, k,
                                   aivsim::highlevel::group_count(scale.GetShapeInfo(), info, isTranspose),
                                   isTranspose);
}

template <typename InputType, typename T, bool isTranspose>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<InputType>& src, T offset, T scale,
                     const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t k, const AntiQuantShapeInfo& /*info*/ = {},
                     AIVSIM_CALLER) {
  static_assert(
      aivsim::highlevel::is_among<InputType, int8_t, int4b_t> && aivsim::highlevel::is_among<T, half, bfloat16_t>,
      "aivsim: A2 has AscendAntiQuant only for int8_t or int4b_t into half or bfloat16_t");
  AIVSIM_COMPOSITE(AscendAntiQuant);
  aivsim::highlevel::anti_quantize(dst, src, aivsim::highlevel::scalar(offset), aivsim::highlevel::scalar(scale),
                                   sharedTmpBuffer, k, 1, isTranspose);
}
template <typename InputType, typename T, bool isTranspose>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<InputType>& src, T offset, T scale, uint32_t k,
                     const AntiQuantShapeInfo& info = {}, AIVSIM_CALLER) {
  AscendC::AscendAntiQuant<InputType, T, isTranspose>(dst, src, offset, scale, aivsim::highlevel::free_ub(), k, info,
                                                      loc);
}

template <typename InputType, typename T, bool isTranspose>
void AscendAntiQuant(const LocalTensor<T>& dst, const LocalTensor<InputType>& src, T scale,
                     const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t k, const AntiQuantShapeInfo& /*info*/ = {},
                     AIVSIM_CALLER) {
  static_assert(
      aivsim::highlevel::is_among<InputType, int8_t, int4b_t> && aivsim::highlevel::is_among<T, half, bfloat16_t>,
      "aivsim: A2 has AscendAntiQuant only for int8_t or int4b_t into half or bfloat16_t");
  AIVSIM_COMPOSITE(AscendAntiQuant);
  aivsim::highlevel::anti_quantize(dst, src, {}, aivsim::highlevel::scalar(scale), sharedTmpBuffer, k, 1, isTranspose);
}

}  // namespace AscendC
