// Comparisons, which give one bit for each lane, and Select, which takes them.
#pragma once

#include "aivsim/vector/operands.h"

AIVSIM_TYPED_CALL_NAMING(Compare, floats_and_int32, "half, float and, for EQ, int32_t")
AIVSIM_TYPED_CALL_NAMING(Compares, floats_and_int32, "half, float and, for EQ, int32_t")
AIVSIM_TYPED_CALL_NAMING(CompareScalar, floats_and_int32, "half, float and, for EQ, int32_t")
AIVSIM_TYPED_CALL(Select, floats)

namespace aivsim::vec {

template <typename T>
void compare(UbRef dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, AscendC::CMPMODE mode,
             const Extent& extent, const AscendC::BinaryRepeatParams& strides = {}) {
  compare(dst, operand(src0, strides.src0BlkStride, strides.src0RepStride),
          operand(src1, strides.src1BlkStride, strides.src1RepStride), 0, mode, extent);
}

/// `src1` is a tensor or a scalar.
template <typename T, typename Second>
void select(const LocalTensor<T>& dst, UbRef bits, const LocalTensor<T>& src0, const Second& src1,
            AscendC::SELMODE mode, const Extent& extent, const AscendC::BinaryRepeatParams& strides = {}) {
  const Operand to = operand(dst, strides.dstBlkStride, strides.dstRepStride);
  const Operand first = operand(src0, strides.src0BlkStride, strides.src0RepStride);
  if constexpr (std::is_same_v<Second, LocalTensor<T>>) {
    select(to, bits, first, operand(src1, strides.src1BlkStride, strides.src1RepStride), 0, mode, extent);
  } else {
    select(to, bits, first, Operand{}, bits_of_scalar(src1), mode, extent);
  }
}

}  // namespace aivsim::vec

#define AIVSIM_SCALAR_COMPARE_API(Api)                                                                         \
  template <typename T, typename U>                                                                            \
  void Api(const LocalTensor<U>& dst, const LocalTensor<T>& src0, PrimT<T> src1Scalar, CMPMODE cmpMode,        \
           uint32_t count, AIVSIM_CALLER) {                                                                    \
    using namespace aivsim::vec;                                                                               \
    const Api##_call<T> call(loc);                                                                             \
    compare(dst.Ref(), operand(src0), Operand{}, bits_of_scalar(src1Scalar), cmpMode, counted(count));         \
  }                                                                                                            \
  template <typename T, typename U, bool isSetMask = true>                                                     \
  void Api(const LocalTensor<U>& dst, const LocalTensor<T>& src0, PrimT<T> src1Scalar, CMPMODE cmpMode,        \
           aivsim::vec::Mask mask, int64_t repeatTime, const UnaryRepeatParams& repeatParams, AIVSIM_CALLER) { \
    using namespace aivsim::vec;                                                                               \
    const Api##_call<T> call(loc);                                                                             \
    compare(dst.Ref(), operand(src0, repeatParams.srcBlkStride, repeatParams.srcRepStride), Operand{},         \
            bits_of_scalar(src1Scalar), cmpMode, repeated(mask, repeatTime, isSetMask));                       \
  }

#define AIVSIM_SELECT_API(Second)                                                                                      \
  template <typename T, typename U>                                                                                    \
  void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0, Second src1,       \
              SELMODE selMode, uint32_t count, AIVSIM_CALLER) {                                                        \
    const aivsim::vec::Select_call<T> call(loc);                                                                       \
    aivsim::vec::select(dst, selMask.Ref(), src0, src1, selMode, aivsim::vec::counted(count));                         \
  }                                                                                                                    \
  template <typename T, typename U, bool isSetMask = true>                                                             \
  void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0, Second src1,       \
              SELMODE selMode, aivsim::vec::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams,     \
              AIVSIM_CALLER) {                                                                                         \
    const aivsim::vec::Select_call<T> call(loc);                                                                       \
    aivsim::vec::select(dst, selMask.Ref(), src0, src1, selMode, repeated(mask, repeatTime, isSetMask), repeatParams); \
  }

namespace AscendC {

template <typename T, typename U>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode,
             uint32_t count, AIVSIM_CALLER) {
  const aivsim::vec::Compare_call<T> call(loc);
  compare(dst.Ref(), src0, src1, cmpMode, aivsim::vec::counted(count));
}

template <typename T, typename U, bool isSetMask = true>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode,
             aivsim::vec::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams, AIVSIM_CALLER) {
  const aivsim::vec::Compare_call<T> call(loc);
  compare(dst.Ref(), src0, src1, cmpMode, repeated(mask, repeatTime, isSetMask), repeatParams);
}

/// One repeat, into the compare mask register.
template <typename T, bool isSetMask = true>
void Compare(const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE cmpMode, aivsim::vec::Mask mask,
             const BinaryRepeatParams& repeatParams, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  static_assert(missing_from<T>(floats) == 0, "aivsim: on A2, Compare without a destination takes half and float");
  const ApiCall call("Compare", loc);
  compare_into_register(operand(src0, repeatParams.src0BlkStride, repeatParams.src0RepStride),
                        operand(src1, repeatParams.src1BlkStride, repeatParams.src1RepStride), cmpMode,
                        repeated(mask, 1, isSetMask));
}

AIVSIM_SCALAR_COMPARE_API(Compares)
AIVSIM_SCALAR_COMPARE_API(CompareScalar)

template <typename T>
void GetCmpMask(const LocalTensor<T>& dst, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("GetCmpMask", loc);
  aivsim::vec::store_compare_mask(dst.Ref());
}

template <typename T>
void SetCmpMask(const LocalTensor<T>& src, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("SetCmpMask", loc);
  aivsim::vec::load_compare_mask(src.Ref());
}

AIVSIM_SELECT_API(const LocalTensor<T>&)
AIVSIM_SELECT_API(PrimT<T>)

template <typename T, SELMODE selMode>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int64_t repeatTime,
            const BinaryRepeatParams& repeatParams, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const Select_call<T> call(loc);
  select_by_register(operand(dst, repeatParams.dstBlkStride, repeatParams.dstRepStride), UbRef{},
                     operand(src0, repeatParams.src0BlkStride, repeatParams.src0RepStride),
                     operand(src1, repeatParams.src1BlkStride, repeatParams.src1RepStride), selMode, repeatTime);
}

template <typename T, typename U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask, const LocalTensor<T>& src0, int64_t repeatTime,
            const BinaryRepeatParams& repeatParams, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const Select_call<T> call(loc);
  select_by_register(operand(dst, repeatParams.dstBlkStride, repeatParams.dstRepStride), selMask.Ref(),
                     operand(src0, repeatParams.src0BlkStride, repeatParams.src0RepStride), Operand{},
                     SELMODE::VSEL_TENSOR_SCALAR_MODE, repeatTime);
}

}  // namespace AscendC

#undef AIVSIM_SELECT_API
#undef AIVSIM_SCALAR_COMPARE_API
