// High-level reductions.
#pragma once

#include "aivsim/highlevel/operand.h"

namespace AscendC {

namespace Pattern::Reduce {
struct AR {};
struct RA {};
}  // namespace Pattern::Reduce

struct SumParams {
  uint32_t outter = 1;
  uint32_t inner;
  uint32_t n;
};
struct MeanParams {
  uint32_t outter = 1;
  uint32_t inner;
  uint32_t n;
};

}  // namespace AscendC

namespace aivsim::highlevel {

enum class Reduction : uint8_t { sum, mean, max, min, product, any, all };

struct ReducedMatrix {
  uint32_t rows;
  uint32_t columns;
  /// Each row gives one value; otherwise each column does.
  bool along_rows;
  bool rows_are_padded;
  bool may_overwrite;
};

void reduce_matrix(Reduction reduction, Operand dst, Operand src, Operand tmp, ReducedMatrix shape);
void row_sums(Operand dst, Operand src, Operand tmp, const AscendC::SumParams& params);
void row_means(Operand dst, Operand src, Operand tmp, const AscendC::MeanParams& params, bool in_float);
void xor_sum(Operand dst, Operand src0, Operand src1, Operand tmp, uint32_t count);

}  // namespace aivsim::highlevel

namespace AscendC {

template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
         const SumParams& params, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Sum);
  aivsim::highlevel::row_sums(dst, src, sharedTmpBuffer, params);
}
template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SumParams& params, AIVSIM_CALLER) {
  AscendC::Sum<T, reduceDim, isReuseSource, isBasicBlock>(dst, src, aivsim::highlevel::free_ub(), params, loc);
}

template <typename T, typename accType = T, bool isReuseSource = false, bool isBasicBlock = false,
          int32_t reduceDim = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
          const MeanParams& params, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_real<T> && aivsim::highlevel::is_real<accType> && sizeof(T) <= sizeof(accType),
                "aivsim: A2 has Mean only for half, float, and half summed in float");
  AIVSIM_COMPOSITE(Mean);
  aivsim::highlevel::row_means(dst, src, sharedTmpBuffer, params, sizeof(T) < sizeof(accType));
}
template <typename T, typename accType = T, bool isReuseSource = false, bool isBasicBlock = false,
          int32_t reduceDim = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const MeanParams& params, AIVSIM_CALLER) {
  AscendC::Mean<T, accType, isReuseSource, isBasicBlock, reduceDim>(dst, src, aivsim::highlevel::free_ub(), params,
                                                                    loc);
}

template <typename T, bool isReuseSource = false>
void ReduceXorSum(LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                  LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t calCount, AIVSIM_CALLER) {
  static_assert(aivsim::highlevel::is_among<T, int16_t>, "aivsim: A2 has ReduceXorSum only for int16_t");
  AIVSIM_COMPOSITE(ReduceXorSum);
  aivsim::highlevel::xor_sum(dst, src0, src1, sharedTmpBuffer, calCount);
}
template <typename T, bool isReuseSource = false>
void ReduceXorSum(LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, uint32_t calCount,
                  AIVSIM_CALLER) {
  AscendC::ReduceXorSum<T, isReuseSource>(dst, src0, src1, aivsim::highlevel::free_ub(), calCount, loc);
}

#define AIVSIM_REDUCTION(name, reduction, ...)                                                                    \
  template <typename T, typename pattern, bool isReuseSource = false>                                             \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,    \
            const uint32_t srcShape[], bool srcInnerPad, AIVSIM_CALLER) {                                         \
    static_assert(aivsim::highlevel::is_among<T, __VA_ARGS__>,                                                    \
                  "aivsim: A2 has " #name " with a pattern only for " #__VA_ARGS__);                              \
    AIVSIM_COMPOSITE(name);                                                                                       \
    aivsim::highlevel::reduce_matrix(                                                                             \
        aivsim::highlevel::Reduction::reduction, dst, src, sharedTmpBuffer,                                       \
        {srcShape[0], srcShape[1], std::is_same_v<pattern, Pattern::Reduce::AR>, srcInnerPad, isReuseSource});    \
  }                                                                                                               \
  template <typename T, typename pattern, bool isReuseSource = false>                                             \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t srcShape[], bool srcInnerPad,    \
            AIVSIM_CALLER) {                                                                                      \
    AscendC::name<T, pattern, isReuseSource>(dst, src, aivsim::highlevel::free_ub(), srcShape, srcInnerPad, loc); \
  }

AIVSIM_REDUCTION(ReduceSum, sum, float)
AIVSIM_REDUCTION(ReduceMean, mean, float)
AIVSIM_REDUCTION(ReduceProd, product, float)
AIVSIM_REDUCTION(ReduceMax, max, half, float)
AIVSIM_REDUCTION(ReduceMin, min, half, float)
AIVSIM_REDUCTION(ReduceAny, any, uint8_t, float)
AIVSIM_REDUCTION(ReduceAll, all, uint8_t, float)
#undef AIVSIM_REDUCTION

}  // namespace AscendC
