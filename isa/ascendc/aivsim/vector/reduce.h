// Sums and extremes of pairs, blocks, repeats and whole tensors.
#pragma once

#include "aivsim/vector/operands.h"

AIVSIM_TYPED_CALL(ReduceDataBlock, floats)
AIVSIM_TYPED_CALL(ReducePairElem, floats)
AIVSIM_TYPED_CALL(ReduceRepeat, floats)
AIVSIM_TYPED_CALL(BlockReduceSum, floats)
AIVSIM_TYPED_CALL(BlockReduceMax, floats)
AIVSIM_TYPED_CALL(BlockReduceMin, floats)
AIVSIM_TYPED_CALL(PairReduceSum, floats)
AIVSIM_TYPED_CALL(RepeatReduceSum, floats)
AIVSIM_TYPED_CALL(WholeReduceSum, floats)
AIVSIM_TYPED_CALL(WholeReduceMax, floats)
AIVSIM_TYPED_CALL(WholeReduceMin, floats)
AIVSIM_TYPED_CALL(ReduceSum, floats)
AIVSIM_TYPED_CALL(ReduceMax, floats)
AIVSIM_TYPED_CALL(ReduceMin, floats)

namespace aivsim::vec {

struct ReduceStrides {
  int32_t dst_repeat, src_block, src_repeat;
};

template <typename T, typename U>
void reduce(Opcode code, const LocalTensor<T>& dst, const LocalTensor<U>& src, const Extent& extent,
            ReduceStrides strides, AscendC::ReduceOrder order = AscendC::ReduceOrder::ORDER_VALUE_INDEX) {
  static_assert(type_of<T> == type_of<U>, "aivsim: on A2, a reduction's destination has the type of its source");
  reduce(code, operand(dst, 1, static_cast<uint32_t>(strides.dst_repeat)),
         operand(src, static_cast<uint32_t>(strides.src_block), static_cast<uint32_t>(strides.src_repeat)), extent,
         order);
}

template <AscendC::ReduceType type>
constexpr Opcode opcode_for(Opcode sum, Opcode max, Opcode min) {
  static_assert(type != AscendC::ReduceType::NONE, "aivsim: a reduction takes SUM, MAX or MIN");
  if (type == AscendC::ReduceType::SUM) return sum;
  return type == AscendC::ReduceType::MAX ? max : min;
}

}  // namespace aivsim::vec

// These older names take the repeats before the mask.
#define AIVSIM_PARTIAL_REDUCE_API(Api, code)                                                                 \
  template <typename T, bool isSetMask = true>                                                               \
  void Api(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, aivsim::vec::Mask mask, \
           int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride, AIVSIM_CALLER) {                \
    const aivsim::vec::Api##_call<T> call(loc);                                                              \
    reduce(aivsim::vec::Opcode::code, dst, src, repeated(mask, repeatTime, isSetMask),                       \
           {dstRepStride, srcBlkStride, srcRepStride});                                                      \
  }

#define AIVSIM_EXTREME_APIS(Extreme, code)                                                                           \
  template <typename T, bool isSetMask = true>                                                                       \
  void WholeReduce##Extreme(const LocalTensor<T>& dst, const LocalTensor<T>& src, aivsim::vec::Mask mask,            \
                            int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride,    \
                            ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, AIVSIM_CALLER) {                     \
    const aivsim::vec::WholeReduce##Extreme##_call<T> call(loc);                                                     \
    reduce(aivsim::vec::Opcode::code, dst, src, repeated(mask, repeatTime, isSetMask),                               \
           {dstRepStride, srcBlkStride, srcRepStride}, order);                                                       \
  }                                                                                                                  \
  template <typename T>                                                                                              \
  void Reduce##Extreme(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,  \
                       int32_t count, bool calIndex = false, AIVSIM_CALLER) {                                        \
    using namespace aivsim::vec;                                                                                     \
    const Reduce##Extreme##_call<T> call(loc);                                                                       \
    reduce_all(Opcode::code, dst.Ref(), operand(src), sharedTmpBuffer.Ref(), counted(count), calIndex);              \
  }                                                                                                                  \
  template <typename T>                                                                                              \
  void Reduce##Extreme(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,  \
                       aivsim::vec::Mask mask, int32_t repeatTime, int32_t srcRepStride, bool calIndex = false,      \
                       AIVSIM_CALLER) {                                                                              \
    using namespace aivsim::vec;                                                                                     \
    const Reduce##Extreme##_call<T> call(loc);                                                                       \
    reduce_all(Opcode::code, dst.Ref(), operand(src, 1, static_cast<uint32_t>(srcRepStride)), sharedTmpBuffer.Ref(), \
               repeated(mask, repeatTime), calIndex);                                                                \
  }

#define AIVSIM_RESULT_REGISTER_APIS(GetSum, GetExtreme)                 \
  template <typename T = int64_t>                                       \
  T GetSum(AIVSIM_CALLER) {                                             \
    const aivsim::isa::ApiCall call(#GetSum, loc);                      \
    return aivsim::vec::scalar_of_bits<T>(aivsim::vec::sum_register()); \
  }                                                                     \
  template <typename T>                                                 \
  void GetExtreme(T& maxMinValue, T& maxMinIndex, AIVSIM_CALLER) {      \
    const aivsim::isa::ApiCall call(#GetExtreme, loc);                  \
    const uint64_t bits = aivsim::vec::extreme_register();              \
    maxMinValue = aivsim::vec::scalar_of_bits<T>(bits);                 \
    maxMinIndex = aivsim::vec::scalar_of_bits<T>(bits >> 32);           \
  }

namespace AscendC {

template <ReduceType reduceType, typename T, typename U, bool isSetMask = true>
void ReduceDataBlock(const LocalTensor<T>& dst, const LocalTensor<U>& src, aivsim::vec::Mask mask, int32_t repeatTime,
                     int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const ReduceDataBlock_call<U> call(loc);
  reduce(opcode_for<reduceType>(Opcode::vcgadd, Opcode::vcgmax, Opcode::vcgmin), dst, src,
         repeated(mask, repeatTime, isSetMask), {dstRepStride, srcBlkStride, srcRepStride});
}

template <ReduceType reduceType, typename T, typename U, bool isSetMask = true>
void ReducePairElem(const LocalTensor<T>& dst, const LocalTensor<U>& src, aivsim::vec::Mask mask, int32_t repeatTime,
                    int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  static_assert(reduceType == ReduceType::SUM, "aivsim: on A2, ReducePairElem takes only SUM");
  const ReducePairElem_call<U> call(loc);
  reduce(Opcode::vcpadd, dst, src, repeated(mask, repeatTime, isSetMask), {dstRepStride, srcBlkStride, srcRepStride});
}

template <ReduceType reduceType, typename T, typename U, bool isSetMask = true>
void ReduceRepeat(const LocalTensor<T>& dst, const LocalTensor<U>& src, aivsim::vec::Mask mask, int32_t repeatTime,
                  int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride,
                  ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const ReduceRepeat_call<U> call(loc);
  reduce(opcode_for<reduceType>(Opcode::vcadd, Opcode::vcmax, Opcode::vcmin), dst, src,
         repeated(mask, repeatTime, isSetMask), {dstRepStride, srcBlkStride, srcRepStride}, order);
}

AIVSIM_PARTIAL_REDUCE_API(BlockReduceSum, vcgadd)
AIVSIM_PARTIAL_REDUCE_API(BlockReduceMax, vcgmax)
AIVSIM_PARTIAL_REDUCE_API(BlockReduceMin, vcgmin)
AIVSIM_PARTIAL_REDUCE_API(PairReduceSum, vcpadd)
AIVSIM_EXTREME_APIS(Max, vcmax)
AIVSIM_EXTREME_APIS(Min, vcmin)
AIVSIM_RESULT_REGISTER_APIS(GetReduceRepeatSumSpr, GetReduceRepeatMaxMinSpr)
AIVSIM_RESULT_REGISTER_APIS(GetAccVal, GetReduceMaxMinCount)

template <typename T, bool isSetMask = true>
void WholeReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, aivsim::vec::Mask mask, int32_t repeatTime,
                    int32_t dstRepStride, int32_t srcBlkStride, int32_t srcRepStride, AIVSIM_CALLER) {
  const aivsim::vec::WholeReduceSum_call<T> call(loc);
  reduce(aivsim::vec::Opcode::vcadd, dst, src, repeated(mask, repeatTime, isSetMask),
         {dstRepStride, srcBlkStride, srcRepStride});
}

template <typename T, bool isSetMask = true>
void RepeatReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime, int32_t mask,
                     int32_t /*dstBlkStride*/, int32_t srcBlkStride, int32_t dstRepStride, int32_t srcRepStride,
                     AIVSIM_CALLER) {
  const aivsim::vec::RepeatReduceSum_call<T> call(loc);
  reduce(aivsim::vec::Opcode::vcadd, dst, src, aivsim::vec::repeated(mask, repeatTime, isSetMask),
         {dstRepStride, srcBlkStride, srcRepStride});
}

template <typename T, bool isSetMask = true>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               int32_t count, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const ReduceSum_call<T> call(loc);
  reduce_all(Opcode::vcadd, dst.Ref(), operand(src), sharedTmpBuffer.Ref(), counted(count, isSetMask), false);
}

template <typename T>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& sharedTmpBuffer,
               aivsim::vec::Mask mask, int32_t repeatTime, int32_t srcRepStride, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const ReduceSum_call<T> call(loc);
  reduce_all(Opcode::vcadd, dst.Ref(), operand(src, 1, static_cast<uint32_t>(srcRepStride)), sharedTmpBuffer.Ref(),
             repeated(mask, repeatTime), false);
}

}  // namespace AscendC

#undef AIVSIM_RESULT_REGISTER_APIS
#undef AIVSIM_EXTREME_APIS
#undef AIVSIM_PARTIAL_REDUCE_API
