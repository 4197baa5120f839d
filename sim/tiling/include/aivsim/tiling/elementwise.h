// Temporary space of the mathematics and the activation functions.
#pragma once

#include "aivsim/tiling/types.h"

// clang-format off
/// The APIs whose two helpers have the usual signatures.
#define AIVSIM_USUAL_FUNCTIONS(each)                                                                                  \
  each(Acos, acos) each(Acosh, acosh) each(Asin, asin) each(Asinh, asinh) each(Atan, atan) each(Atanh, atanh)         \
  each(Axpy, axpy) each(Ceil, ceil) each(Clamp, clamp_max) each(Cos, cos) each(Cosh, cosh) each(Digamma, digamma)     \
  each(Erf, erf) each(Erfc, erfc) each(Floor, floor) each(Fmod, fmod) each(Frac, frac) each(GeGLU, geglu)             \
  each(Lgamma, lgamma) each(Log, log) each(Log10, log10) each(Log2, log2) each(Sign, sign) each(Sin, sin)             \
  each(Sinh, sinh) each(Tan, tan) each(Tanh, tanh) each(Trunc, trunc) each(Xor, bitwise_xor)
// clang-format on

namespace AscendC {

#define AIVSIM_DECLARE_HELPERS(name, function)                                                                        \
  void Get##name##MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, \
                                uint32_t& minValue);                                                                  \
  void Get##name##TmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf);
AIVSIM_USUAL_FUNCTIONS(AIVSIM_DECLARE_HELPERS)
#undef AIVSIM_DECLARE_HELPERS

bool GetExpMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                         uint32_t& minValue);
void GetExpTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf);

void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, const ge::Shape& srcShape,
                           uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& platform, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuf);

/// The shape {1} stands for a scalar.
void GetPowerMaxMinTmpSize(const ge::Shape& baseShape, const ge::Shape& exponentShape, bool typeIsInt,
                           uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt, uint32_t typeSize,
                                 uint32_t& maxLiveNodeCount, uint32_t& extraBuf);

void GetArangeMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue);
void GetArithProgressionMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue);

/// Also for FasterGelu and FasterGeluV2.
void GetGeluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue);
uint32_t GetGeluMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize);
uint32_t GetGeluMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize);

void GetReGluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                           uint32_t& minValue);
void GetSigmoidMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                             uint32_t& minValue);
void GetSiluTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                    uint32_t& minValue);
void GetSwishTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                     uint32_t& minValue);
void GetSwiGLUMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue, uint32_t& minValue,
                            bool isReuseSource);
void GetSwiGLUTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf);

}  // namespace AscendC
