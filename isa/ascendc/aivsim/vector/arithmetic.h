// The APIs that work lane by lane on one type. Each has a form with a count and one with a mask and repeats.
#pragma once

#include "aivsim/vector/operands.h"

namespace aivsim::vec {

template <typename T, typename U>
void binary(Opcode code, const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
            const Extent& extent, const AscendC::BinaryRepeatParams& strides = {}) {
  binary(code, operand(dst, strides.dstBlkStride, strides.dstRepStride),
         operand(src0, strides.src0BlkStride, strides.src0RepStride),
         operand(src1, strides.src1BlkStride, strides.src1RepStride), extent);
}

template <typename T, typename U>
void unary(Opcode code, const LocalTensor<T>& dst, const LocalTensor<U>& src, const Extent& extent,
           const AscendC::UnaryRepeatParams& strides = {}, AscendC::PrimT<U> scalar = {}, bool round = false) {
  unary(code, operand(dst, strides.dstBlkStride, strides.dstRepStride),
        operand(src, strides.srcBlkStride, strides.srcRepStride), extent, bits_of_scalar(scalar), round);
}

template <typename T, typename U>
inline constexpr bool accumulates_into = type_of<T> == type_of<U> ||
                                         (type_of<T> == DType::f32 && type_of<U> == DType::f16);

}  // namespace aivsim::vec

#define AIVSIM_UNARY_API(Api, code)                                                                          \
  namespace AscendC {                                                                                        \
  AIVSIM_ADDRESSABLE(Api)                                                                                    \
  template <typename T>                                                                                      \
  void Api(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count, AIVSIM_CALLER) {             \
    const aivsim::vec::Api##_call<T> call(loc);                                                              \
    unary(aivsim::vec::Opcode::code, dst, src, aivsim::vec::counted(count));                                 \
  }                                                                                                          \
  template <typename T, bool isSetMask = true>                                                               \
  void Api(const LocalTensor<T>& dst, const LocalTensor<T>& src, aivsim::vec::Mask mask, int64_t repeatTime, \
           const UnaryRepeatParams& repeatParams, AIVSIM_CALLER) {                                           \
    const aivsim::vec::Api##_call<T> call(loc);                                                              \
    unary(aivsim::vec::Opcode::code, dst, src, repeated(mask, repeatTime, isSetMask), repeatParams);         \
  }                                                                                                          \
  }

#define AIVSIM_BINARY_API(Api, code)                                                                                  \
  namespace AscendC {                                                                                                 \
  AIVSIM_ADDRESSABLE(Api)                                                                                             \
  template <typename T>                                                                                               \
  void Api(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, int32_t count,          \
           AIVSIM_CALLER) {                                                                                           \
    const aivsim::vec::Api##_call<T> call(loc);                                                                       \
    binary(aivsim::vec::Opcode::code, dst, src0, src1, aivsim::vec::counted(count));                                  \
  }                                                                                                                   \
  template <typename T, bool isSetMask = true>                                                                        \
  void Api(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, aivsim::vec::Mask mask, \
           int64_t repeatTime, const BinaryRepeatParams& repeatParams, AIVSIM_CALLER) {                               \
    const aivsim::vec::Api##_call<T> call(loc);                                                                       \
    binary(aivsim::vec::Opcode::code, dst, src0, src1, repeated(mask, repeatTime, isSetMask), repeatParams);          \
  }                                                                                                                   \
  }

// Kernels may name the scalar's type as a second template argument, so these forms exist twice.
#define AIVSIM_SCALAR_FORMS(Api, code, ...)                                                                            \
  template <__VA_ARGS__, bool isSetMask = true>                                                                        \
  void Api(const LocalTensor<T>& dst, const LocalTensor<T>& src, PrimT<T> scalarValue, int32_t count, AIVSIM_CALLER) { \
    const aivsim::vec::Api##_call<T> call(loc);                                                                        \
    unary(aivsim::vec::Opcode::code, dst, src, aivsim::vec::counted(count, isSetMask), {}, scalarValue);               \
  }                                                                                                                    \
  template <__VA_ARGS__, bool isSetMask = true>                                                                        \
  void Api(const LocalTensor<T>& dst, const LocalTensor<T>& src, PrimT<T> scalarValue, aivsim::vec::Mask mask,         \
           int64_t repeatTime, const UnaryRepeatParams& repeatParams, AIVSIM_CALLER) {                                 \
    const aivsim::vec::Api##_call<T> call(loc);                                                                        \
    unary(aivsim::vec::Opcode::code, dst, src, repeated(mask, repeatTime, isSetMask), repeatParams, scalarValue);      \
  }
#define AIVSIM_SCALAR_API(Api, code)                     \
  namespace AscendC {                                    \
  AIVSIM_ADDRESSABLE(Api)                                \
  AIVSIM_SCALAR_FORMS(Api, code, typename T)             \
  AIVSIM_SCALAR_FORMS(Api, code, typename T, typename U) \
  }

#define AIVSIM_API(form, Api, code, types) AIVSIM_TYPED_CALL(Api, types) AIVSIM_##form##_API(Api, code)

#define AIVSIM_SIGNATURE(form, code, types, Api, c_name) AIVSIM_TYPED_CALL(Api, types) AIVSIM_##form##_API(Api, code)
#include "aivsim/vector/signature_table.h"
// These take more types than their intrinsics, have another name too, or have a further form.
AIVSIM_API(BINARY, And, vand, bytes_and_words)
AIVSIM_API(BINARY, Or, vor, bytes_and_words)
AIVSIM_API(BINARY, FusedMulAddRelu, vmaddrelu, floats)
AIVSIM_API(SCALAR, ShiftRight, vshr, integers)

#undef AIVSIM_API
#undef AIVSIM_SCALAR_API
#undef AIVSIM_SCALAR_FORMS
#undef AIVSIM_BINARY_API
#undef AIVSIM_UNARY_API

AIVSIM_TYPED_CALL(Axpy, floats)
AIVSIM_TYPED_CALL(MulAddDst, floats)
AIVSIM_TYPED_CALL(Duplicate, words)

namespace AscendC {

template <typename T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, PrimT<T> scalarValue, aivsim::vec::Mask mask,
                int64_t repeatTime, const UnaryRepeatParams& repeatParams, bool roundEn, AIVSIM_CALLER) {
  const aivsim::vec::ShiftRight_call<T> call(loc);
  unary(aivsim::vec::Opcode::vshr, dst, src, repeated(mask, repeatTime, isSetMask), repeatParams, scalarValue, roundEn);
}

template <typename T, typename U, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, PrimT<T> scalarValue, aivsim::vec::Mask mask,
                int64_t repeatTime, const UnaryRepeatParams& repeatParams, bool roundEn, AIVSIM_CALLER) {
  ShiftRight<T, isSetMask>(dst, src, scalarValue, mask, repeatTime, repeatParams, roundEn, loc);
}

template <typename T, typename U>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, PrimT<U> scalarValue, int32_t count, AIVSIM_CALLER) {
  static_assert(aivsim::vec::accumulates_into<T, U>, "aivsim: on A2, Axpy mixes types only from half into float");
  const aivsim::vec::Axpy_call<T> call(loc);
  unary(aivsim::vec::Opcode::vaxpy, dst, src, aivsim::vec::counted(count), {}, scalarValue);
}

template <typename T, typename U, bool isSetMask = true>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, PrimT<U> scalarValue, aivsim::vec::Mask mask,
          int64_t repeatTime, const UnaryRepeatParams& repeatParams, AIVSIM_CALLER) {
  static_assert(aivsim::vec::accumulates_into<T, U>, "aivsim: on A2, Axpy mixes types only from half into float");
  const aivsim::vec::Axpy_call<T> call(loc);
  unary(aivsim::vec::Opcode::vaxpy, dst, src, repeated(mask, repeatTime, isSetMask), repeatParams, scalarValue);
}

template <typename T, typename U>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, int32_t count,
               AIVSIM_CALLER) {
  static_assert(aivsim::vec::accumulates_into<T, U>, "aivsim: on A2, MulAddDst mixes types only from half into float");
  const aivsim::vec::MulAddDst_call<T> call(loc);
  binary(aivsim::vec::Opcode::vmla, dst, src0, src1, aivsim::vec::counted(count));
}

template <typename T, typename U, bool isSetMask = true>
void MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
               aivsim::vec::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams, AIVSIM_CALLER) {
  static_assert(aivsim::vec::accumulates_into<T, U>, "aivsim: on A2, MulAddDst mixes types only from half into float");
  const aivsim::vec::MulAddDst_call<T> call(loc);
  binary(aivsim::vec::Opcode::vmla, dst, src0, src1, repeated(mask, repeatTime, isSetMask), repeatParams);
}

template <typename T>
void Duplicate(const LocalTensor<T>& dst, PrimT<T> scalarValue, int32_t count, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const Duplicate_call<T> call(loc);
  unary(Opcode::vector_dup, operand(dst), {}, counted(count), bits_of_scalar(scalarValue));
}

template <typename T, bool isSetMask = true>
void Duplicate(const LocalTensor<T>& dst, PrimT<T> scalarValue, aivsim::vec::Mask mask, int64_t repeatTime,
               uint16_t dstBlockStride, uint8_t dstRepeatStride, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const Duplicate_call<T> call(loc);
  unary(Opcode::vector_dup, operand(dst, dstBlockStride, dstRepeatStride), {}, repeated(mask, repeatTime, isSetMask),
        bits_of_scalar(scalarValue));
}

}  // namespace AscendC
