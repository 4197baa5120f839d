// The device compiler's built-in functions for syncs, copies and scalar arithmetic.
#pragma once

#include "aivsim/atomic.h"
#include "aivsim/cache.h"
#include "aivsim/copy.h"
#include "aivsim/cross_core.h"
#include "aivsim/debug.h"
#include "aivsim/system.h"
#include "aivsim/vector/operands.h"

namespace aivsim::frame {

/// The low 32 bits of a `__ubuf__` pointer are its UB address. Outside a `__ubuf__` array only UB itself bounds it.
UbRef ub_at(const void* pointer);
/// The same declaration always gets the same bytes.
void* place_ub_array(const char* name, uint64_t bytes, Loc loc);
/// The device compiler inserts no syncs into a kernel that uses the C API.
void end_compiler_syncs();
/// The barrier with which the C API's `_sync` forms end.
void drain_after_c_call();

/// What the driver makes of `__ubuf__ float name[size];`
template <typename Array>
Array& ub_array(const char* name, Loc loc = Loc::here()) {
  return *static_cast<Array*>(place_ub_array(name, sizeof(Array), loc));
}

inline Transfer raw_transfer(isa::Pipe pipe, const void* dst, const void* src, DType type) {
  const bool inward = pipe == isa::Pipe::mte2;
  return {pipe, ub_at(inward ? dst : src), {static_cast<uint8_t*>(const_cast<void*>(inward ? src : dst))}, type};
}

template <typename T>
inline constexpr bool is_number = std::is_arithmetic_v<T> || std::is_enum_v<T> || isa::dtype_of<T> != DType::other;

/// The empty pack makes a function less special than any that the kernel or the C++ library declares.
template <typename T, typename... None>
using IfNumber = std::enable_if_t<is_number<T> && sizeof...(None) == 0, T>;

/// Usual arithmetic conversions, which std::common_type cannot do for a half and an integer.
template <typename T, typename U>
using Common = std::conditional_t<std::is_same_v<T, U>, T, decltype(std::declval<T>() + std::declval<U>())>;

}  // namespace aivsim::frame

enum cache_line_t : int { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t : int { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

inline void pipe_barrier(pipe_t pipe, AIVSIM_CALLER) { aivsim::frame::drain_pipe("pipe_barrier", pipe, loc); }
inline void set_flag(pipe_t from, pipe_t to, int32_t id, AIVSIM_CALLER) {
  aivsim::frame::raise_flag("set_flag", {from, to}, id, loc);
}
inline void wait_flag(pipe_t from, pipe_t to, int32_t id, AIVSIM_CALLER) {
  aivsim::frame::await_flag("wait_flag", {from, to}, id, loc);
}
inline void dsb(mem_dsb_t /*memory*/, AIVSIM_CALLER) { aivsim::frame::scalar_step("dsb", loc); }
inline void trap(AIVSIM_CALLER) { aivsim::frame::trap(loc); }

inline void dcci(const volatile void* address, uint64_t extent, uint64_t target = CACHELINE_ALL, AIVSIM_CALLER) {
  aivsim::frame::clean_cache("dcci", const_cast<const void*>(address), static_cast<AscendC::CacheLine>(extent),
                             static_cast<AscendC::DcciDst>(target), loc);
}

/// `config` has the mode in bits 4 and 5, and the flag's id in bits 8 to 11.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t config, AIVSIM_CALLER) {
  aivsim::frame::raise_cross_core_flag("ffts_cross_core_sync", config >> 4 & 3, pipe, config >> 8 & 15, loc);
}
inline void wait_flag_dev(uint16_t id, AIVSIM_CALLER) {
  aivsim::frame::await_cross_core_flag("wait_flag_dev", id, loc);
}

inline int64_t get_block_idx() { return AscendC::GetBlockIdx(); }
inline int64_t get_block_num() { return AscendC::GetBlockNum(); }
constexpr int64_t get_subblockid() { return AscendC::GetSubBlockIdx(); }
constexpr int64_t get_subblockdim() { return AscendC::GetSubBlockNum(); }
inline int64_t get_sys_cnt(AIVSIM_CALLER) { return AscendC::GetSystemCycle(loc); }
/// A UB address, in the form that a raw pointer needs.
inline uint64_t get_imm(uint32_t address) {
  return reinterpret_cast<uintptr_t>(aivsim::frame::element_address({address}));
}

#define AIVSIM_ATOMIC_INTRINSIC(name, combine, type)                                                  \
  inline void name(AIVSIM_CALLER) {                                                                   \
    aivsim::frame::set_atomic(#name, aivsim::frame::Combine::combine, aivsim::isa::DType::type, loc); \
  }
AIVSIM_ATOMIC_INTRINSIC(set_atomic_none, none, other)
AIVSIM_ATOMIC_INTRINSIC(set_atomic_add, add, other)
AIVSIM_ATOMIC_INTRINSIC(set_atomic_max, max, other)
AIVSIM_ATOMIC_INTRINSIC(set_atomic_min, min, other)
AIVSIM_ATOMIC_INTRINSIC(set_atomic_s8, unchanged, s8)
AIVSIM_ATOMIC_INTRINSIC(set_atomic_s16, unchanged, s16)
AIVSIM_ATOMIC_INTRINSIC(set_atomic_s32, unchanged, s32)
AIVSIM_ATOMIC_INTRINSIC(set_atomic_f16, unchanged, f16)
AIVSIM_ATOMIC_INTRINSIC(set_atomic_bf16, unchanged, bf16)
AIVSIM_ATOMIC_INTRINSIC(set_atomic_f32, unchanged, f32)
#undef AIVSIM_ATOMIC_INTRINSIC

#define AIVSIM_BLOCK_COPY(name, pipe)                                                                                  \
  inline void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t bursts, uint16_t blocks, uint16_t srcGap,     \
                   uint16_t dstGap, AIVSIM_CALLER) {                                                                   \
    const aivsim::isa::ApiCall call(#name, loc);                                                                       \
    aivsim::frame::copy_blocks(aivsim::frame::raw_transfer(aivsim::isa::Pipe::pipe, dst, src, aivsim::isa::DType::u8), \
                               {bursts, blocks, srcGap, dstGap}, loc);                                                 \
  }
AIVSIM_BLOCK_COPY(copy_gm_to_ubuf, mte2)
AIVSIM_BLOCK_COPY(copy_ubuf_to_gm, mte3)
#undef AIVSIM_BLOCK_COPY

inline void copy_ubuf_to_ubuf(void* dst, const void* src, uint8_t /*sid*/, uint16_t bursts, uint16_t blocks,
                              uint16_t srcGap, uint16_t dstGap, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("copy_ubuf_to_ubuf", loc);
  aivsim::frame::copy_blocks(aivsim::frame::ub_at(dst), aivsim::frame::ub_at(src), aivsim::isa::DType::u8,
                             {bursts, blocks, srcGap, dstGap}, loc);
}

#define AIVSIM_PADDED_COPY(name, pipe, type)                                                                   \
  inline void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t bursts, uint32_t bytes, uint8_t left, \
                   uint8_t right, uint32_t srcGap, uint32_t dstGap, AIVSIM_CALLER) {                           \
    const aivsim::isa::ApiCall call(#name, loc);                                                               \
    aivsim::frame::copy_padded(                                                                                \
        aivsim::frame::raw_transfer(aivsim::isa::Pipe::pipe, dst, src, aivsim::isa::DType::type),              \
        {bursts, bytes, srcGap, dstGap, 0}, {false, left, right, 0}, loc);                                     \
  }
AIVSIM_PADDED_COPY(copy_gm_to_ubuf_align_b8, mte2, u8)
AIVSIM_PADDED_COPY(copy_gm_to_ubuf_align_b16, mte2, u16)
AIVSIM_PADDED_COPY(copy_gm_to_ubuf_align_b32, mte2, u32)
AIVSIM_PADDED_COPY(copy_ubuf_to_gm_align_b8, mte3, u8)
AIVSIM_PADDED_COPY(copy_ubuf_to_gm_align_b16, mte3, u16)
AIVSIM_PADDED_COPY(copy_ubuf_to_gm_align_b32, mte3, u32)
#undef AIVSIM_PADDED_COPY

inline void set_mov_pad_val(uint64_t bits, AIVSIM_CALLER) { aivsim::frame::set_pad_value(bits, loc); }

template <typename T, typename U, typename... None, typename = aivsim::frame::IfNumber<T, None...>,
          typename = aivsim::frame::IfNumber<U>>
constexpr auto min(T a, U b, None... /*none*/) {
  using Common = aivsim::frame::Common<T, U>;
  return static_cast<Common>(b) < static_cast<Common>(a) ? static_cast<Common>(b) : static_cast<Common>(a);
}

template <typename T, typename U, typename... None, typename = aivsim::frame::IfNumber<T, None...>,
          typename = aivsim::frame::IfNumber<U>>
constexpr auto max(T a, U b, None... /*none*/) {
  using Common = aivsim::frame::Common<T, U>;
  return static_cast<Common>(a) < static_cast<Common>(b) ? static_cast<Common>(b) : static_cast<Common>(a);
}

template <typename T, typename... None>
constexpr aivsim::frame::IfNumber<T, None...> abs(T value, None... /*none*/) {
  return AscendC::Std::abs(value);
}

template <typename T, typename... None, typename Number = aivsim::frame::IfNumber<T, None...>>
auto sqrt(T value, None... /*none*/) {
  return AscendC::Std::sqrt<std::conditional_t<std::is_integral_v<Number>, double, Number>>(value);
}
