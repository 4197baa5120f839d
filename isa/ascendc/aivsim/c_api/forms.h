// The forms in which the C API wraps an intrinsic. Lists of parameters and arguments come in parentheses.
#pragma once

#include "aivsim/scalar_intrinsics.h"
#include "aivsim/vector_intrinsics.h"

namespace aivsim::frame {

/// The repeat stride of a dense operand of T, beside one of Other.
template <typename T, typename Other>
constexpr uint8_t dense_stride() {
  constexpr auto own = bytes_in<T>(8), other = bytes_in<Other>(8);
  return own < other ? 8 * own / other : 8;
}

}  // namespace aivsim::frame

#define AIVSIM_LIST(...) __VA_ARGS__
#define AIVSIM_ANY_TYPE template <typename T>

#define AIVSIM_C_CALL(name)                                                 \
  const aivsim::isa::ApiCall call(#name, loc, aivsim::isa::CallKind::free); \
  aivsim::frame::end_compiler_syncs()

#define AIVSIM_C_PLAIN(head, name, parameters, ...)       \
  head void name(AIVSIM_LIST parameters, AIVSIM_CALLER) { \
    AIVSIM_C_CALL(name);                                  \
    __VA_ARGS__;                                          \
  }

/// Also makes `name_sync`, which then waits for all pipes.
#define AIVSIM_C_WITH_SYNC(head, name, parameters, ...) \
  AIVSIM_C_PLAIN(head, name, parameters, __VA_ARGS__)   \
  AIVSIM_C_PLAIN(head, name##_sync, parameters, __VA_ARGS__; aivsim::frame::drain_after_c_call())

/// The form with a count leaves it in the mask register.
#define AIVSIM_C_COUNTED(head, name, parameters, ...)                                        \
  AIVSIM_C_WITH_SYNC(head, name, (AIVSIM_LIST parameters, uint32_t count), set_mask_count(); \
                     set_vector_mask(0, count); __VA_ARGS__; set_mask_norm())

/// With repeats and strides, and with a count. `strides` and `dense` are the intrinsic's arguments after the repeats.
#define AIVSIM_C_FORMS(head, name, intrinsic, parameters, arguments, stride_parameters, strides, dense) \
  AIVSIM_C_PLAIN(head, name, (AIVSIM_LIST parameters, uint8_t repeat, AIVSIM_LIST stride_parameters),   \
                 intrinsic(AIVSIM_LIST arguments, repeat, AIVSIM_LIST strides))                         \
  AIVSIM_C_COUNTED(head, name, parameters, intrinsic(AIVSIM_LIST arguments, 1, AIVSIM_LIST dense))

#define AIVSIM_C_STRIDES uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep
#define AIVSIM_C_STRIDES_OF_TWO \
  uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk, uint8_t dstRep, uint8_t src0Rep, uint8_t src1Rep
#define AIVSIM_C_PASS_STRIDES_OF_TWO dstBlk, src0Blk, src1Blk, dstRep, src0Rep, src1Rep
