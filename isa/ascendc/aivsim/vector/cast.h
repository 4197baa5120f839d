// The APIs that change the element type.
#pragma once

#include "aivsim/vector/arithmetic.h"

namespace aivsim::vec {

/// The types that one instruction converts `from` to.
constexpr uint32_t cast_targets(DType from) {
  switch (from) {
    case DType::f32:
      return floats | type_set(DType::bf16, DType::s16, DType::s32, DType::s64);
    case DType::f16:
      return bytes | type_set(DType::f32, DType::s4, DType::s16, DType::s32);
    case DType::bf16:
    case DType::s64:
      return type_set(DType::f32, DType::s32);
    case DType::s4:
    case DType::s8:
    case DType::u8:
      return type_set(DType::f16);
    case DType::s16:
      // To bytes it compiles for the device too, and does nothing: a finding, if the kernel gets there.
      return floats | bytes;
    case DType::s32:
      return floats | type_set(DType::s16, DType::s64);
    default:
      return 0;
  }
}

template <typename To, typename From>
struct Cast_call : ApiCall {
  static constexpr uint32_t missing = missing_from<To>(cast_targets(type_of<From>));
  template <DType from>
  static constexpr uint32_t missing_if = type_of<From> == from ? missing : 0;
  static constexpr uint32_t bad_source = cast_targets(type_of<From>) == 0 ? type_set(type_of<From>) : 0;

  AIVSIM_REFUSE_TYPE(bad_source, "Cast from", "");
  AIVSIM_REFUSE_TYPE(missing_if<DType::f32>, "Cast from float to", "; go through half or int32_t");
  AIVSIM_REFUSE_TYPE(missing_if<DType::f16>, "Cast from half to", "; go through float");
  AIVSIM_REFUSE_TYPE(missing_if<DType::bf16>, "Cast from bfloat16_t to", "; go through float");
  AIVSIM_REFUSE_TYPE(missing_if<DType::s4>, "Cast from int4b_t to", "; go through half");
  AIVSIM_REFUSE_TYPE(missing_if<DType::s8>, "Cast from int8_t to", "; go through half");
  AIVSIM_REFUSE_TYPE(missing_if<DType::u8>, "Cast from uint8_t to", "; go through half");
  AIVSIM_REFUSE_TYPE(missing_if<DType::s16>, "Cast from int16_t to", "; go through half or float");
  AIVSIM_REFUSE_TYPE(missing_if<DType::s32>, "Cast from int32_t to", "; go through half or float");
  AIVSIM_REFUSE_TYPE(missing_if<DType::s64>, "Cast from int64_t to", "; go through int32_t or float");

  __attribute__((always_inline)) explicit Cast_call(Loc loc) : ApiCall("Cast", loc) {}
};

template <typename To, typename From>
inline constexpr bool narrows_with_relu = (type_of<To> == DType::f16 && type_of<From> == DType::f32) ||
                                          (type_of<To> == DType::s8 &&
                                           (type_of<From> == DType::f16 || type_of<From> == DType::s16));

template <typename To, typename From>
inline constexpr bool narrows_product = missing_from<To>(bytes) == 0 && type_of<From> == DType::f16;

template <typename To, typename From>
inline constexpr bool dequantizes_to_half = (type_of<To> == DType::f16) && (type_of<From> == DType::s32);

template <typename To, typename From>
void cast_dequant(const LocalTensor<To>& dst, const LocalTensor<From>& src, bool per_lane, bool upper_half,
                  const Extent& extent, const AscendC::UnaryRepeatParams& strides = {}) {
  static_assert(dequantizes_to_half<To, From> || (missing_from<To>(bytes) == 0 && type_of<From> == DType::s16),
                "aivsim: on A2, CastDequant goes from int16_t to int8_t or uint8_t, or from int32_t to half");
  cast_dequant(operand(dst, strides.dstBlkStride, strides.dstRepStride),
               operand(src, strides.srcBlkStride, strides.srcRepStride), per_lane, upper_half, extent);
}

template <typename To, typename From>
void add_deq_relu(const LocalTensor<To>& dst, const LocalTensor<From>& src0, const LocalTensor<From>& src1,
                  const Extent& extent, const AscendC::BinaryRepeatParams& strides = {}) {
  static_assert(dequantizes_to_half<To, From>, "aivsim: on A2, AddDeqRelu goes from int32_t to half");
  add_deq_relu(operand(dst, strides.dstBlkStride, strides.dstRepStride),
               operand(src0, strides.src0BlkStride, strides.src0RepStride),
               operand(src1, strides.src1BlkStride, strides.src1RepStride), extent);
}

}  // namespace aivsim::vec

#define AIVSIM_NARROWING_API(Api, code, allowed, pairs)                                                               \
  template <typename T, typename U>                                                                                   \
  void Api(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, uint32_t count,         \
           AIVSIM_CALLER) {                                                                                           \
    static_assert(aivsim::vec::allowed<T, U>, "aivsim: on A2, " #Api " goes from " pairs);                            \
    const aivsim::isa::ApiCall call(#Api, loc);                                                                       \
    binary(aivsim::vec::Opcode::code, dst, src0, src1, aivsim::vec::counted(count));                                  \
  }                                                                                                                   \
  template <typename T, typename U, bool isSetMask = true>                                                            \
  void Api(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, aivsim::vec::Mask mask, \
           int64_t repeatTime, const BinaryRepeatParams& repeatParams, AIVSIM_CALLER) {                               \
    static_assert(aivsim::vec::allowed<T, U>, "aivsim: on A2, " #Api " goes from " pairs);                            \
    const aivsim::isa::ApiCall call(#Api, loc);                                                                       \
    binary(aivsim::vec::Opcode::code, dst, src0, src1, repeated(mask, repeatTime, isSetMask), repeatParams);          \
  }

#define AIVSIM_DEQUANT_API(Api)                                                                              \
  template <typename T, typename U, bool isVecDeq = true, bool halfBlock = true>                             \
  void Api(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count, AIVSIM_CALLER) {            \
    const aivsim::isa::ApiCall call(#Api, loc);                                                              \
    cast_dequant(dst, src, isVecDeq, halfBlock, aivsim::vec::counted(count));                                \
  }                                                                                                          \
  template <typename T, typename U, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true>      \
  void Api(const LocalTensor<T>& dst, const LocalTensor<U>& src, aivsim::vec::Mask mask, int64_t repeatTime, \
           const UnaryRepeatParams& repeatParams, AIVSIM_CALLER) {                                           \
    const aivsim::isa::ApiCall call(#Api, loc);                                                              \
    cast_dequant(dst, src, isVecDeq, halfBlock, repeated(mask, repeatTime, isSetMask), repeatParams);        \
  }

namespace AscendC {

template <typename T, typename U>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode, uint32_t count, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const Cast_call<T, U> call(loc);
  cast(operand(dst), operand(src), roundMode, counted(count));
}

template <typename T, typename U, bool isSetMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode, aivsim::vec::Mask mask,
          int64_t repeatTime, const UnaryRepeatParams& repeatParams, AIVSIM_CALLER) {
  using namespace aivsim::vec;
  const Cast_call<T, U> call(loc);
  cast(operand(dst, repeatParams.dstBlkStride, repeatParams.dstRepStride),
       operand(src, repeatParams.srcBlkStride, repeatParams.srcRepStride), roundMode,
       repeated(mask, repeatTime, isSetMask));
}

AIVSIM_NARROWING_API(AddReluCast, vaddreluconv, narrows_with_relu, "float to half, or from half or int16_t to int8_t")
AIVSIM_NARROWING_API(SubReluCast, vsubreluconv, narrows_with_relu, "float to half, or from half or int16_t to int8_t")
AIVSIM_NARROWING_API(MulCast, vmulconv, narrows_product, "half to int8_t or uint8_t")
AIVSIM_DEQUANT_API(CastDequant)
AIVSIM_DEQUANT_API(CastDeq)

template <typename T, typename U>
void AddDeqRelu(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, int32_t count,
                AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("AddDeqRelu", loc);
  add_deq_relu(dst, src0, src1, aivsim::vec::counted(count));
}

template <typename T, typename U, bool isSetMask = true>
void AddDeqRelu(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1,
                aivsim::vec::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("AddDeqRelu", loc);
  add_deq_relu(dst, src0, src1, repeated(mask, repeatTime, isSetMask), repeatParams);
}

template <bool isSetMask>
void AddDeqRelu(const LocalTensor<half>& dst, const LocalTensor<int32_t>& src0, const LocalTensor<int32_t>& src1,
                aivsim::vec::Mask mask, int64_t repeatTime, const BinaryRepeatParams& repeatParams, AIVSIM_CALLER) {
  AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeatTime, repeatParams, loc);
}

inline void SetDeqScale(half scale, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("SetDeqScale", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_deq_scale(aivsim::vec::bits_of_scalar(scale));
}

inline void SetDeqScale(float scale, int16_t offset, bool signMode, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("SetDeqScale", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_deq_scale(scale, offset, signMode);
}

template <typename T>
void SetDeqScale(const LocalTensor<T>& vdeq, const VdeqInfo& vdeqInfo, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("SetDeqScale", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_deq_scale(vdeq.Ref(), vdeqInfo);
}

}  // namespace AscendC

#undef AIVSIM_DEQUANT_API
#undef AIVSIM_NARROWING_API
