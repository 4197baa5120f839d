// The device compiler's built-in vector instructions. They work under whatever the mask register holds.
#pragma once

#include "aivsim/intrinsics.h"
#include "aivsim/vector/operands.h"

enum class Order_t : uint8_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

namespace aivsim::frame {

template <typename T>
vec::Operand raw_operand(const T* pointer, uint32_t block_stride, uint32_t repeat_stride) {
  return {ub_at(pointer), isa::dtype_of<T>, block_stride, repeat_stride};
}

inline UbRef ub_from(uintptr_t address) { return ub_at(reinterpret_cast<const void*>(address)); }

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

// A conversion's suffix is its rounding mode.
#define AIVSIM_CONVERSION(name, From, To, mode)                                                                        \
  inline void name(To* dst, const From* src, AIVSIM_ONE_SOURCE, AIVSIM_CALLER) {                                       \
    aivsim::frame::convert(#name, {dst, aivsim::isa::dtype_of<To>, dstBlk, dstRep},                                    \
                           {src, aivsim::isa::dtype_of<From>, srcBlk, srcRep}, AscendC::RoundMode::mode, repeat, loc); \
  }
#define AIVSIM_EXACT(pair, From, To) AIVSIM_CONVERSION(vconv_##pair, From, To, CAST_NONE)
#define AIVSIM_ROUNDING(pair, From, To)                    \
  AIVSIM_CONVERSION(vconv_##pair##r, From, To, CAST_RINT)  \
  AIVSIM_CONVERSION(vconv_##pair##f, From, To, CAST_FLOOR) \
  AIVSIM_CONVERSION(vconv_##pair##c, From, To, CAST_CEIL)  \
  AIVSIM_CONVERSION(vconv_##pair##a, From, To, CAST_ROUND) \
  AIVSIM_CONVERSION(vconv_##pair##z, From, To, CAST_TRUNC)
AIVSIM_EXACT(f162f32, half, float)
AIVSIM_EXACT(bf162f32, bfloat16_t, float)
AIVSIM_EXACT(f322f16, float, half)
AIVSIM_EXACT(f162s8, half, int8_t)
AIVSIM_EXACT(f162u8, half, uint8_t)
AIVSIM_EXACT(s82f16, int8_t, half)
AIVSIM_EXACT(u82f16, uint8_t, half)
AIVSIM_EXACT(s162f16, int16_t, half)
AIVSIM_EXACT(s162f32, int16_t, float)
AIVSIM_EXACT(s322f32, int32_t, float)
AIVSIM_EXACT(s322s16, int32_t, int16_t)
AIVSIM_EXACT(s322s64, int32_t, int64_t)
AIVSIM_EXACT(s642s32, int64_t, int32_t)
AIVSIM_EXACT(deq, int32_t, half)
AIVSIM_CONVERSION(vconv_f322f16o, float, half, CAST_ODD)
AIVSIM_ROUNDING(f322f32, float, float)
AIVSIM_ROUNDING(f322f16, float, half)
AIVSIM_ROUNDING(f322bf16, float, bfloat16_t)
AIVSIM_ROUNDING(f322s32, float, int32_t)
AIVSIM_ROUNDING(f322s16, float, int16_t)
AIVSIM_ROUNDING(f162s32, half, int32_t)
AIVSIM_ROUNDING(f162s16, half, int16_t)
AIVSIM_ROUNDING(f162s8, half, int8_t)
AIVSIM_ROUNDING(f162u8, half, uint8_t)
AIVSIM_ROUNDING(f322s64, float, int64_t)
AIVSIM_ROUNDING(bf162s32, bfloat16_t, int32_t)
AIVSIM_ROUNDING(s162f16, int16_t, half)
AIVSIM_ROUNDING(s322f32, int32_t, float)
AIVSIM_ROUNDING(s642f32, int64_t, float)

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

#undef AIVSIM_EXTREME
#undef AIVSIM_REDUCTION
#undef AIVSIM_COMPARISONS
#undef AIVSIM_ROUNDING
#undef AIVSIM_EXACT
#undef AIVSIM_CONVERSION
#undef AIVSIM_BINARY
#undef AIVSIM_SCALAR
#undef AIVSIM_UNARY
#undef AIVSIM_TWO_SOURCES
#undef AIVSIM_ONE_SOURCE
#undef AIVSIM_OPEN

inline void set_vector_mask(uint64_t high, uint64_t low, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_vector_mask", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_bits(high, low);
}

inline void set_mask_count(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_mask_count", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_mode(AscendC::MaskMode::COUNTER);
}

inline void set_mask_norm(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_mask_norm", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_mask_mode(AscendC::MaskMode::NORMAL);
}

inline void set_cmpmask(const void* src, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_cmpmask", loc);
  aivsim::vec::load_compare_mask(aivsim::frame::ub_at(src));
}

inline void get_cmpmask(void* dst, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("get_cmpmask", loc);
  aivsim::vec::store_compare_mask(aivsim::frame::ub_at(dst));
}

/// Takes a half, or the register's bits.
template <typename T>
void set_deqscale(T scale, AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("set_deqscale", loc, aivsim::isa::CallKind::free);
  aivsim::vec::set_deq_scale(aivsim::vec::bits_of_scalar(scale));
}

inline int64_t get_acc_val(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("get_acc_val", loc);
  return static_cast<int64_t>(aivsim::vec::sum_register());
}

inline int64_t get_max_min_cnt(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("get_max_min_cnt", loc);
  return static_cast<int64_t>(aivsim::vec::extreme_register());
}

inline int64_t get_rsvd_cnt(AIVSIM_CALLER) {
  const aivsim::isa::ApiCall call("get_rsvd_cnt", loc);
  return static_cast<int64_t>(aivsim::vec::kept_register());
}

namespace AscendC {

struct AscendCUtils {
  /// 1 lets 16-bit floats overflow to infinity; otherwise they saturate.
  static void SetOverflow(uint64_t mode, AIVSIM_CALLER) {
    const aivsim::isa::ApiCall call("SetOverflow", loc, aivsim::isa::CallKind::free);
    aivsim::vec::set_saturation(SaturationMode::FLOAT, mode != 1);
  }
  static int64_t GetRsvdCnt(AIVSIM_CALLER) { return get_rsvd_cnt(loc); }

  template <typename T, bool isSetMask = true>
  static void SetMask(uint64_t maskHigh, uint64_t maskLow, AIVSIM_CALLER) {
    if (isSetMask) SetVectorMask<T>(maskHigh, maskLow, loc);
  }
  template <typename T, bool isSetMask = true>
  static void SetMask(int32_t len, AIVSIM_CALLER) {
    if (isSetMask) SetVectorMask<T>(len, loc);
  }
};

}  // namespace AscendC
