// The C API's arithmetic, conversions and comparisons.
#pragma once

#include "aivsim/c_api/forms.h"

#define AIVSIM_DENSE(T, Other) aivsim::frame::dense_stride<T, Other>()
#define AIVSIM_C_ONE_SOURCE(head, name, intrinsic, From, To, parameters, arguments)                                  \
  AIVSIM_C_FORMS(head, name, intrinsic, parameters, arguments, (AIVSIM_C_STRIDES), (dstBlk, srcBlk, dstRep, srcRep), \
                 (1, 1, AIVSIM_DENSE(To, From), AIVSIM_DENSE(From, To)))
#define AIVSIM_C_TWO_SOURCES(head, name, intrinsic, From, To)                                              \
  AIVSIM_C_FORMS(head, name, intrinsic, (To * dst, const From* src0, const From* src1), (dst, src0, src1), \
                 (AIVSIM_C_STRIDES_OF_TWO), (AIVSIM_C_PASS_STRIDES_OF_TWO),                                \
                 (1, 1, 1, AIVSIM_DENSE(To, From), AIVSIM_DENSE(From, To), AIVSIM_DENSE(From, To)))

#define AIVSIM_C_UNARY(name, intrinsic) \
  AIVSIM_C_ONE_SOURCE(AIVSIM_ANY_TYPE, name, intrinsic, T, T, (T * dst, const T* src), (dst, src))
#define AIVSIM_C_SCALAR(name, intrinsic)                                                                        \
  AIVSIM_C_ONE_SOURCE(AIVSIM_ANY_TYPE, name, intrinsic, T, T, (T * dst, const T* src, AscendC::PrimT<T> value), \
                      (dst, src, value))
#define AIVSIM_C_BINARY(name, intrinsic) AIVSIM_C_TWO_SOURCES(AIVSIM_ANY_TYPE, name, intrinsic, T, T)

#define AIVSIM_SIGNATURE(form, code, types, Api, c_name) AIVSIM_C_##form(c_name, code)
#include "aivsim/vector/signature_table.h"

AIVSIM_C_UNARY(asc_copy, vcopy)
AIVSIM_C_SCALAR(asc_axpy, vaxpy)
AIVSIM_C_SCALAR(asc_shiftright, vshr)
AIVSIM_C_BINARY(asc_and, vand)
AIVSIM_C_BINARY(asc_or, vor)
AIVSIM_C_BINARY(asc_fma, vmla)
AIVSIM_C_BINARY(asc_select, vsel)
AIVSIM_C_ONE_SOURCE(AIVSIM_ANY_TYPE, asc_sub_scalar, vadds, T, T, (T * dst, const T* src, AscendC::PrimT<T> value),
                    (dst, src, static_cast<T>(-value)))
AIVSIM_C_FORMS(AIVSIM_ANY_TYPE, asc_shiftright_round, vshr, (T * dst, const T* src, int32_t value), (dst, src, value),
               (AIVSIM_C_STRIDES), (dstBlk, srcBlk, dstRep, srcRep, true), (1, 1, 8, 8, true))
AIVSIM_C_FORMS(AIVSIM_ANY_TYPE, asc_duplicate, vector_dup, (T * dst, AscendC::PrimT<T> value), (dst, value),
               (uint16_t dstBlk, uint16_t dstRep), (dstBlk, 1, dstRep, 0), (1, 1, 8, 0))

AIVSIM_C_ONE_SOURCE(inline, asc_axpy, vaxpy, half, float, (float* dst, const half* src, half value), (dst, src, value))
AIVSIM_C_TWO_SOURCES(inline, asc_fma, vmla, half, float)
AIVSIM_C_TWO_SOURCES(inline, asc_add_relu, vaddreluconv_f322f16, float, half)
AIVSIM_C_TWO_SOURCES(inline, asc_add_relu, vaddreluconv_f162s8, half, int8_t)
AIVSIM_C_TWO_SOURCES(inline, asc_add_relu, vaddreluconv_s162s8, int16_t, int8_t)
AIVSIM_C_TWO_SOURCES(inline, asc_sub_relu, vsubreluconv_f322f16, float, half)
AIVSIM_C_TWO_SOURCES(inline, asc_sub_relu, vsubreluconv_f162s8, half, int8_t)
AIVSIM_C_TWO_SOURCES(inline, asc_sub_relu, vsubreluconv_s162s8, int16_t, int8_t)
AIVSIM_C_TWO_SOURCES(inline, asc_mul_cast_half2int8, vmulconv_f162s8, half, int8_t)
AIVSIM_C_TWO_SOURCES(inline, asc_mul_cast_half2uint8, vmulconv_f162u8, half, uint8_t)

#define AIVSIM_CONVERSION(intrinsic, name, From, To, mode) \
  AIVSIM_C_ONE_SOURCE(inline, name, intrinsic, From, To, (To * dst, const From* src), (dst, src))
#include "aivsim/vector/conversion_table.h"

// The results of each source block fill half a block, so both sides have one stride.
#define AIVSIM_C_DEQUANTIZATION(name, intrinsic) \
  AIVSIM_C_ONE_SOURCE(AIVSIM_ANY_TYPE, name, intrinsic, int16_t, int16_t, (T * dst, const int16_t* src), (dst, src))
AIVSIM_C_DEQUANTIZATION(asc_deq_int162b8_h, vconv_deqs162b8h)
AIVSIM_C_DEQUANTIZATION(asc_deq_int162b8_l, vconv_deqs162b8l)
AIVSIM_C_DEQUANTIZATION(asc_vdeq_int162b8_h, vconv_vdeqs162b8h)
AIVSIM_C_DEQUANTIZATION(asc_vdeq_int162b8_l, vconv_vdeqs162b8l)

#define AIVSIM_C_COMPARISONS(mode)                                                                             \
  AIVSIM_C_WITH_SYNC(AIVSIM_ANY_TYPE, asc_##mode,                                                              \
                     (const T* src0, const T* src1, uint8_t repeat, AIVSIM_C_STRIDES_OF_TWO),                  \
                     vcmp_##mode(src0, src1, repeat, AIVSIM_C_PASS_STRIDES_OF_TWO))                            \
  AIVSIM_C_WITH_SYNC(AIVSIM_ANY_TYPE, asc_##mode,                                                              \
                     (uint8_t * dst, const T* src0, const T* src1, uint8_t repeat, AIVSIM_C_STRIDES_OF_TWO),   \
                     vcmpv_##mode(dst, src0, src1, repeat, AIVSIM_C_PASS_STRIDES_OF_TWO))                      \
  AIVSIM_C_WITH_SYNC(AIVSIM_ANY_TYPE, asc_##mode##_scalar,                                                     \
                     (uint8_t * dst, const T* src, AscendC::PrimT<T> value, uint8_t repeat, AIVSIM_C_STRIDES), \
                     vcmpvs_##mode(dst, src, value, repeat, dstBlk, srcBlk, dstRep, srcRep))
AIVSIM_C_COMPARISONS(lt)
AIVSIM_C_COMPARISONS(gt)
AIVSIM_C_COMPARISONS(eq)
AIVSIM_C_COMPARISONS(le)
AIVSIM_C_COMPARISONS(ge)
AIVSIM_C_COMPARISONS(ne)

#undef AIVSIM_C_COMPARISONS
#undef AIVSIM_C_DEQUANTIZATION
#undef AIVSIM_C_BINARY
#undef AIVSIM_C_SCALAR
#undef AIVSIM_C_UNARY
#undef AIVSIM_C_TWO_SOURCES
#undef AIVSIM_C_ONE_SOURCE
#undef AIVSIM_DENSE
