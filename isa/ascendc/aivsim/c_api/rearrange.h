// The C API's work across lanes: reductions, gathers, transposes and sorts.
#pragma once

#include "aivsim/c_api/forms.h"

// After the strides come the intrinsic's own further arguments, each with its comma.
#define AIVSIM_C_REDUCTION(name, intrinsic, further)                                                                \
  AIVSIM_C_FORMS(AIVSIM_ANY_TYPE, name, intrinsic, (T * dst, const T* src), (dst, src),                             \
                 (uint16_t dstRep, uint16_t srcBlk, uint16_t srcRep), (dstRep, srcBlk, srcRep AIVSIM_LIST further), \
                 (1, 1, 8 AIVSIM_LIST further))
#define AIVSIM_C_EXTREMES(extreme)                                                                     \
  AIVSIM_C_REDUCTION(asc_datablock_reduce_##extreme, vcg##extreme, ())                                 \
  AIVSIM_C_REDUCTION(asc_repeat_reduce_##extreme##_value_index, vc##extreme, (, Order_t::VALUE_INDEX)) \
  AIVSIM_C_REDUCTION(asc_repeat_reduce_##extreme##_index_value, vc##extreme, (, Order_t::INDEX_VALUE)) \
  AIVSIM_C_REDUCTION(asc_repeat_reduce_##extreme##_only_value, vc##extreme, (, Order_t::ONLY_VALUE))   \
  AIVSIM_C_REDUCTION(asc_repeat_reduce_##extreme##_only_index, vc##extreme, (, Order_t::ONLY_INDEX))   \
  AIVSIM_ANY_TYPE void asc_get_reduce_##extreme##_cnt(T& value, uint32_t& index, AIVSIM_CALLER) {      \
    const auto bits = static_cast<uint64_t>(get_max_min_cnt(loc));                                     \
    value = aivsim::isa::scalar_of_bits<T>(bits);                                                      \
    index = bits >> 32;                                                                                \
  }
AIVSIM_C_EXTREMES(max)
AIVSIM_C_EXTREMES(min)
AIVSIM_C_REDUCTION(asc_datablock_reduce_sum, vcgadd, ())
AIVSIM_C_REDUCTION(asc_pair_reduce_sum, vcpadd, ())
AIVSIM_C_REDUCTION(asc_repeat_reduce_sum, vcadd, (, false))
#undef AIVSIM_C_EXTREMES
#undef AIVSIM_C_REDUCTION

namespace aivsim::frame {

template <typename T>
void gather_bits(T* dst, const T* src, const uint32_t* offsets, uint16_t dstRep, uint8_t repeat) {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "aivsim: A2 has asc_gather only for 16-bit and 32-bit types");
  using Bits = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  vgather(reinterpret_cast<Bits*>(dst), offsets, ub_at(src).address, dstRep, repeat);
}

}  // namespace aivsim::frame

AIVSIM_C_PLAIN(AIVSIM_ANY_TYPE, asc_gather,
               (T * dst, const T* src, const uint32_t* offsets, uint16_t dstRep, uint8_t repeat),
               aivsim::frame::gather_bits(dst, src, offsets, dstRep, repeat))
AIVSIM_C_COUNTED(AIVSIM_ANY_TYPE, asc_gather, (T * dst, const T* src, const uint32_t* offsets),
                 aivsim::frame::gather_bits(dst, src, offsets, 8, 1))
AIVSIM_C_WITH_SYNC(AIVSIM_ANY_TYPE, asc_gather_datablock,
                   (T * dst, const T* src, const uint32_t* offsets, uint16_t dstRep, uint8_t dstBlk, uint8_t repeat),
                   vgatherb(dst, offsets, aivsim::frame::ub_at(src).address, dstRep, dstBlk, repeat))
AIVSIM_C_WITH_SYNC(AIVSIM_ANY_TYPE, asc_brcb, (T * dst, const T* src, uint16_t dstBlk, uint16_t dstRep, uint8_t repeat),
                   vbrcb(dst, src, dstBlk, dstRep, repeat))

AIVSIM_C_PLAIN(AIVSIM_ANY_TYPE, asc_reduce,
               (T * dst, const T* src, const T* bits, uint16_t repeat, uint8_t srcBlk, uint8_t pattern, uint16_t srcRep,
                uint8_t bitsRep),
               vreducev2(dst, src, bits, repeat, srcBlk, pattern, srcRep, bitsRep))
AIVSIM_C_COUNTED(AIVSIM_ANY_TYPE, asc_reduce, (T * dst, const T* src, const T* bits),
                 vreducev2(dst, src, bits, 1, 1, 0, 8, 8))
AIVSIM_C_PLAIN(AIVSIM_ANY_TYPE, asc_squeeze,
               (T * dst, const T* src, const T* bits, uint8_t repeat, AIVSIM_C_STRIDES_OF_TWO),
               vreduce(dst, src, bits, repeat, AIVSIM_C_PASS_STRIDES_OF_TWO))

AIVSIM_C_WITH_SYNC(AIVSIM_ANY_TYPE, asc_transpose, (T * dst, const T* src), vtranspose(dst, src))
AIVSIM_C_WITH_SYNC(inline, asc_transto5hd_b8,
                   (ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRep, uint16_t srcRep, bool dstHighHalf,
                    bool srcHighHalf),
                   scatter_vnchwconv_b8(dst, src, repeat, dstRep, srcRep, dstHighHalf, srcHighHalf))
AIVSIM_C_WITH_SYNC(inline, asc_transto5hd_b16,
                   (ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRep, uint16_t srcRep),
                   scatter_vnchwconv_b16(dst, src, repeat, dstRep, srcRep))
AIVSIM_C_WITH_SYNC(inline, asc_transto5hd_b32,
                   (ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRep, uint16_t srcRep),
                   scatter_vnchwconv_b32(dst, src, repeat, dstRep, srcRep))

template <typename T>
void asc_set_va_reg(ub_addr8_t name, T* const* blocks) {
  uint64_t addresses[8];
  for (int block = 0; block < 8; ++block) addresses[block] = reinterpret_cast<uintptr_t>(blocks[block]);
  set_va_reg_sb(name, addresses);
}

AIVSIM_C_WITH_SYNC(AIVSIM_ANY_TYPE, asc_bitsort, (T * dst, const T* scores, const uint32_t* indices, int32_t repeat),
                   vbitsort(dst, scores, indices, repeat))
AIVSIM_C_WITH_SYNC(AIVSIM_ANY_TYPE, asc_mrgsort4,
                   (T * dst, T* const lists[4], uint8_t repeat, uint16_t length0, uint16_t length1, uint16_t length2,
                    uint16_t length3, bool suspends, uint8_t validBits),
                   vmrgsort4(dst, lists, repeat, length0, length1, length2, length3, suspends, validBits))

inline void asc_get_vms4_sr(uint16_t merged[4], AIVSIM_CALLER) {
  const auto counts = static_cast<uint64_t>(get_vms4_sr(loc));
  for (int list = 0; list < 4; ++list) merged[list] = counts >> 16 * list & 0xFFFF;
}
