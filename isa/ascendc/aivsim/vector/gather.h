// The APIs that fill, copy and pick elements inside UB.
#pragma once

#include "aivsim/vector/operands.h"

AIVSIM_TYPED_CALL(CreateVecIndex, numbers)
AIVSIM_TYPED_CALL_NAMING(Gatherb, type_set(DType::u16, DType::u32), "uint16_t and uint32_t")
AIVSIM_TYPED_CALL_NAMING(BilinearInterpolation, type_set(DType::f16), "half")

namespace AscendC {

template <typename T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, aivsim::vec::Mask mask, int64_t repeatTime,
          const CopyRepeatParams& repeatParams, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  AIVSIM_CALL_ON_WORDS(Copy);
  aivsim::vec::copy(operand(dst, repeatParams.dstStride, repeatParams.dstRepeatSize),
                    operand(src, repeatParams.srcStride, repeatParams.srcRepeatSize),
                    repeated(mask, repeatTime, isSetMask));
}

template <typename T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeatTime,
          const BrcbRepeatParams& repeatParams, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  AIVSIM_CALL_ON_WORDS(Brcb);
  reset_mask();
  broadcast_to_blocks(operand(dst, repeatParams.dstBlkStride, repeatParams.dstRepStride), src.Ref(), repeatTime);
}

template <typename T>
void CreateVecIndex(const LocalTensor<T>& dst, PrimT<T> firstValue, uint32_t count, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const CreateVecIndex_call<T> call(loc);
  create_index(operand(dst), bits_of_scalar(firstValue), counted(count));
}

template <typename T>
void CreateVecIndex(LocalTensor<T>& dst, PrimT<T> firstValue, aivsim::vec::Mask mask, int64_t repeatTime,
                    uint16_t dstBlkStride, uint8_t dstRepStride, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const CreateVecIndex_call<T> call(loc);
  create_index(operand(dst, dstBlkStride, dstRepStride), bits_of_scalar(firstValue), repeated(mask, repeatTime));
}

template <typename T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& srcOffset,
            uint32_t srcBaseOffset, uint32_t count, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  AIVSIM_CALL_ON_WORDS(Gather);
  gather(operand(dst), src.Ref(), srcOffset.Ref(), srcBaseOffset, counted(count));
}

template <typename T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& srcOffset,
            uint32_t srcBaseOffset, aivsim::vec::Mask mask, int64_t repeatTime, uint16_t dstRepStride, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  AIVSIM_CALL_ON_WORDS(Gather);
  gather(operand(dst, 1, dstRepStride), src.Ref(), srcOffset.Ref(), srcBaseOffset, repeated(mask, repeatTime));
}

template <typename T>
void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offset,
             int64_t repeatTime, const GatherRepeatParams& repeatParams, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const Gatherb_call<T> call(loc);
  reset_mask();
  gather_blocks(operand(dst, repeatParams.dstBlkStride, repeatParams.dstRepStride), src.Ref(), offset.Ref(),
                repeatTime);
}

template <typename T, typename U, GatherMaskMode mode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<U>& src1Pattern,
                bool reduceMode, uint32_t mask, const GatherMaskParams& params, uint64_t& rsvdCnt, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  static_assert(missing_from<U>(type_set(DType::u16, DType::u32)) == 0,
                "aivsim: on A2, GatherMask's pattern is uint16_t or uint32_t");
  AIVSIM_CALL_IF(GatherMask, sizeof(PrimT<U>) == sizeof(PrimT<T>), "elements as wide as those of its pattern");
  rsvdCnt = gather_mask(dst.Ref(), operand(src0, params.src0BlockStride, params.src0RepeatStride),
                        operand(src1Pattern, 1, params.src1RepeatStride), 0, reduceMode, mask, params.repeatTimes);
}

template <typename T, GatherMaskMode mode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, uint8_t src1Pattern, bool reduceMode,
                uint32_t mask, const GatherMaskParams& params, uint64_t& rsvdCnt, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  AIVSIM_CALL_ON_WORDS(GatherMask);
  rsvdCnt = gather_mask(dst.Ref(), operand(src0, params.src0BlockStride, params.src0RepeatStride), Operand{},
                        src1Pattern, reduceMode, mask, params.repeatTimes);
}

inline int64_t GetGatherMaskRemainCount(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("GetGatherMaskRemainCount", loc);
  return static_cast<int64_t>(aivsim::vec::kept_register());
}

template <typename T>
void BilinearInterpolation(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                           const LocalTensor<uint32_t>& src0Offset, const LocalTensor<T>& src1, aivsim::vec::Mask mask,
                           uint8_t hRepeat, bool repeatMode, uint16_t dstBlkStride, uint16_t vROffset, uint8_t vRepeat,
                           const LocalTensor<uint8_t>& sharedTmpBuffer, AIVSIM_CALLER) {
  const aivsim::vec::BilinearInterpolation_call<T> call(loc);
  aivsim::vec::interpolate({dst.Ref(), src0.Ref(), src0Offset.Ref(), src1.Ref(), sharedTmpBuffer.Ref(), mask, hRepeat,
                            vRepeat, repeatMode, dstBlkStride, vROffset});
}

}  // namespace AscendC
