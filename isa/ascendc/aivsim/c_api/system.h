// The C API's syncs, registers, caches and bits.
#pragma once

#include "aivsim/c_api/forms.h"

inline void asc_init(AIVSIM_CALLER) {
  AIVSIM_C_CALL(asc_init);
  AscendC::InitSocState();
}

inline int64_t asc_get_block_idx() { return get_block_idx(); }
inline int64_t asc_get_block_num() { return get_block_num(); }
inline int64_t asc_get_sub_block_id() { return get_subblockid(); }
inline int64_t asc_get_sub_block_num() { return get_subblockdim(); }
inline int64_t asc_get_ctrl() { return get_ctrl(); }
inline int64_t asc_get_ffts_base_addr() { return get_ffts_base_addr(); }
inline int64_t asc_get_icache_preload_status() { return get_icache_prl_st(); }
inline int64_t asc_get_system_cycle(AIVSIM_CALLER) { return get_sys_cnt(loc); }
inline int64_t asc_get_program_counter(AIVSIM_CALLER) { return get_pc(loc); }
inline int64_t asc_get_acc_val(AIVSIM_CALLER) { return get_acc_val(loc); }
inline int64_t asc_get_rsvd_count(AIVSIM_CALLER) { return get_rsvd_cnt(loc); }
inline uint64_t asc_get_phy_buf_addr(uint32_t offset) { return get_imm(offset); }
inline void asc_get_arch_ver(uint32_t& version) { AscendC::GetArchVersion(version); }
inline void asc_set_ctrl(uint64_t bits, AIVSIM_CALLER) { set_ctrl(bits, loc); }
inline void asc_set_ffts_base_addr(uint64_t address) { set_ffts_base_addr(address); }

inline void asc_sync(AIVSIM_CALLER) { aivsim::frame::drain_pipe("asc_sync", PIPE_ALL, loc); }
inline void asc_sync_vec(AIVSIM_CALLER) { aivsim::frame::drain_pipe("asc_sync_vec", PIPE_ALL, loc); }
inline void asc_sync_pipe(pipe_t pipe, AIVSIM_CALLER) { aivsim::frame::drain_pipe("asc_sync_pipe", pipe, loc); }
inline void asc_sync_notify(pipe_t from, pipe_t to, int32_t id, AIVSIM_CALLER) {
  aivsim::frame::raise_flag("asc_sync_notify", {from, to}, id, loc);
}
inline void asc_sync_wait(pipe_t from, pipe_t to, int32_t id, AIVSIM_CALLER) {
  aivsim::frame::await_flag("asc_sync_wait", {from, to}, id, loc);
}
inline void asc_sync_data_barrier(mem_dsb_t memory, AIVSIM_CALLER) { dsb(memory, loc); }

// Vector, the other copy pipe and the pipe itself wait for its copies.
#define AIVSIM_C_COPY_SYNC(name, pipe, other) \
  inline void name(int id, AIVSIM_CALLER) {   \
    AIVSIM_C_CALL(name);                      \
    set_flag(pipe, other, id);                \
    set_flag(pipe, PIPE_V, id);               \
    wait_flag(pipe, other, id);               \
    wait_flag(pipe, PIPE_V, id);              \
    pipe_barrier(pipe);                       \
  }
AIVSIM_C_COPY_SYNC(asc_sync_mte2, PIPE_MTE2, PIPE_MTE3)
AIVSIM_C_COPY_SYNC(asc_sync_mte3, PIPE_MTE3, PIPE_MTE2)
#undef AIVSIM_C_COPY_SYNC

#define AIVSIM_C_CROSS_CORE(group, mode)                                                     \
  inline void asc_sync_##group##_arrive(pipe_t pipe, uint16_t id, AIVSIM_CALLER) {           \
    aivsim::frame::raise_cross_core_flag("asc_sync_" #group "_arrive", mode, pipe, id, loc); \
  }                                                                                          \
  inline void asc_sync_##group##_wait(pipe_t /*pipe*/, uint16_t id, AIVSIM_CALLER) {         \
    aivsim::frame::await_cross_core_flag("asc_sync_" #group "_wait", id, loc);               \
  }
AIVSIM_C_CROSS_CORE(inter, 0)
AIVSIM_C_CROSS_CORE(subblock, 1)
AIVSIM_C_CROSS_CORE(block, 2)
#undef AIVSIM_C_CROSS_CORE

inline void asc_set_mask_count(AIVSIM_CALLER) { set_mask_count(loc); }
inline void asc_set_mask_norm(AIVSIM_CALLER) { set_mask_norm(loc); }
inline void asc_set_vector_mask(uint64_t high, uint64_t low, AIVSIM_CALLER) { set_vector_mask(high, low, loc); }
AIVSIM_C_PLAIN(inline, asc_set_cmp_mask, (const void* src), set_cmpmask(src))
AIVSIM_C_PLAIN(inline, asc_get_cmp_mask, (void* dst), get_cmpmask(dst))
AIVSIM_C_PLAIN(inline, asc_set_deq_scale, (half scale), set_deqscale(scale))
AIVSIM_C_PLAIN(inline, asc_set_deq_scale, (float scale, int16_t offset, bool isSigned),
               aivsim::vec::set_deq_scale(scale, offset, isSigned))
AIVSIM_C_PLAIN(inline, asc_set_deq_scale, (uint64_t * table, float scales[16], int16_t offsets[16], bool areSigned[16]),
               aivsim::vec::set_deq_scale(aivsim::frame::ub_at(table), AscendC::VdeqInfo(scales, offsets, areSigned)))

inline void asc_dcci_single(void* address, AIVSIM_CALLER) { dcci(address, SINGLE_CACHE_LINE, CACHELINE_ALL, loc); }
inline void asc_ub_dcci_single(void* /*address*/, AIVSIM_CALLER) {
  dcci(nullptr, SINGLE_CACHE_LINE, CACHELINE_UB, loc);
}
inline void asc_dcci_entire_all(AIVSIM_CALLER) { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ALL, loc); }
inline void asc_dcci_entire_out(AIVSIM_CALLER) { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_OUT, loc); }
inline void asc_dcci_entire_ub(AIVSIM_CALLER) { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_UB, loc); }
inline void asc_dcci_entire_atomic(AIVSIM_CALLER) { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ATOMIC, loc); }
inline void asc_datacache_preload(const uint64_t* address, int64_t offset, AIVSIM_CALLER) {
  dc_preload(address, offset, loc);
}
inline void asc_icache_preload(const void* code, int64_t length, AIVSIM_CALLER) { preload(code, length, loc); }

inline int64_t asc_popc(uint64_t bits) { return bcnt1(bits); }
inline int64_t asc_zero_bits_cnt(uint64_t bits) { return bcnt0(bits); }
inline int64_t asc_clz(uint64_t bits) { return clz(bits); }
inline int64_t asc_ffs(uint64_t bits) { return sff1(bits); }
inline int64_t asc_ffz(uint64_t bits) { return sff0(bits); }
inline int64_t asc_sflbits(int64_t bits) { return sflbits(bits); }
constexpr uint64_t asc_set_nthbit(uint64_t bits, int64_t index) { return sbitset1(bits, index); }
constexpr uint64_t asc_clear_nthbit(uint64_t bits, int64_t index) { return sbitset0(bits, index); }
