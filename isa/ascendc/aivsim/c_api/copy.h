// The C API's copies, and the registers that steer them.
#pragma once

#include "aivsim/c_api/forms.h"

#define AIVSIM_C_COPY(name, intrinsic)                                                                             \
  AIVSIM_C_PLAIN(inline, name,                                                                                     \
                 (void* dst, const void* src, uint16_t bursts, uint16_t blocks, uint16_t srcGap, uint16_t dstGap), \
                 intrinsic(dst, src, 0, bursts, blocks, srcGap, dstGap))                                           \
  AIVSIM_C_WITH_SYNC(inline, name, (void* dst, const void* src, uint32_t bytes),                                   \
                     intrinsic(dst, src, 0, 1, aivsim::frame::blocks_of_count(bytes, aivsim::isa::DType::u8), 0, 0))
AIVSIM_C_COPY(asc_copy_gm2ub, copy_gm_to_ubuf)
AIVSIM_C_COPY(asc_copy_ub2gm, copy_ubuf_to_gm)
AIVSIM_C_COPY(asc_copy_ub2ub, copy_ubuf_to_ubuf)
#undef AIVSIM_C_COPY

#define AIVSIM_C_PADDED_COPY(name, intrinsic)                                                                        \
  AIVSIM_C_PLAIN(AIVSIM_ANY_TYPE, name,                                                                              \
                 (T * dst, const T* src, uint16_t bursts, uint32_t bytes, uint8_t left, uint8_t right,               \
                  uint32_t srcGap, uint32_t dstGap),                                                                 \
                 (sizeof(T) == 1   ? intrinsic##_b8                                                                  \
                  : sizeof(T) == 2 ? intrinsic##_b16                                                                 \
                                   : intrinsic##_b32)(dst, src, 0, bursts, bytes, left, right, srcGap, dstGap, loc)) \
  AIVSIM_C_WITH_SYNC(AIVSIM_ANY_TYPE, name, (T * dst, const T* src, uint32_t bytes),                                 \
                     name(dst, src, 1, bytes, 0, 0, 0, 0))
AIVSIM_C_PADDED_COPY(asc_copy_gm2ub_align, copy_gm_to_ubuf_align)
AIVSIM_C_PADDED_COPY(asc_copy_ub2gm_align, copy_ubuf_to_gm_align)
#undef AIVSIM_C_PADDED_COPY

AIVSIM_C_PLAIN(AIVSIM_ANY_TYPE, asc_set_copy_pad_val, (T value), set_mov_pad_val(aivsim::isa::bits_of_scalar(value)))

#define AIVSIM_C_ATOMIC(name, combine, T) \
  inline void name(AIVSIM_CALLER) { aivsim::frame::set_atomic<T>(#name, aivsim::frame::Combine::combine, loc); }
#define AIVSIM_C_ATOMICS(suffix, T)                    \
  AIVSIM_C_ATOMIC(asc_set_atomic_add_##suffix, add, T) \
  AIVSIM_C_ATOMIC(asc_set_atomic_max_##suffix, max, T) \
  AIVSIM_C_ATOMIC(asc_set_atomic_min_##suffix, min, T)
AIVSIM_C_ATOMICS(int8, int8_t)
AIVSIM_C_ATOMICS(int16, int16_t)
AIVSIM_C_ATOMICS(int, int32_t)
AIVSIM_C_ATOMICS(float16, half)
AIVSIM_C_ATOMICS(bfloat, bfloat16_t)
AIVSIM_C_ATOMICS(float, float)
#undef AIVSIM_C_ATOMICS
#undef AIVSIM_C_ATOMIC

inline void asc_set_atomic_none(AIVSIM_CALLER) { set_atomic_none(loc); }

union asc_store_atomic_config {
  uint64_t config = 0;
  __extension__ struct { uint64_t atomic_type : 3, atomic_op : 2; };
};
inline void asc_set_store_atomic_config_v1(uint16_t type, uint16_t op) {
  set_st_atomic_cfg((type & 7) | (op & 3) << 3);
}
inline void asc_get_store_atomic_config(asc_store_atomic_config& config) { config.config = get_st_atomic_cfg(); }
