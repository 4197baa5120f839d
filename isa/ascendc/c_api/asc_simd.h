// The part of the pointer-based C API that moves data, orders pipes and works lane by lane.
#pragma once

#include "aivsim/launch.h"
#include "aivsim/vector_intrinsics.h"

#define AIVSIM_C_CALL(name)                                                 \
  const aivsim::isa::ApiCall call(#name, loc, aivsim::isa::CallKind::free); \
  aivsim::frame::end_compiler_syncs()

inline void asc_init(AIVSIM_CALLER) {
  AIVSIM_C_CALL(asc_init);
  AscendC::InitSocState();
}

inline int64_t asc_get_block_idx() { return get_block_idx(); }
inline int64_t asc_get_block_num() { return get_block_num(); }
constexpr int64_t asc_get_sub_block_id() { return get_subblockid(); }
constexpr int64_t asc_get_sub_block_num() { return get_subblockdim(); }
inline int64_t asc_get_system_cycle(AIVSIM_CALLER) { return get_sys_cnt(loc); }
inline uint64_t asc_get_phy_buf_addr(uint32_t offset, AIVSIM_CALLER) { return get_imm(offset, loc); }

inline void asc_sync(AIVSIM_CALLER) { aivsim::frame::drain_pipe("asc_sync", PIPE_ALL, loc); }
inline void asc_sync_pipe(pipe_t pipe, AIVSIM_CALLER) { aivsim::frame::drain_pipe("asc_sync_pipe", pipe, loc); }
inline void asc_sync_notify(pipe_t from, pipe_t to, int32_t id, AIVSIM_CALLER) {
  aivsim::frame::raise_flag("asc_sync_notify", {from, to}, id, loc);
}
inline void asc_sync_wait(pipe_t from, pipe_t to, int32_t id, AIVSIM_CALLER) {
  aivsim::frame::await_flag("asc_sync_wait", {from, to}, id, loc);
}

inline void asc_set_mask_count(AIVSIM_CALLER) { set_mask_count(loc); }
inline void asc_set_mask_norm(AIVSIM_CALLER) { set_mask_norm(loc); }
inline void asc_set_vector_mask(uint64_t high, uint64_t low, AIVSIM_CALLER) { set_vector_mask(high, low, loc); }

#define AIVSIM_C_COPY(name, intrinsic)                                                                             \
  inline void name(void* dst, const void* src, uint16_t bursts, uint16_t blocks, uint16_t srcGap, uint16_t dstGap, \
                   AIVSIM_CALLER) {                                                                                \
    AIVSIM_C_CALL(name);                                                                                           \
    intrinsic(dst, src, 0, bursts, blocks, srcGap, dstGap);                                                        \
  }                                                                                                                \
  inline void name(void* dst, const void* src, uint32_t bytes, AIVSIM_CALLER) {                                    \
    AIVSIM_C_CALL(name);                                                                                           \
    intrinsic(dst, src, 0, 1, aivsim::frame::blocks_of_count(bytes, aivsim::isa::DType::u8), 0, 0);                \
  }                                                                                                                \
  inline void name##_sync(void* dst, const void* src, uint32_t bytes, AIVSIM_CALLER) {                             \
    AIVSIM_C_CALL(name##_sync);                                                                                    \
    name(dst, src, bytes);                                                                                         \
    aivsim::frame::drain_after_c_call();                                                                           \
  }
AIVSIM_C_COPY(asc_copy_gm2ub, copy_gm_to_ubuf)
AIVSIM_C_COPY(asc_copy_ub2gm, copy_ubuf_to_gm)
AIVSIM_C_COPY(asc_copy_ub2ub, copy_ubuf_to_ubuf)

// Each operation takes repeats and strides, or a count, or a count and then waits for all pipes.
#define AIVSIM_LIST(...) __VA_ARGS__
#define AIVSIM_C_FORMS(name, intrinsic, parameters, arguments, stride_parameters, strides, dense)   \
  template <typename T>                                                                             \
  void name(AIVSIM_LIST parameters, uint8_t repeat, AIVSIM_LIST stride_parameters, AIVSIM_CALLER) { \
    AIVSIM_C_CALL(name);                                                                            \
    intrinsic(AIVSIM_LIST arguments, repeat, AIVSIM_LIST strides);                                  \
  }                                                                                                 \
  template <typename T>                                                                             \
  void name(AIVSIM_LIST parameters, uint32_t count, AIVSIM_CALLER) {                                \
    AIVSIM_C_CALL(name);                                                                            \
    set_mask_count();                                                                               \
    set_vector_mask(0, count);                                                                      \
    intrinsic(AIVSIM_LIST arguments, 1, AIVSIM_LIST dense);                                         \
    set_mask_norm();                                                                                \
  }                                                                                                 \
  template <typename T>                                                                             \
  void name##_sync(AIVSIM_LIST parameters, uint32_t count, AIVSIM_CALLER) {                         \
    AIVSIM_C_CALL(name##_sync);                                                                     \
    name(AIVSIM_LIST arguments, count);                                                             \
    aivsim::frame::drain_after_c_call();                                                            \
  }

#define AIVSIM_C_UNARY(name, intrinsic)                                                \
  AIVSIM_C_FORMS(name, intrinsic, (T * dst, const T* src), (dst, src),                 \
                 (uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep), \
                 (dstBlk, srcBlk, dstRep, srcRep), (1, 1, 8, 8))

#define AIVSIM_C_SCALAR(name, intrinsic)                                                               \
  AIVSIM_C_FORMS(name, intrinsic, (T * dst, const T* src, AscendC::PrimT<T> value), (dst, src, value), \
                 (uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep),                 \
                 (dstBlk, srcBlk, dstRep, srcRep), (1, 1, 8, 8))

#define AIVSIM_C_BINARY(name, intrinsic)                                                                               \
  AIVSIM_C_FORMS(name, intrinsic, (T * dst, const T* src0, const T* src1), (dst, src0, src1),                          \
                 (uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk, uint8_t dstRep, uint8_t src0Rep, uint8_t src1Rep), \
                 (dstBlk, src0Blk, src1Blk, dstRep, src0Rep, src1Rep), (1, 1, 1, 8, 8, 8))

#define AIVSIM_SIGNATURE(form, code, types, Api, c_name) AIVSIM_C_##form(c_name, code)
#include "aivsim/vector/signature_table.h"

AIVSIM_C_FORMS(asc_duplicate, vector_dup, (T * dst, AscendC::PrimT<T> value), (dst, value),
               (uint16_t dstBlk, uint16_t dstRep), (dstBlk, 1, dstRep, 0), (1, 1, 8, 0))

#undef AIVSIM_C_BINARY
#undef AIVSIM_C_SCALAR
#undef AIVSIM_C_UNARY
#undef AIVSIM_C_FORMS
#undef AIVSIM_LIST
#undef AIVSIM_C_COPY
#undef AIVSIM_C_CALL
