#include "aivsim/tiling/reduce.h"

#include "sim/tiling/helper.h"

namespace AscendC {
namespace {

using namespace aivsim::tiling;
using aivsim::highlevel::Reduction;

std::optional<TmpSize> reduction_space(Reduction reduction, const ge::Shape& shape, ge::DataType type,
                                       ReducePattern pattern, bool reuse, const Helper& helper = Helper()) {
  const auto extents = helper.dimensions<2>(shape, "{rows, columns}");
  const int size = ge::GetSizeByDataType(type);
  if (!extents || !helper.require(size == 1 || size == 2 || size == 4, "A2 does not reduce this data type") ||
      !helper.require(pattern == ReducePattern::AR || pattern == ReducePattern::RA, "A2 has the patterns AR and RA"))
    return {};
  return tmp_size::reduce(reduction, {(*extents)[0], (*extents)[1], pattern == ReducePattern::AR, true, reuse}, size);
}

std::optional<TmpSize> top_k_space(int32_t inner, int32_t outter, bool has_indices, TopKMode mode, bool largest,
                                   uint32_t size, const Helper& helper = Helper()) {
  if (!helper.takes_size(size) ||
      !helper.require(outter > 0 && inner > 0 && inner % 32 == 0,
                      "outter = {} must be positive, and inner = {} a positive multiple of 32", outter, inner))
    return {};
  return tmp_size::top_k(outter, inner, mode == TopKMode::TOPK_NSMALL, has_indices, largest);
}

}  // namespace

#define AIVSIM_DEFINE_HELPER(name, reduction)                                                                        \
  void GetReduce##name##MaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType, ReducePattern pattern,       \
                                      bool /*isSrcInnerPad*/, bool isReuseSource, uint32_t& maxValue,                \
                                      uint32_t& minValue) {                                                          \
    hand_out(reduction_space(Reduction::reduction, srcShape, dataType, pattern, isReuseSource), maxValue, minValue); \
  }
AIVSIM_PATTERN_REDUCTIONS(AIVSIM_DEFINE_HELPER)
#undef AIVSIM_DEFINE_HELPER

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool /*isReuseSource*/, uint32_t& maxValue,
                         uint32_t& minValue) {
  if (Helper().takes_size(typeSize)) hand_out(tmp_size::row_sums(n, typeSize), maxValue, minValue);
}

void GetMeanMaxMinTmpSize(uint32_t n, uint32_t typeSize, uint32_t accTypeSize, bool /*isReuseSource*/,
                          uint32_t& maxValue, uint32_t& minValue) {
  if (Helper().takes_size(typeSize))
    hand_out(tmp_size::row_means(n, typeSize, accTypeSize > typeSize), maxValue, minValue);
}

void GetMeanTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  if (!Helper().takes_size(typeSize)) return;
  maxLiveNodeCount = 1;
  extraBuf = 0;
}

void GetReduceXorSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t /*typeSize*/, bool isReuseSource,
                                  uint32_t& maxValue, uint32_t& minValue) {
  if (const auto count = Helper().count(srcShape))
    hand_out(tmp_size::xor_sum(*count, isReuseSource), maxValue, minValue);
}

void GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isLastAxis, bool /*isReuseSource*/,
                            uint32_t& maxValue, uint32_t& minValue) {
  const Helper helper;
  const auto extents = helper.dimensions<2>(srcShape, "{outter, inner}");
  if (!extents || !helper.takes_size(typeSize)) return;
  hand_out(tmp_size::cumulative_sum((*extents)[0], (*extents)[1], typeSize, isLastAxis), maxValue, minValue);
}

uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, uint32_t /*elemCount*/,
                          uint32_t /*typeSize*/) {
  return 0;
}

uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, uint32_t elemCount, uint32_t typeSize) {
  return Helper().takes_size(typeSize) ? most(tmp_size::sort(elemCount)) : 0;
}

bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/, int32_t inner, int32_t outter,
                          bool /*isReuseSource*/, bool isInitIndex, TopKMode mode, bool isLargest, uint32_t typeSize,
                          uint32_t& maxValue, uint32_t& minValue) {
  return hand_out(top_k_space(inner, outter, isInitIndex, mode, isLargest, typeSize), maxValue, minValue);
}

bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& /*platform*/, int32_t inner, int32_t outter, int32_t k,
                    uint32_t typeSize, bool isInitIndex, TopKMode mode, bool isLargest, tiling::TopkTiling& tiling) {
  const auto space = top_k_space(inner, outter, isInitIndex, mode, isLargest, typeSize);
  if (!space || !Helper().require(k >= 1 && k <= inner, "k is {}, and must be 1 to inner = {}", k, inner)) return false;
  tiling = {.tmpLocalSize = static_cast<int32_t>(space->min / typeSize),
            .allDataSize = static_cast<int32_t>(int64_t{inner} * outter),
            .kAlignFourBytes = static_cast<int32_t>(padded_count(k, 4)),
            .kAlignTwoBytes = static_cast<int32_t>(padded_count(k, 2))};
  return true;
}

}  // namespace AscendC
