// Helpers of reductions, running sums and sorts.
#pragma once

#include "aivsim/tiling/types.h"

// clang-format off
#define AIVSIM_PATTERN_REDUCTIONS(each) \
  each(Sum, sum) each(Mean, mean) each(Max, max) each(Min, min) each(Prod, product) each(Any, any) each(All, all)
// clang-format on

namespace AscendC {

#define AIVSIM_DECLARE_HELPER(name, reduction)                                                                 \
  void GetReduce##name##MaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern, \
                                      bool isSrcInnerPad, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
AIVSIM_PATTERN_REDUCTIONS(AIVSIM_DECLARE_HELPER)
#undef AIVSIM_DECLARE_HELPER

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);
void GetMeanMaxMinTmpSize(uint32_t n, uint32_t typeSize, uint32_t accTypeSize, bool isReuseSource, uint32_t& maxValue,
                          uint32_t& minValue);
void GetMeanTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf);
void GetReduceXorSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                                  uint32_t& minValue);
void GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isLastAxis, bool isReuseSource,
                            uint32_t& maxValue, uint32_t& minValue);

uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& platform, uint32_t elemCount, uint32_t typeSize);
uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& platform, uint32_t elemCount, uint32_t typeSize);
bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, int32_t inner, int32_t outter,
                          bool isReuseSource, bool isInitIndex, TopKMode mode, bool isLargest, uint32_t typeSize,
                          uint32_t& maxValue, uint32_t& minValue);
bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& platform, int32_t inner, int32_t outter, int32_t k,
                    uint32_t typeSize, bool isInitIndex, TopKMode mode, bool isLargest, tiling::TopkTiling& tiling);

}  // namespace AscendC
