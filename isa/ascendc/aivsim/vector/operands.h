// From typed tensors to operands, refusing the element types that A2 lacks.
#pragma once

#include "aivsim/tensor.h"
#include "aivsim/vector/lowering.h"

namespace aivsim::vec {

using AscendC::LocalTensor;

template <typename T>
inline constexpr DType type_of = isa::dtype_of<AscendC::PrimT<T>>;

template <typename T>
Operand operand(const LocalTensor<T>& tensor, uint32_t block_stride = 1, uint32_t repeat_stride = 8) {
  return {tensor.Ref(), type_of<T>, block_stride, repeat_stride};
}

template <typename... Types>
constexpr uint32_t type_set(Types... types) {
  return ((1u << static_cast<uint32_t>(types)) | ... | 0u);
}

inline constexpr uint32_t floats = type_set(DType::f16, DType::f32);
inline constexpr uint32_t floats_and_int16 = floats | type_set(DType::s16);
inline constexpr uint32_t floats_and_int32 = floats | type_set(DType::s32);
inline constexpr uint32_t numbers = floats | type_set(DType::s16, DType::s32);
inline constexpr uint32_t bytes = type_set(DType::s8, DType::u8);
inline constexpr uint32_t shorts = type_set(DType::s16, DType::u16);
inline constexpr uint32_t integers = shorts | type_set(DType::s32, DType::u32);
inline constexpr uint32_t words = integers | floats | type_set(DType::bf16);
inline constexpr uint32_t bytes_and_words = bytes | words;

template <typename T>
constexpr uint32_t missing_from(uint32_t types) {
  return type_set(type_of<T>) & ~types;
}

}  // namespace aivsim::vec

#define AIVSIM_NAMES_OF_floats "half and float"
#define AIVSIM_NAMES_OF_floats_and_int16 "half, float and int16_t"
#define AIVSIM_NAMES_OF_floats_and_int32 "half, float and int32_t"
#define AIVSIM_NAMES_OF_numbers "half, float, int16_t and int32_t"
#define AIVSIM_NAMES_OF_shorts "int16_t and uint16_t"
#define AIVSIM_NAMES_OF_integers "16-bit and 32-bit integers"
#define AIVSIM_NAMES_OF_words "16-bit and 32-bit types"
#define AIVSIM_NAMES_OF_bytes_and_words "types of up to 32 bits"

// An assertion's text must be a literal, so naming the type takes one assertion for each. The numbers are DType's.
#define AIVSIM_REFUSE_TYPE(missing, before, after)                                  \
  static_assert(missing != 0x1, "aivsim: A2 has no " before " int4b_t" after);      \
  static_assert(missing != 0x2, "aivsim: A2 has no " before " int8_t" after);       \
  static_assert(missing != 0x4, "aivsim: A2 has no " before " uint8_t" after);      \
  static_assert(missing != 0x8, "aivsim: A2 has no " before " int16_t" after);      \
  static_assert(missing != 0x10, "aivsim: A2 has no " before " uint16_t" after);    \
  static_assert(missing != 0x20, "aivsim: A2 has no " before " int32_t" after);     \
  static_assert(missing != 0x40, "aivsim: A2 has no " before " uint32_t" after);    \
  static_assert(missing != 0x80, "aivsim: A2 has no " before " int64_t" after);     \
  static_assert(missing != 0x100, "aivsim: A2 has no " before " uint64_t" after);   \
  static_assert(missing != 0x200, "aivsim: A2 has no " before " half" after);       \
  static_assert(missing != 0x400, "aivsim: A2 has no " before " bfloat16_t" after); \
  static_assert(missing != 0x800, "aivsim: A2 has no " before " float" after);      \
  static_assert(missing != 0x1000, "aivsim: A2 has no " before " double" after);    \
  static_assert(missing != 0x2000, "aivsim: A2 has no " before " this type" after)

/// Defines `Api_call<T>`, an ApiCall that compiles only if T is among `types`.
#define AIVSIM_TYPED_CALL_NAMING(Api, types, names)                                     \
  namespace aivsim::vec {                                                               \
  template <typename T, uint32_t missing = missing_from<T>(types)>                      \
  struct Api##_call : ApiCall {                                                         \
    AIVSIM_REFUSE_TYPE(missing, #Api " for", "; it takes " names);                      \
    __attribute__((always_inline)) explicit Api##_call(Loc loc) : ApiCall(#Api, loc) {} \
  };                                                                                    \
  }
#define AIVSIM_TYPED_CALL(Api, types) AIVSIM_TYPED_CALL_NAMING(Api, types, AIVSIM_NAMES_OF_##types)

/// Opens an API that the device compiles for any T, so that it may stand in a branch that never runs.
#define AIVSIM_CALL_IF(Api, holds, taken)       \
  const ::aivsim::isa::ApiCall call(#Api, loc); \
  if (!(holds)) return ::aivsim::frame::reject_type(::aivsim::vec::type_of<T>, taken)
#define AIVSIM_CALL_ON_WORDS(Api) \
  AIVSIM_CALL_IF(Api, ::aivsim::vec::missing_from<T>(::aivsim::vec::words) == 0, AIVSIM_NAMES_OF_words)

/// The last parameter of every API.
#define AIVSIM_CALLER ::aivsim::isa::Loc loc = ::aivsim::isa::Loc::here()

/// Lets a kernel pass `Api<arguments>` as a pointer to a function without that parameter. Only the pointer's type can
/// give `Result`, so no call ever chooses this overload. Line 0 has reports take the line from the stack.
#define AIVSIM_ADDRESSABLE_AS(callee, ...)                                           \
  template <__VA_ARGS__ typename Result = ::aivsim::isa::Loc, typename... Arguments, \
            std::enable_if_t<!std::is_same_v<Result, ::aivsim::isa::Loc>, int> = 0>  \
  Result callee
#define AIVSIM_WITH_NO_LINE \
  arguments..., ::aivsim::isa::Loc { "", 0 }
/// For template arguments that are types, with values after the first or the second.
#define AIVSIM_ADDRESSABLE(Api)                                                                            \
  AIVSIM_ADDRESSABLE_AS(Api, typename... Types, )(Arguments... arguments) {                                \
    if constexpr (sizeof...(Types) == 0)                                                                   \
      return Api(AIVSIM_WITH_NO_LINE);                                                                     \
    else                                                                                                   \
      return Api<Types...>(AIVSIM_WITH_NO_LINE);                                                           \
  }                                                                                                        \
  AIVSIM_ADDRESSABLE_AS(Api, typename T, auto first, auto... rest, )(Arguments... arguments) {             \
    return Api<T, first, rest...>(AIVSIM_WITH_NO_LINE);                                                    \
  }                                                                                                        \
  AIVSIM_ADDRESSABLE_AS(Api, typename T, typename U, auto first, auto... rest, )(Arguments... arguments) { \
    return Api<T, U, first, rest...>(AIVSIM_WITH_NO_LINE);                                                 \
  }
/// For template arguments that begin with a value.
#define AIVSIM_ADDRESSABLE_BY_VALUE(Api)                                                                \
  AIVSIM_ADDRESSABLE_AS(Api, auto first, typename... Types, )(Arguments... arguments) {                 \
    return Api<first, Types...>(AIVSIM_WITH_NO_LINE);                                                   \
  }                                                                                                     \
  AIVSIM_ADDRESSABLE_AS(Api, auto first, auto second, )(Arguments... arguments) {                       \
    return Api<first, second>(AIVSIM_WITH_NO_LINE);                                                     \
  }                                                                                                     \
  AIVSIM_ADDRESSABLE_AS(Api, auto first, typename T, typename U, auto last, )(Arguments... arguments) { \
    return Api<first, T, U, last>(AIVSIM_WITH_NO_LINE);                                                 \
  }
