// High-level normalisation.
#pragma once

#include "aivsim/highlevel/operand.h"
#include "aivsim/highlevel/options.h"
#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {

struct LayerNormConfig {
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
  bool isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM{};

struct NormalizeConfig {
  ReducePattern reducePattern = ReducePattern::AR;
  int32_t aLength = -1;
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
};
inline constexpr NormalizeConfig NLCFG_NORM{};
inline constexpr NormalizeConfig NLCFG_NOBETA{ReducePattern::AR, -1, true, false};
inline constexpr NormalizeConfig NLCFG_NOGAMMA{ReducePattern::AR, -1, false, true};
inline constexpr NormalizeConfig NLCFG_NOOPT{ReducePattern::AR, -1, true, true};

struct LayerNormPara {
  uint32_t aLength, rLength, rLengthWithPadding;
};
struct NormalizePara {
  uint32_t aLength, rLength, rLengthWithPadding;
};
struct LayerNormGradShapeInfo {
  DataFormat dataFormat = DataFormat::ND;
};

struct WelfordUpdateConfig {
  bool isInplace = false;
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG{};

struct WelfordUpdateParam {
  uint32_t rnLength, abLength, abComputeLength;
  float nRec;
};
struct WelfordFinalizePara {
  uint32_t rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength;
  float abRec, rRec;
};

}  // namespace AscendC

namespace aivsim::highlevel {

struct NormRows {
  uint32_t rows;
  uint32_t pitch;
  /// Those that count towards a row's mean and variance.
  uint32_t columns;
  bool reuses_source = false;
  bool basic_block = false;
  /// The rows that the tiling takes at a time, or 0.
  uint32_t pass_rows = 0;
};

/// What follows the mean and the variance.
struct Affine {
  Operand gamma, beta;
  float epsilon;
};

/// One value for each row; any may be left out.
struct Moments {
  Operand mean, variance, rstd;
};

/// Normalises `src`, or `alpha * src + residual` where that is given.
void layer_norm(Operand dst, const Moments& out, Operand src, const Affine& affine, Operand tmp, NormRows shape,
                Operand residual = {}, float alpha = 1);
void normalize(Operand dst, const Moments& moments, Operand src, const Affine& affine, Operand tmp, NormRows shape);
void rms_norm(Operand dst, Operand src, const Affine& affine, Operand tmp, NormRows shape);
void group_norm(Operand dst, const Moments& out, Operand src, const Affine& affine, Operand tmp,
                const GroupNormTiling& tiling, bool reuses_source);
void batch_norm(Operand dst, const Moments& out, Operand src, const Affine& affine, Operand tmp, uint32_t rows,
                uint32_t columns, bool basic_block);
void layer_norm_gradient(Operand dx, Operand normalized, Operand dy, Operand src, const Moments& moments,
                         const Affine& affine, Operand tmp, NormRows shape);
void affine_gradient(Operand dgamma, Operand dbeta, Operand normalized, Operand dy, Operand tmp, NormRows shape);
void welford_update(const Moments& out, const Moments& in, Operand src, Operand tmp,
                    const AscendC::WelfordUpdateParam& para, bool keep_rest, bool reuses_source);
void welford_finalize(const Moments& out, const Moments& in, Operand counts, Operand tmp,
                      const AscendC::WelfordFinalizePara& para);

}  // namespace aivsim::highlevel

namespace AscendC {

template <typename T, bool isReuseSource = false>
void LayerNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean, const LocalTensor<T>& outputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& sharedTmpBuffer, T epsilon, LayerNormTiling& tiling, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(LayerNorm);
  aivsim::highlevel::layer_norm(output, {outputMean, outputVariance}, inputX,
                                {gamma, beta, static_cast<float>(epsilon)}, sharedTmpBuffer,
                                {tiling.bLength * tiling.sLength, tiling.hLength, tiling.originalHLength, isReuseSource,
                                 false, tiling.bsCurLength});
}
template <typename T, bool isReuseSource = false>
void LayerNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean, const LocalTensor<T>& outputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<T>& gamma, const LocalTensor<T>& beta, T epsilon,
               LayerNormTiling& tiling, AIVSIM_CALLER) {
  AscendC::LayerNorm<T, isReuseSource>(output, outputMean, outputVariance, inputX, gamma, beta,
                                       aivsim::highlevel::free_ub(), epsilon, tiling, loc);
}

template <typename U, typename T, bool isReuseSource = false, const LayerNormConfig& config = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& output, const LocalTensor<float>& outputMean, const LocalTensor<float>& outputRstd,
               const LocalTensor<T>& inputX, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const LocalTensor<uint8_t>& sharedTmpBuffer, const LayerNormPara& para,
               const LayerNormSeparateTiling& /*tiling*/, AIVSIM_CALLER) {
  static_assert(!config.isOnlyOutput && config.isOutputRstd,
                "aivsim: on A2, LayerNorm always puts out the mean and rstd");
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_real<U> && sizeof(T) <= sizeof(U),
                "aivsim: A2 has LayerNorm only for half and float, with gamma and beta at least as wide as the input");
  AIVSIM_COMPOSITE(LayerNorm);
  aivsim::highlevel::layer_norm(output, {outputMean, {}, outputRstd}, inputX,
                                {config.isNoGamma ? aivsim::highlevel::Operand{} : gamma,
                                 config.isNoBeta ? aivsim::highlevel::Operand{} : beta, epsilon},
                                sharedTmpBuffer, {para.aLength, para.rLengthWithPadding, para.rLength});
}
template <typename U, typename T, bool isReuseSource = false, const LayerNormConfig& config = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& output, const LocalTensor<float>& outputMean, const LocalTensor<float>& outputRstd,
               const LocalTensor<T>& inputX, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const LayerNormPara& para, const LayerNormSeparateTiling& tiling, AIVSIM_CALLER) {
  AscendC::LayerNorm<U, T, isReuseSource, config>(output, outputMean, outputRstd, inputX, gamma, beta, epsilon,
                                                  aivsim::highlevel::free_ub(), para, tiling, loc);
}

template <typename U, typename T, bool isReuseSource = false, const NormalizeConfig& config = NLCFG_NORM>
void Normalize(const LocalTensor<T>& output, const LocalTensor<float>& outputRstd, const LocalTensor<float>& inputMean,
               const LocalTensor<float>& inputVariance, const LocalTensor<T>& inputX, const LocalTensor<U>& gamma,
               const LocalTensor<U>& beta, const LocalTensor<uint8_t>& sharedTmpBuffer, float epsilon,
               const NormalizePara& para, AIVSIM_CALLER) {
  static_assert(!config.isOnlyOutput && config.reducePattern == ReducePattern::AR,
                "aivsim: on A2, Normalize works along rows and always puts out rstd");
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_real<U> && sizeof(T) <= sizeof(U),
                "aivsim: A2 has Normalize only for half and float, with gamma and beta at least as wide as the input");
  AIVSIM_COMPOSITE(Normalize);
  aivsim::highlevel::normalize(output, {inputMean, inputVariance, outputRstd}, inputX,
                               {config.isNoGamma ? aivsim::highlevel::Operand{} : gamma,
                                config.isNoBeta ? aivsim::highlevel::Operand{} : beta, epsilon},
                               sharedTmpBuffer, {para.aLength, para.rLengthWithPadding, para.rLength});
}
template <typename U, typename T, bool isReuseSource = false, const NormalizeConfig& config = NLCFG_NORM>
void Normalize(const LocalTensor<T>& output, const LocalTensor<float>& outputRstd, const LocalTensor<float>& inputMean,
               const LocalTensor<float>& inputVariance, const LocalTensor<T>& inputX, const LocalTensor<U>& gamma,
               const LocalTensor<U>& beta, float epsilon, const NormalizePara& para, AIVSIM_CALLER) {
  AscendC::Normalize<U, T, isReuseSource, config>(output, outputRstd, inputMean, inputVariance, inputX, gamma, beta,
                                                  aivsim::highlevel::free_ub(), epsilon, para, loc);
}

template <typename T, bool isBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             const LocalTensor<uint8_t>& sharedTmpBuffer, T epsilon, const RmsNormTiling& tiling, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(RmsNorm);
  aivsim::highlevel::rms_norm(dst, src, {gamma, {}, static_cast<float>(epsilon)}, sharedTmpBuffer,
                              {tiling.bLength * tiling.sLength, tiling.hLength, tiling.originalHLength, false,
                               isBasicBlock, tiling.mainBsLength});
}
template <typename T, bool isBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma, T epsilon,
             const RmsNormTiling& tiling, AIVSIM_CALLER) {
  AscendC::RmsNorm<T, isBasicBlock>(dst, src, gamma, aivsim::highlevel::free_ub(), epsilon, tiling, loc);
}

/// The vendor's page calls the third output rstd; the vendor's sample checks it against the variance.
template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
              const LocalTensor<T>& src, const LocalTensor<T>& gx, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, const LocalTensor<uint8_t>& sharedTmpBuffer, T alpha, T epsilon,
              DeepNormTiling& tiling, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(DeepNorm);
  aivsim::highlevel::layer_norm(dst, {mean, variance}, src, {gamma, beta, static_cast<float>(epsilon)}, sharedTmpBuffer,
                                {tiling.bLength * tiling.sLength, tiling.hLength, tiling.originalHLength, isReuseSource,
                                 isBasicBlock, tiling.bsCurLength},
                                gx, static_cast<float>(alpha));
}
template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
              const LocalTensor<T>& src, const LocalTensor<T>& gx, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, T alpha, T epsilon, DeepNormTiling& tiling, AIVSIM_CALLER) {
  AscendC::DeepNorm<T, isReuseSource, isBasicBlock>(dst, mean, variance, src, gx, beta, gamma,
                                                    aivsim::highlevel::free_ub(), alpha, epsilon, tiling, loc);
}

template <typename T, bool isReuseSource = false>
void GroupNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean, const LocalTensor<T>& outputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& sharedTmpBuffer, T epsilon, GroupNormTiling& tiling, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(GroupNorm);
  aivsim::highlevel::group_norm(output, {outputMean, outputVariance}, inputX,
                                {gamma, beta, static_cast<float>(epsilon)}, sharedTmpBuffer, tiling, isReuseSource);
}
template <typename T, bool isReuseSource = false>
void GroupNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean, const LocalTensor<T>& outputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<T>& gamma, const LocalTensor<T>& beta, T epsilon,
               GroupNormTiling& tiling, AIVSIM_CALLER) {
  AscendC::GroupNorm<T, isReuseSource>(output, outputMean, outputVariance, inputX, gamma, beta,
                                       aivsim::highlevel::free_ub(), epsilon, tiling, loc);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
void BatchNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean, const LocalTensor<T>& outputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& sharedTmpBuffer, T epsilon, BatchNormTiling& tiling, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(BatchNorm);
  aivsim::highlevel::batch_norm(output, {outputMean, outputVariance}, inputX,
                                {gamma, beta, static_cast<float>(epsilon)}, sharedTmpBuffer, tiling.originalBLength,
                                tiling.meanVarSize, isBasicBlock);
}
template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
void BatchNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean, const LocalTensor<T>& outputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<T>& gamma, const LocalTensor<T>& beta, T epsilon,
               BatchNormTiling& tiling, AIVSIM_CALLER) {
  AscendC::BatchNorm<T, isReuseSource, isBasicBlock>(output, outputMean, outputVariance, inputX, gamma, beta,
                                                     aivsim::highlevel::free_ub(), epsilon, tiling, loc);
}

template <typename T, bool isReuseSource = false>
void LayerNormGrad(const LocalTensor<T>& outputPdX, const LocalTensor<T>& resForGamma, const LocalTensor<T>& inputDy,
                   const LocalTensor<T>& inputX, const LocalTensor<T>& inputVariance, const LocalTensor<T>& inputMean,
                   const LocalTensor<T>& inputGamma, LocalTensor<uint8_t>& sharedTmpBuffer, T epsilon,
                   LayerNormGradTiling& tiling, const LayerNormGradShapeInfo& /*info*/ = {}, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(LayerNormGrad);
  aivsim::highlevel::layer_norm_gradient(
      outputPdX, resForGamma, inputDy, inputX, {inputMean, inputVariance},
      {inputGamma, {}, static_cast<float>(epsilon)}, sharedTmpBuffer,
      {tiling.bLength * tiling.sLength, tiling.hLength, tiling.originalHLength, isReuseSource});
}
template <typename T, bool isReuseSource = false>
void LayerNormGrad(const LocalTensor<T>& outputPdX, const LocalTensor<T>& resForGamma, const LocalTensor<T>& inputDy,
                   const LocalTensor<T>& inputX, const LocalTensor<T>& inputVariance, const LocalTensor<T>& inputMean,
                   const LocalTensor<T>& inputGamma, T epsilon, LayerNormGradTiling& tiling,
                   const LayerNormGradShapeInfo& info = {}, AIVSIM_CALLER) {
  AscendC::LayerNormGrad<T, isReuseSource>(outputPdX, resForGamma, inputDy, inputX, inputVariance, inputMean,
                                           inputGamma, aivsim::highlevel::free_ub(), epsilon, tiling, info, loc);
}

template <typename T, bool isReuseSource = false>
void LayerNormGradBeta(const LocalTensor<T>& outputPdGamma, const LocalTensor<T>& outputPdBeta,
                       const LocalTensor<T>& resForGamma, const LocalTensor<T>& inputDy,
                       const LocalTensor<uint8_t>& sharedTmpBuffer, const LayerNormGradBetaTiling& tiling,
                       AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(LayerNormGradBeta);
  aivsim::highlevel::affine_gradient(
      outputPdGamma, outputPdBeta, resForGamma, inputDy, sharedTmpBuffer,
      {tiling.bLength * tiling.sLength, tiling.hLength, tiling.originalHLength, isReuseSource});
}
template <typename T, bool isReuseSource = false>
void LayerNormGradBeta(const LocalTensor<T>& outputPdGamma, const LocalTensor<T>& outputPdBeta,
                       const LocalTensor<T>& resForGamma, const LocalTensor<T>& inputDy,
                       LayerNormGradBetaTiling& tiling, AIVSIM_CALLER) {
  AscendC::LayerNormGradBeta<T, isReuseSource>(outputPdGamma, outputPdBeta, resForGamma, inputDy,
                                               aivsim::highlevel::free_ub(), tiling, loc);
}

template <typename T, typename U, bool isReuseSource = false, const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& outputMean, const LocalTensor<U>& outputVariance,
                   const LocalTensor<U>& inputMean, const LocalTensor<U>& inputVariance, const LocalTensor<T>& inputX,
                   const LocalTensor<uint8_t>& sharedTmpBuffer, const WelfordUpdateParam& para, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_among<U, float>,
                "aivsim: A2 has WelfordUpdate only for half or float input and float moments");
  AIVSIM_COMPOSITE(WelfordUpdate);
  aivsim::highlevel::welford_update({outputMean, outputVariance}, {inputMean, inputVariance}, inputX, sharedTmpBuffer,
                                    para, config.isInplace, isReuseSource);
}
template <typename T, typename U, bool isReuseSource = false, const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& outputMean, const LocalTensor<U>& outputVariance,
                   const LocalTensor<U>& inputMean, const LocalTensor<U>& inputVariance, const LocalTensor<T>& inputX,
                   const WelfordUpdateParam& para, AIVSIM_CALLER) {
  AscendC::WelfordUpdate<T, U, isReuseSource, config>(outputMean, outputVariance, inputMean, inputVariance, inputX,
                                                      aivsim::highlevel::free_ub(), para, loc);
}

template <bool isReuseSource = false>
void WelfordFinalize(const LocalTensor<float>& outputMean, const LocalTensor<float>& outputVariance,
                     const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
                     const LocalTensor<uint8_t>& sharedTmpBuffer, WelfordFinalizePara& para, AIVSIM_CALLER) {
  AIVSIM_COMPOSITE(WelfordFinalize);
  aivsim::highlevel::welford_finalize({outputMean, outputVariance}, {inputMean, inputVariance}, {}, sharedTmpBuffer,
                                      para);
}
template <bool isReuseSource = false>
void WelfordFinalize(const LocalTensor<float>& outputMean, const LocalTensor<float>& outputVariance,
                     const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
                     WelfordFinalizePara& para, AIVSIM_CALLER) {
  AscendC::WelfordFinalize<isReuseSource>(outputMean, outputVariance, inputMean, inputVariance,
                                          aivsim::highlevel::free_ub(), para, loc);
}

template <bool isReuseSource = false>
void WelfordFinalize(const LocalTensor<float>& outputMean, const LocalTensor<float>& outputVariance,
                     const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
                     const LocalTensor<int32_t>& counts, const LocalTensor<uint8_t>& sharedTmpBuffer,
                     WelfordFinalizePara& para, AIVSIM_CALLER) {
  AIVSIM_COMPOSITE(WelfordFinalize);
  aivsim::highlevel::welford_finalize({outputMean, outputVariance}, {inputMean, inputVariance}, counts, sharedTmpBuffer,
                                      para);
}
template <bool isReuseSource = false>
void WelfordFinalize(const LocalTensor<float>& outputMean, const LocalTensor<float>& outputVariance,
                     const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
                     const LocalTensor<int32_t>& counts, WelfordFinalizePara& para, AIVSIM_CALLER) {
  AscendC::WelfordFinalize<isReuseSource>(outputMean, outputVariance, inputMean, inputVariance, counts,
                                          aivsim::highlevel::free_ub(), para, loc);
}

}  // namespace AscendC
