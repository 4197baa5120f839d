// SoftMax and its gradient.
#pragma once

#include "aivsim/highlevel/operand.h"
#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
  constexpr SoftmaxConfig(bool checkTiling, uint32_t rows = 0, uint32_t columns = 0,
                          SoftmaxMode outputMode = SoftmaxMode::SOFTMAX_NORMAL)
      : isCheckTiling(checkTiling), oriSrcM(rows), oriSrcK(columns), mode(outputMode) {}

  bool isCheckTiling;
  uint32_t oriSrcM;
  uint32_t oriSrcK;
  SoftmaxMode mode;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG{true};

struct SoftMaxShapeInfo {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
};

}  // namespace AscendC

namespace aivsim::highlevel {

struct SoftmaxRows {
  uint32_t rows;
  uint32_t pitch;
  /// Those that count towards a row's maximum and sum.
  uint32_t columns;
  bool nz;
  bool basic_block = false;
  /// The rows that the tiling takes at a time, or 0 if it is for another shape.
  uint32_t pass_rows = 0;
  /// The elements that the tiling gives each row's sum and maximum, or 0.
  uint32_t sum_lanes = 0;
};

/// From `info` if it is filled in, else from the tensor's shape, else from the tiling.
SoftmaxRows softmax_rows(const AscendC::ShapeInfo& shape, uint32_t tiled_rows, uint32_t tiled_columns,
                         const AscendC::SoftMaxShapeInfo& info, bool nz);
void report_empty_passes();

template <typename Tiling>
SoftmaxRows rows_of(const AscendC::ShapeInfo& shape, const Tiling& tiling, const AscendC::SoftMaxShapeInfo& info,
                    bool nz, bool basic_block = false,
                    const AscendC::SoftmaxConfig& config = AscendC::SOFTMAX_DEFAULT_CFG) {
  SoftmaxRows found = softmax_rows(shape, tiling.srcM, tiling.srcK, info, nz);
  const bool reads_config = !nz && config.mode == AscendC::SoftmaxMode::SOFTMAX_NORMAL && config.oriSrcM != 0;
  if (reads_config && config.oriSrcK != 0 && config.oriSrcK <= found.pitch) found.columns = config.oriSrcK;
  found.basic_block = basic_block && !nz;
  if (tiling.srcM != found.rows || tiling.srcK != found.pitch) return found;
  found.pass_rows = tiling.splitM;
  found.sum_lanes = tiling.reduceK;
  if (tiling.splitM == 0 && tiling.splitK != 0) report_empty_passes();
  return found;
}

enum class SoftmaxKind : uint8_t { plain, logarithm, flash, flash_v2 };

/// One value for each row.
struct SoftmaxStatistics {
  Operand sum, max;
  /// For an update.
  Operand exp_max, in_sum, in_max, tile_max;
  /// The values lie side by side, where otherwise each fills a block.
  bool packed = false;
};

void softmax(SoftmaxKind kind, Operand dst, Operand src, const SoftmaxStatistics& statistics, bool update, Operand tmp,
             SoftmaxRows shape);
void simple_softmax(Operand dst, Operand sum, Operand max, Operand src, Operand tmp, SoftmaxRows shape);
void softmax_gradient(Operand dst, Operand grad, Operand src, bool front, Operand tmp, SoftmaxRows shape);
bool adjust_softmax(Operand result, Operand max, bool packed, uint32_t from, double to, SoftmaxRows shape);

}  // namespace aivsim::highlevel

namespace AscendC {

template <typename T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, typename U = T>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max, const LocalTensor<T>& src,
             const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_real<U> && sizeof(T) <= sizeof(U),
                "aivsim: A2 has SoftMax only for half, float, and half with float sums");
  AIVSIM_COMPOSITE(SoftMax);
  aivsim::highlevel::softmax(
      aivsim::highlevel::SoftmaxKind::plain, dst, src, {sum, max}, false, sharedTmpBuffer,
      aivsim::highlevel::rows_of(src.GetShapeInfo(), tiling, info, isDataFormatNZ, isBasicBlock, config));
}
template <typename T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, typename U = T>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max, const LocalTensor<T>& src,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AscendC::SoftMax<T, isReuseSource, isBasicBlock, isDataFormatNZ, config, U>(
      dst, sum, max, src, aivsim::highlevel::free_ub(), tiling, info, loc);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(SoftMax);
  aivsim::highlevel::softmax(aivsim::highlevel::SoftmaxKind::plain, dst, src, {}, false, sharedTmpBuffer,
                             aivsim::highlevel::rows_of(src.GetShapeInfo(), tiling, info, false, false, config));
}
template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AscendC::SoftMax<T, isReuseSource, isBasicBlock, config>(dst, src, aivsim::highlevel::free_ub(), tiling, info, loc);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, typename U = T>
void SimpleSoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& inSum, const LocalTensor<U>& inMax,
                   const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling,
                   const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_real<U> && sizeof(T) <= sizeof(U),
                "aivsim: A2 has SimpleSoftMax only for half, float, and half with float sums");
  AIVSIM_COMPOSITE(SimpleSoftMax);
  aivsim::highlevel::simple_softmax(
      dst, inSum, inMax, src, sharedTmpBuffer,
      aivsim::highlevel::rows_of(src.GetShapeInfo(), tiling, info, isDataFormatNZ, isBasicBlock));
}
template <typename T, bool isReuseSource = false, bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, typename U = T>
void SimpleSoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& inSum, const LocalTensor<U>& inMax,
                   const LocalTensor<T>& src, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {},
                   AIVSIM_CALLER) {
  AscendC::SimpleSoftMax<T, isReuseSource, isBasicBlock, isDataFormatNZ, config, U>(
      dst, inSum, inMax, src, aivsim::highlevel::free_ub(), tiling, info, loc);
}

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
void LogSoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& sum, const LocalTensor<T>& max,
                const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer, const LogSoftMaxTiling& tiling,
                const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(LogSoftMax);
  aivsim::highlevel::softmax(aivsim::highlevel::SoftmaxKind::logarithm, dst, src, {sum, max}, false, sharedTmpBuffer,
                             aivsim::highlevel::rows_of(src.GetShapeInfo(), tiling, info, isDataFormatNZ));
}

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling, bool isFront = false,
                 const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(SoftmaxGrad);
  aivsim::highlevel::softmax_gradient(dst, grad, src, isFront, sharedTmpBuffer,
                                      aivsim::highlevel::rows_of(src.GetShapeInfo(), tiling, info, isDataFormatNZ));
}
template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                 const SoftMaxTiling& tiling, bool isFront = false, const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AscendC::SoftmaxGrad<T, isReuseSource, isDataFormatNZ>(dst, grad, src, aivsim::highlevel::free_ub(), tiling, isFront,
                                                         info, loc);
}

template <typename T, bool isBasicBlock = false, bool isDataFormatNZ = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                      const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling,
                      const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(SoftmaxGradFront);
  aivsim::highlevel::softmax_gradient(
      dst, grad, src, true, sharedTmpBuffer,
      aivsim::highlevel::rows_of(src.GetShapeInfo(), tiling, info, isDataFormatNZ, isBasicBlock));
}
template <typename T, bool isBasicBlock = false, bool isDataFormatNZ = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                      const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {}, AIVSIM_CALLER) {
  AscendC::SoftmaxGradFront<T, isBasicBlock, isDataFormatNZ>(dst, grad, src, aivsim::highlevel::free_ub(), tiling, info,
                                                             loc);
}

template <typename T, typename U, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
bool AdjustSoftMaxRes(const LocalTensor<T>& softMaxRes, const LocalTensor<U>& max, uint32_t from, T to,
                      const SoftMaxShapeInfo& info, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_real<U>,
                "aivsim: A2 has AdjustSoftMaxRes only for half and float");
  AIVSIM_COMPOSITE(AdjustSoftMaxRes);
  return aivsim::highlevel::adjust_softmax(softMaxRes, max, stepSizeMode != 0, from, static_cast<float>(to),
                                           {info.srcM, info.srcK, info.srcK, isDataFormatNZ});
}

}  // namespace AscendC
