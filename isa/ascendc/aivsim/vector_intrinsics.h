// The device compiler's built-in vector instructions. They work under whatever the mask register holds.
#pragma once

#include "aivsim/intrinsics.h"
#include "aivsim/vector/operands.h"
#include "aivsim/vector_registers.h"

enum class Order_t : uint8_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

namespace aivsim::frame {

template <typename T>
vec::Operand raw_operand(const T* pointer, uint32_t block_stride, uint32_t repeat_stride) {
  return {ub_at(pointer), isa::dtype_of<T>, block_stride, repeat_stride};
}

inline UbRef ub_from(uintptr_t address) { return ub_at(reinterpret_cast<const void*>(address)); }

/// The intrinsics take untyped pointers to int4b_t.
template <typename T>
using Pointee = std::conditional_t<isa::dtype_of<T> == DType::s4, void, T>;

struct RawOperand {
  const void* pointer;
  DType type;
  uint32_t block_stride;
  uint32_t repeat_stride;
};
void convert(const char* name, RawOperand dst, RawOperand src, AscendC::RoundMode mode, uint32_t repeats, Loc loc);

}  // namespace aivsim::frame

#define AIVSIM_OPEN(name, types)                                                                   \
  using namespace aivsim::vec;                                                                     \
  using aivsim::frame::raw_operand, aivsim::frame::ub_at;                                          \
  static_assert(missing_from<T>(types) == 0, "aivsim: A2 has no " #name " for this element type"); \
  const ApiCall call(#name, loc)

#define AIVSIM_ONE_SOURCE uint8_t repeat, uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep
#define AIVSIM_TWO_SOURCES \
  uint8_t repeat, uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk, uint8_t dstRep, uint8_t src0Rep, uint8_t src1Rep

#define AIVSIM_UNARY(name, types)                                                                               \
  template <typename T>                                                                                         \
  void name(T* dst, const T* src, AIVSIM_ONE_SOURCE, AIVSIM_CALLER) {                                           \
    AIVSIM_OPEN(name, types);                                                                                   \
    unary(Opcode::name, raw_operand(dst, dstBlk, dstRep), raw_operand(src, srcBlk, srcRep), inherited(repeat)); \
  }
AIVSIM_UNARY(vcopy, integers)

#define AIVSIM_SCALAR(name, types)                                                                             \
  template <typename T>                                                                                        \
  void name(T* dst, const T* src, AscendC::PrimT<T> scalar, AIVSIM_ONE_SOURCE, AIVSIM_CALLER) {                \
    AIVSIM_OPEN(name, types);                                                                                  \
    unary(Opcode::name, raw_operand(dst, dstBlk, dstRep), raw_operand(src, srcBlk, srcRep), inherited(repeat), \
          bits_of_scalar(scalar));                                                                             \
  }
AIVSIM_SCALAR(vaxpy, floats)

template <typename T>
void vshr(T* dst, const T* src, AscendC::PrimT<T> scalar, AIVSIM_ONE_SOURCE, bool round = false, AIVSIM_CALLER) {
  AIVSIM_OPEN(vshr, integers);
  unary(Opcode::vshr, raw_operand(dst, dstBlk, dstRep), raw_operand(src, srcBlk, srcRep), inherited(repeat),
        bits_of_scalar(scalar), round);
}

template <typename T>
void vector_dup(T* dst, AscendC::PrimT<T> scalar, uint8_t repeat, uint16_t dstBlk, uint16_t /*srcBlk*/, uint16_t dstRep,
                uint16_t /*srcRep*/, AIVSIM_CALLER) {
  AIVSIM_OPEN(vector_dup, words);
  unary(Opcode::vector_dup, raw_operand(dst, dstBlk, dstRep), {}, inherited(repeat), bits_of_scalar(scalar));
}

#define AIVSIM_BINARY(name, types)                                                              \
  template <typename T>                                                                         \
  void name(T* dst, const T* src0, const T* src1, AIVSIM_TWO_SOURCES, AIVSIM_CALLER) {          \
    AIVSIM_OPEN(name, types);                                                                   \
    binary(Opcode::name, raw_operand(dst, dstBlk, dstRep), raw_operand(src0, src0Blk, src0Rep), \
           raw_operand(src1, src1Blk, src1Rep), inherited(repeat));                             \
  }
AIVSIM_BINARY(vand, shorts)
AIVSIM_BINARY(vor, shorts)
AIVSIM_BINARY(vmla, floats)

#define AIVSIM_SIGNATURE(form, code, types, Api, c_name) AIVSIM_##form(code, types)
#include "aivsim/vector/signature_table.h"

#define AIVSIM_CONVERSION(name, c_name, From, To, mode)                                                                \
  inline void name(aivsim::frame::Pointee<To>* dst, const aivsim::frame::Pointee<From>* src, AIVSIM_ONE_SOURCE,        \
                   AIVSIM_CALLER) {                                                                                    \
    aivsim::frame::convert(#name, {dst, aivsim::isa::dtype_of<To>, dstBlk, dstRep},                                    \
                           {src, aivsim::isa::dtype_of<From>, srcBlk, srcRep}, AscendC::RoundMode::mode, repeat, loc); \
  }
#include "aivsim/vector/conversion_table.h"

#define AIVSIM_DEQUANTIZATION(name, per_lane, upper_half)                                                  \
  template <typename T>                                                                                    \
  void name(T* dst, const int16_t* src, AIVSIM_ONE_SOURCE, AIVSIM_CALLER) {                                \
    AIVSIM_OPEN(name, bytes);                                                                              \
    cast_dequant(raw_operand(dst, dstBlk, dstRep), raw_operand(src, srcBlk, srcRep), per_lane, upper_half, \
                 inherited(repeat));                                                                       \
  }
AIVSIM_DEQUANTIZATION(vconv_deqs162b8h, false, true)
AIVSIM_DEQUANTIZATION(vconv_deqs162b8l, false, false)
AIVSIM_DEQUANTIZATION(vconv_vdeqs162b8h, true, true)
AIVSIM_DEQUANTIZATION(vconv_vdeqs162b8l, true, false)

#define AIVSIM_MIXED(name, code, From, To)                                                                     \
  inline void name(To* dst, const From* src0, const From* src1, AIVSIM_TWO_SOURCES, bool /*highHalf*/ = false, \
                   AIVSIM_CALLER) {                                                                            \
    using aivsim::frame::raw_operand;                                                                          \
    const aivsim::isa::ApiCall call(#name, loc);                                                               \
    binary(aivsim::vec::Opcode::code, raw_operand(dst, dstBlk, dstRep), raw_operand(src0, src0Blk, src0Rep),   \
           raw_operand(src1, src1Blk, src1Rep), aivsim::vec::inherited(repeat));                               \
  }
AIVSIM_MIXED(vmla, vmla, half, float)
AIVSIM_MIXED(vaddreluconv_f322f16, vaddreluconv, float, half)
AIVSIM_MIXED(vaddreluconv_f162s8, vaddreluconv, half, int8_t)
AIVSIM_MIXED(vaddreluconv_s162s8, vaddreluconv, int16_t, int8_t)
AIVSIM_MIXED(vsubreluconv_f322f16, vsubreluconv, float, half)
AIVSIM_MIXED(vsubreluconv_f162s8, vsubreluconv, half, int8_t)
AIVSIM_MIXED(vsubreluconv_s162s8, vsubreluconv, int16_t, int8_t)
AIVSIM_MIXED(vmulconv_f162s8, vmulconv, half, int8_t)
AIVSIM_MIXED(vmulconv_f162u8, vmulconv, half, uint8_t)

inline void vaxpy(float* dst, const half* src, half scalar, AIVSIM_ONE_SOURCE, AIVSIM_CALLER) {
  using aivsim::frame::raw_operand;
  const aivsim::isa::ApiCall call("vaxpy", loc);
  unary(aivsim::vec::Opcode::vaxpy, raw_operand(dst, dstBlk, dstRep), raw_operand(src, srcBlk, srcRep),
        aivsim::vec::inherited(repeat), scalar.bits);
}

#define AIVSIM_COMPARISONS(suffix, mode)                                                                               \
  template <typename T>                                                                                                \
  void vcmp_##suffix(const T* src0, const T* src1, uint8_t repeat, uint8_t /*dstBlk*/, uint8_t src0Blk,                \
                     uint8_t src1Blk, uint8_t /*dstRep*/, uint8_t src0Rep, uint8_t src1Rep, AIVSIM_CALLER) {           \
    AIVSIM_OPEN(vcmp_##suffix, floats);                                                                                \
    compare_into_register(raw_operand(src0, src0Blk, src0Rep), raw_operand(src1, src1Blk, src1Rep),                    \
                          AscendC::CMPMODE::mode, inherited(repeat));                                                  \
  }                                                                                                                    \
  template <typename T>                                                                                                \
  void vcmpv_##suffix(uint8_t* dst, const T* src0, const T* src1, uint8_t repeat, uint8_t /*dstBlk*/, uint8_t src0Blk, \
                      uint8_t src1Blk, uint8_t /*dstRep*/, uint8_t src0Rep, uint8_t src1Rep, AIVSIM_CALLER) {          \
    AIVSIM_OPEN(vcmpv_##suffix, floats_and_int32);                                                                     \
    compare(ub_at(dst), raw_operand(src0, src0Blk, src0Rep), raw_operand(src1, src1Blk, src1Rep), 0,                   \
            AscendC::CMPMODE::mode, inherited(repeat));                                                                \
  }                                                                                                                    \
  template <typename T>                                                                                                \
  void vcmpvs_##suffix(uint8_t* dst, const T* src, AscendC::PrimT<T> scalar, uint8_t repeat, uint16_t /*dstBlk*/,      \
                       uint16_t srcBlk, uint16_t /*dstRep*/, uint16_t srcRep, AIVSIM_CALLER) {                         \
    AIVSIM_OPEN(vcmpvs_##suffix, floats_and_int32);                                                                    \
    compare(ub_at(dst), raw_operand(src, srcBlk, srcRep), {}, bits_of_scalar(scalar), AscendC::CMPMODE::mode,          \
            inherited(repeat));                                                                                        \
  }
AIVSIM_COMPARISONS(lt, LT)
AIVSIM_COMPARISONS(gt, GT)
AIVSIM_COMPARISONS(eq, EQ)
AIVSIM_COMPARISONS(le, LE)
AIVSIM_COMPARISONS(ge, GE)
AIVSIM_COMPARISONS(ne, NE)

/// In the mode with a scalar, `src1` holds the bits that choose.
template <typename T>
void vsel(T* dst, const T* src0, const void* src1, AIVSIM_TWO_SOURCES, uint8_t mode = 0, AIVSIM_CALLER) {
  AIVSIM_OPEN(vsel, floats);
  const auto kind = static_cast<AscendC::SELMODE>(mode);
  const bool with_scalar = kind == AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE;
  select_by_register(
      raw_operand(dst, dstBlk, dstRep), with_scalar ? ub_at(src1) : UbRef{}, raw_operand(src0, src0Blk, src0Rep),
      with_scalar ? Operand{} : raw_operand(static_cast<const T*>(src1), src1Blk, src1Rep), kind, repeat);
}

#define AIVSIM_REDUCTION(name)                                                                                        \
  template <typename T>                                                                                               \
  void name(T* dst, const T* src, uint8_t repeat, uint16_t dstRep, uint16_t srcBlk, uint16_t srcRep, AIVSIM_CALLER) { \
    AIVSIM_OPEN(name, floats);                                                                                        \
    reduce(Opcode::name, raw_operand(dst, 1, dstRep), raw_operand(src, srcBlk, srcRep), inherited(repeat));           \
  }
AIVSIM_REDUCTION(vcgadd)
AIVSIM_REDUCTION(vcgmax)
AIVSIM_REDUCTION(vcgmin)
AIVSIM_REDUCTION(vcpadd)

#define AIVSIM_EXTREME(name)                                                                                        \
  template <typename T>                                                                                             \
  void name(T* dst, const T* src, uint8_t repeat, uint16_t dstRep, uint16_t srcBlk, uint16_t srcRep, Order_t order, \
            AIVSIM_CALLER) {                                                                                        \
    AIVSIM_OPEN(name, floats);                                                                                      \
    reduce(Opcode::name, raw_operand(dst, 1, dstRep), raw_operand(src, srcBlk, srcRep), inherited(repeat),          \
           static_cast<AscendC::ReduceOrder>(order));                                                               \
  }
AIVSIM_EXTREME(vcmax)
AIVSIM_EXTREME(vcmin)

template <typename T>
void vcadd(T* dst, const T* src, uint8_t repeat, uint16_t dstRep, uint16_t srcBlk, uint16_t srcRep, bool intoRegister,
           AIVSIM_CALLER) {
  AIVSIM_OPEN(vcadd, floats);
  if (intoRegister) return sum_into_register(raw_operand(src, srcBlk, srcRep), inherited(repeat));
  reduce(Opcode::vcadd, raw_operand(dst, 1, dstRep), raw_operand(src, srcBlk, srcRep), inherited(repeat));
}

template <typename T>
void vbrcb(T* dst, const T* src, uint16_t dstBlk, uint16_t dstRep, uint8_t repeat, AIVSIM_CALLER) {
  AIVSIM_OPEN(vbrcb, integers);
  broadcast_to_blocks(raw_operand(dst, dstBlk, dstRep), ub_at(src), repeat);
}

template <typename T>
void vgather(T* dst, const uint32_t* offsets, uint32_t base, uint16_t dstRep, uint8_t repeat, AIVSIM_CALLER) {
  AIVSIM_OPEN(vgather, integers);
  gather(raw_operand(dst, 1, dstRep), aivsim::frame::ub_from(base - base % 32), ub_at(offsets), base % 32,
         inherited(repeat));
}

template <typename T>
void vgatherb(T* dst, const uint32_t* offsets, uint32_t base, uint16_t dstRep, uint8_t dstBlk, uint8_t repeat,
              AIVSIM_CALLER) {
  AIVSIM_OPEN(vgatherb, integers);
  gather_blocks(raw_operand(dst, dstBlk, dstRep), aivsim::frame::ub_from(base), ub_at(offsets), repeat);
}

template <typename T>
void vtranspose(T* dst, const T* src, AIVSIM_CALLER) {
  AIVSIM_OPEN(vtranspose, shorts);
  transpose_square(ub_at(dst), ub_at(src), type_of<T>);
}

template <typename T>
void vbitsort(T* dst, const T* scores, const uint32_t* indices, uint8_t repeat, AIVSIM_CALLER) {
  AIVSIM_OPEN(vbitsort, floats);
  sort32(ub_at(dst), ub_at(scores), ub_at(indices), type_of<T>, repeat);
}

template <typename T>
void vreducev2(T* dst, const T* src, const T* bits, uint16_t repeat, uint8_t srcBlk, uint8_t pattern, uint16_t srcRep,
               uint8_t bitsRep, AIVSIM_CALLER) {
  AIVSIM_OPEN(vreducev2, integers);
  aivsim::vec::compact(ub_at(dst), raw_operand(src, srcBlk, srcRep),
                       pattern == 0 ? raw_operand(bits, 1, bitsRep) : Operand{}, pattern, repeat);
}

template <typename T>
void vreduce(T* dst, const T* src, const T* bits, uint8_t repeat, uint8_t /*dstBlk*/, uint8_t srcBlk,
             uint8_t /*bitsBlk*/, uint8_t /*dstRep*/, uint8_t srcRep, uint8_t bitsRep, AIVSIM_CALLER) {
  AIVSIM_OPEN(vreduce, integers);
  aivsim::vec::compact(ub_at(dst), raw_operand(src, srcBlk, srcRep), raw_operand(bits, 1, bitsRep), 0, repeat);
}

template <typename T>
void vmrgsort4(T* dst, T* const lists[4], uint8_t repeat, uint16_t length0, uint16_t length1, uint16_t length2,
               uint16_t length3, bool suspends, uint8_t validBits, AIVSIM_CALLER) {
  AIVSIM_OPEN(vmrgsort4, floats);
  const uint16_t lengths[]{length0, length1, length2, length3};
  UbRef sources[4];
  for (int list = 0; list < 4; ++list) sources[list] = (validBits >> list & 1) != 0 ? ub_at(lists[list]) : UbRef{};
  merge_sorted(ub_at(dst), sources, type_of<T>, {lengths, suspends, validBits, repeat});
}

/// `lengths` has 16 bits for each list. `config` has the repeats, the valid bits from bit 8, and the suspension in
/// bit 12.
template <typename T>
void vmrgsort4(T* dst, T* const lists[4], uint64_t lengths, uint64_t config, AIVSIM_CALLER) {
  vmrgsort4(dst, lists, config & 0xFF, lengths & 0xFFFF, lengths >> 16 & 0xFFFF, lengths >> 32 & 0xFFFF, lengths >> 48,
            (config >> 12 & 1) != 0, config >> 8 & 0xF, loc);
}

#undef AIVSIM_EXTREME
#undef AIVSIM_REDUCTION
#undef AIVSIM_COMPARISONS
#undef AIVSIM_MIXED
#undef AIVSIM_DEQUANTIZATION
#undef AIVSIM_BINARY
#undef AIVSIM_SCALAR
#undef AIVSIM_UNARY
#undef AIVSIM_TWO_SOURCES
#undef AIVSIM_ONE_SOURCE
#undef AIVSIM_OPEN
