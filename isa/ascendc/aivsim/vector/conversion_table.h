// Each pair of types that one instruction converts, under its names as an intrinsic and in the C API. Whoever includes
// this defines AIVSIM_CONVERSION(intrinsic, C API, From, To, RoundMode).
#define AIVSIM_EXACT(pair, c_pair, From, To) AIVSIM_CONVERSION(vconv_##pair, asc_##c_pair, From, To, CAST_NONE)
#define AIVSIM_ROUNDING(pair, c_pair, From, To)                                \
  AIVSIM_CONVERSION(vconv_##pair##r, asc_##c_pair##_rn, From, To, CAST_RINT)   \
  AIVSIM_CONVERSION(vconv_##pair##f, asc_##c_pair##_rd, From, To, CAST_FLOOR)  \
  AIVSIM_CONVERSION(vconv_##pair##c, asc_##c_pair##_ru, From, To, CAST_CEIL)   \
  AIVSIM_CONVERSION(vconv_##pair##a, asc_##c_pair##_rna, From, To, CAST_ROUND) \
  AIVSIM_CONVERSION(vconv_##pair##z, asc_##c_pair##_rz, From, To, CAST_TRUNC)

AIVSIM_EXACT(f162f32, half2float, half, float)
AIVSIM_EXACT(bf162f32, bfloat162float, bfloat16_t, float)
AIVSIM_EXACT(f322f16, float2half, float, half)
AIVSIM_EXACT(f162s8, half2int8, half, int8_t)
AIVSIM_EXACT(f162u8, half2uint8, half, uint8_t)
AIVSIM_EXACT(s82f16, int82half, int8_t, half)
AIVSIM_EXACT(u82f16, uint82half, uint8_t, half)
AIVSIM_EXACT(s162f16, int162half, int16_t, half)
AIVSIM_EXACT(s162f32, int162float, int16_t, float)
AIVSIM_EXACT(s322f32, int322float, int32_t, float)
AIVSIM_EXACT(s322s16, int322int16, int32_t, int16_t)
AIVSIM_EXACT(s322s64, int322int64, int32_t, int64_t)
AIVSIM_EXACT(s642s32, int642int32, int64_t, int32_t)
AIVSIM_EXACT(deq, deq_int322half, int32_t, half)
AIVSIM_EXACT(f162s4, half2int4, half, int4b_t)
AIVSIM_EXACT(s42f16, int42half, int4b_t, half)
AIVSIM_CONVERSION(vconv_f322f16o, asc_float2half_ro, float, half, CAST_ODD)
AIVSIM_ROUNDING(f322f32, float2float, float, float)
AIVSIM_ROUNDING(f322f16, float2half, float, half)
AIVSIM_ROUNDING(f322bf16, float2bfloat16, float, bfloat16_t)
AIVSIM_ROUNDING(f322s32, float2int32, float, int32_t)
AIVSIM_ROUNDING(f322s16, float2int16, float, int16_t)
AIVSIM_ROUNDING(f162s32, half2int32, half, int32_t)
AIVSIM_ROUNDING(f162s16, half2int16, half, int16_t)
AIVSIM_ROUNDING(f162s8, half2int8, half, int8_t)
AIVSIM_ROUNDING(f162u8, half2uint8, half, uint8_t)
AIVSIM_ROUNDING(f322s64, float2int64, float, int64_t)
AIVSIM_ROUNDING(bf162s32, bfloat162int32, bfloat16_t, int32_t)
AIVSIM_ROUNDING(s162f16, int162half, int16_t, half)
AIVSIM_ROUNDING(s322f32, int322float, int32_t, float)
AIVSIM_ROUNDING(s642f32, int642float, int64_t, float)
AIVSIM_ROUNDING(f162s4, half2int4, half, int4b_t)

#undef AIVSIM_ROUNDING
#undef AIVSIM_EXACT
#undef AIVSIM_CONVERSION
