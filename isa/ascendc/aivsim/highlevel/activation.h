// High-level activation functions. Sigmoid is among the mathematics, whose overloads it has.
#pragma once

#include "aivsim/highlevel/operand.h"

namespace AscendC {

template <typename T, bool highPrecision = false, bool highPerformance = false>
void Gelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
          uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Gelu);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::gelu, dst, src, {}, sharedTmpBuffer, calCount,
                                 {0, highPrecision, highPerformance});
}
template <typename T, bool highPrecision = false, bool highPerformance = false>
void Gelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount, AIVSIM_CALLER) {
  AscendC::Gelu<T, highPrecision, highPerformance>(dst, src, aivsim::highlevel::free_ub(), calCount, loc);
}

template <typename T, bool highPrecision = false, bool highPerformance = false>
void FasterGelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(FasterGelu);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::faster_gelu, dst, src, {}, sharedTmpBuffer, calCount,
                                 {0, highPrecision, highPerformance});
}
template <typename T, bool highPrecision = false, bool highPerformance = false>
void FasterGelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount, AIVSIM_CALLER) {
  AscendC::FasterGelu<T, highPrecision, highPerformance>(dst, src, aivsim::highlevel::free_ub(), calCount, loc);
}

template <typename T, bool highPrecision = false, bool highPerformance = false>
void FasterGeluV2(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                  uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(FasterGeluV2);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::faster_gelu_v2, dst, src, {}, sharedTmpBuffer, calCount,
                                 {0, highPrecision, highPerformance});
}
template <typename T, bool highPrecision = false, bool highPerformance = false>
void FasterGeluV2(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount, AIVSIM_CALLER) {
  AscendC::FasterGeluV2<T, highPrecision, highPerformance>(dst, src, aivsim::highlevel::free_ub(), calCount, loc);
}

template <typename T, bool isReuseSource = false>
void Silu(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Silu);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::swish, dst, src, {}, {}, calCount, {1});
}

template <typename T, bool isReuseSource = false>
void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount, T scalarValue, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Swish);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::swish, dst, src, {}, {}, calCount,
                                 {static_cast<float>(scalarValue)});
}

template <typename T, bool isReuseSource = false>
void GeGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
           const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(GeGLU);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::geglu, dst, src0, src1, sharedTmpBuffer, calCount);
}
template <typename T, bool isReuseSource = false>
void GeGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, uint32_t calCount,
           AIVSIM_CALLER) {
  AscendC::GeGLU<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), calCount, loc);
}
template <typename T, bool isReuseSource = false>
void GeGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
           const LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  AscendC::GeGLU<T, isReuseSource>(dst, src0, src1, sharedTmpBuffer, src0.GetSize(), loc);
}
template <typename T, bool isReuseSource = false>
void GeGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, AIVSIM_CALLER) {
  AscendC::GeGLU<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), src0.GetSize(), loc);
}

template <typename T, bool isReuseSource = false>
void SwiGLU(LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float scalarValue,
            const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(SwiGLU);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::swiglu, dst, src0, src1, sharedTmpBuffer, calCount,
                                 {scalarValue});
}
template <typename T, bool isReuseSource = false>
void SwiGLU(LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float scalarValue,
            uint32_t calCount, AIVSIM_CALLER) {
  AscendC::SwiGLU<T, isReuseSource>(dst, src0, src1, scalarValue, aivsim::highlevel::free_ub(), calCount, loc);
}
template <typename T, bool isReuseSource = false>
void SwiGLU(LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float scalarValue,
            const LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  AscendC::SwiGLU<T, isReuseSource>(dst, src0, src1, scalarValue, sharedTmpBuffer, src0.GetSize(), loc);
}
template <typename T, bool isReuseSource = false>
void SwiGLU(LocalTensor<T>& dst, LocalTensor<T>& src0, LocalTensor<T>& src1, float scalarValue, AIVSIM_CALLER) {
  AscendC::SwiGLU<T, isReuseSource>(dst, src0, src1, scalarValue, aivsim::highlevel::free_ub(), src0.GetSize(), loc);
}

template <typename T, bool isReuseSource = false>
void ReGlu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
           const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, half, bfloat16_t, float>,
                "aivsim: A2 has ReGlu only for half, bfloat16_t and float");
  AIVSIM_COMPOSITE(ReGlu);
  aivsim::highlevel::elementwise(aivsim::highlevel::Function::reglu, dst, src0, src1, sharedTmpBuffer, calCount);
}
template <typename T, bool isReuseSource = false>
void ReGlu(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, uint32_t calCount,
           AIVSIM_CALLER) {
  AscendC::ReGlu<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), calCount, loc);
}

AIVSIM_ADDRESSABLE(FasterGelu)
AIVSIM_ADDRESSABLE(FasterGeluV2)
AIVSIM_ADDRESSABLE(GeGLU)
AIVSIM_ADDRESSABLE(Gelu)
AIVSIM_ADDRESSABLE(ReGlu)
AIVSIM_ADDRESSABLE(Silu)
AIVSIM_ADDRESSABLE(SwiGLU)
AIVSIM_ADDRESSABLE(Swish)

}  // namespace AscendC
