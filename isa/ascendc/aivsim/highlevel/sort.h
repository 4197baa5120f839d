// Sorting and top-k. A sorted record has 8 bytes: the score, then at byte 4 the index.
#pragma once

#include "aivsim/highlevel/operand.h"
#include "aivsim/highlevel/options.h"
#include "aivsim/vector/sort.h"
#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {

struct TopKInfo {
  int32_t outter = 1;
  int32_t inner;
  int32_t n;
};

}  // namespace AscendC

namespace aivsim::highlevel {

void sort(Operand dst, Operand scores, Operand indices, Operand tmp, int32_t groups, bool merge);
void extract(Operand scores, Operand indices, Operand records, int32_t repeats);
void read_merge_counts(uint32_t counts[4]);

struct TopK {
  Operand values, indices, src;
  /// Either may be left out.
  Operand src_indices, finished;
  int32_t k;
  AscendC::TopKInfo shape;
  bool small;
  bool largest;
};

void top_k(const TopK& task, Operand tmp);

}  // namespace aivsim::highlevel

namespace AscendC {

template <typename T>
constexpr uint32_t GetSortLen(uint32_t elemCount) {
  static_assert(aivsim::highlevel::is_real<T>, "aivsim: A2 sorts only half and float");
  return elemCount * (8 / sizeof(PrimT<T>));
}

template <typename T>
constexpr uint32_t GetSortOffset(uint32_t elemOffset) {
  return GetSortLen<T>(elemOffset);
}

/// A2 sorts plain scores, so there is nothing to build.
template <typename T>
void Concat(LocalTensor<T>& concat, const LocalTensor<T>& src, const LocalTensor<T>& /*tmp*/, int32_t /*repeatTime*/) {
  static_assert(aivsim::highlevel::is_real<T>, "aivsim: A2 has Concat only for half and float");
  concat = src;
}

template <typename T, bool isFullSort>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& concat, const LocalTensor<uint32_t>& index,
          LocalTensor<T>& tmp, int32_t repeatTime, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Sort);
  aivsim::highlevel::sort(dst, concat, index, tmp, repeatTime, isFullSort);
}

template <typename T>
void Extract(const LocalTensor<T>& dstValue, const LocalTensor<uint32_t>& dstIndex, const LocalTensor<T>& sorted,
             int32_t repeatTime, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(Extract);
  aivsim::highlevel::extract(dstValue, dstIndex, sorted, repeatTime);
}

template <typename T, bool isExhaustedSuspension = false>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& sortList, const uint16_t elementCountList[4],
             uint32_t sortedNum[4], uint16_t validBit, int32_t repeatTime, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(MrgSort);
  AscendC::MrgSort(dst, sortList,
                   MrgSort4Info(elementCountList, isExhaustedSuspension, validBit, static_cast<uint16_t>(repeatTime)));
  if (isExhaustedSuspension) aivsim::highlevel::read_merge_counts(sortedNum);
}

template <typename T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
          TopKMode topkMode = TopKMode::TOPK_NORMAL>
void TopK(const LocalTensor<T>& dstValue, const LocalTensor<int32_t>& dstIndex, const LocalTensor<T>& src,
          const LocalTensor<int32_t>& srcIndex, const LocalTensor<bool>& finish,
          const LocalTensor<uint8_t>& sharedTmpBuffer, int32_t k, const TopkTiling& /*tiling*/, const TopKInfo& info,
          bool isLargest = true, AIVSIM_CALLER) {
  AIVSIM_REAL_COMPOSITE(TopK);
  aivsim::highlevel::top_k(
      {dstValue, dstIndex, src, isInitIndex ? srcIndex : aivsim::highlevel::Operand{},
       isHasfinish ? finish : aivsim::highlevel::Operand{}, k, info, topkMode == TopKMode::TOPK_NSMALL, isLargest},
      sharedTmpBuffer);
}
template <typename T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
          TopKMode topkMode = TopKMode::TOPK_NORMAL>
void TopK(const LocalTensor<T>& dstValue, const LocalTensor<int32_t>& dstIndex, const LocalTensor<T>& src,
          const LocalTensor<int32_t>& srcIndex, const LocalTensor<bool>& finish, int32_t k, const TopkTiling& tiling,
          const TopKInfo& info, bool isLargest = true, AIVSIM_CALLER) {
  AscendC::TopK<T, isInitIndex, isHasfinish, isReuseSrc, topkMode>(
      dstValue, dstIndex, src, srcIndex, finish, aivsim::highlevel::free_ub(), k, tiling, info, isLargest, loc);
}

}  // namespace AscendC
