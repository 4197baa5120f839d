// The host's SIMD registers, through the vector types that g++ and clang offer on every processor.
//
// This folder is compiled once for any host and once for AVX2, each time into its own namespace. It must call no
// inline function from elsewhere: the linker could give the AVX2 copy of one to the whole library.
#pragma once

#include "isa/vector/lane_loop.h"

#ifdef AIVSIM_AVX2
#include <immintrin.h>
#define AIVSIM_SIMD avx2
#else
#define AIVSIM_SIMD portable
#endif

#define AIVSIM_INLINE inline __attribute__((always_inline))

namespace aivsim::isa::AIVSIM_SIMD {

#ifdef AIVSIM_AVX2
inline constexpr uint32_t width = 8;
#else
inline constexpr uint32_t width = 4;
#endif

template <typename T>
struct RegisterOf {
  typedef T type __attribute__((vector_size(width * sizeof(T))));
};
template <typename T>
using Register = typename RegisterOf<T>::type;

using Floats = Register<float>;
/// Also the result of a comparison: -1 where it holds.
using Ints = Register<int32_t>;
using Words = Register<uint32_t>;

template <typename T>
AIVSIM_INLINE T read(const void* from) {
  T value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
AIVSIM_INLINE void write(void* to, T value) {
  __builtin_memcpy(to, &value, sizeof value);
}

AIVSIM_INLINE Ints bits(Floats x) { return reinterpret_cast<Ints>(x); }
AIVSIM_INLINE Floats from_bits(Ints x) { return reinterpret_cast<Floats>(x); }
AIVSIM_INLINE Ints all(int32_t value) { return Ints{} + value; }
AIVSIM_INLINE Floats all(float value) { return value - Floats{}; }

inline constexpr int32_t sign_bit = INT32_MIN;
inline constexpr int32_t infinity_bits = 0x7F800000;
/// The only NaN that arithmetic gives. Hosts differ in which operand's payload they pass on.
inline constexpr int32_t nan_bits = 0x7FFFFFFF;

AIVSIM_INLINE Floats magnitude(Floats x) { return from_bits(bits(x) & ~sign_bit); }
AIVSIM_INLINE Floats with_sign_of(Floats x, Floats positive) {
  return from_bits(bits(positive) | (bits(x) & sign_bit));
}
AIVSIM_INLINE Ints is_nan(Floats x) { return bits(magnitude(x)) > infinity_bits; }
AIVSIM_INLINE Floats nan_where(Ints condition, Floats x) { return condition ? from_bits(all(nan_bits)) : x; }
AIVSIM_INLINE Floats to_floats(Ints x) { return __builtin_convertvector(x, Floats); }

using Halves = Register<uint16_t>;

#ifdef AIVSIM_AVX2

// g++ turns the generic form of these two into one instruction for each lane.
template <typename T>
AIVSIM_INLINE Ints widen_ints(Register<T> x) {
  if constexpr (sizeof(T) == 4) {
    return reinterpret_cast<Ints>(x);
  } else if constexpr (sizeof(T) == 2) {
    const auto shorts = reinterpret_cast<__m128i>(x);
    return reinterpret_cast<Ints>(std::is_signed_v<T> ? _mm256_cvtepi16_epi32(shorts) : _mm256_cvtepu16_epi32(shorts));
  } else {
    const __m128i bytes = _mm_cvtsi64_si128(read<int64_t>(&x));
    return reinterpret_cast<Ints>(std::is_signed_v<T> ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes));
  }
}

template <typename T>
AIVSIM_INLINE Register<T> narrow_ints(Ints x) {
  if constexpr (sizeof(T) == 4) {
    return reinterpret_cast<Register<T>>(x);
  } else {
    const auto low_bits = reinterpret_cast<__m256i>(x & (sizeof(T) == 2 ? 0xFFFF : 0xFF));
    __m128i packed = _mm_packus_epi32(_mm256_castsi256_si128(low_bits), _mm256_extracti128_si256(low_bits, 1));
    if (sizeof(T) == 1) packed = _mm_packus_epi16(packed, packed);
    return read<Register<T>>(&packed);
  }
}

AIVSIM_INLINE Floats widen_halves(Halves x) { return _mm256_cvtph_ps(reinterpret_cast<__m128i>(x)); }
AIVSIM_INLINE Halves nearest_halves(Floats x) {
  return reinterpret_cast<Halves>(_mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}
AIVSIM_INLINE Floats square_root(Floats x) { return _mm256_sqrt_ps(x); }
AIVSIM_INLINE uint32_t bit_for_each(Ints condition) { return _mm256_movemask_ps(from_bits(condition)); }
AIVSIM_INLINE Ints lane_bits() { return Ints{1, 2, 4, 8, 16, 32, 64, 128}; }
template <int first>
AIVSIM_INLINE Floats every_other(Floats a, Floats b) {
  const __m256 within_halves = _mm256_shuffle_ps(a, b, first == 0 ? 0x88 : 0xDD);
  return _mm256_castpd_ps(_mm256_permute4x64_pd(_mm256_castps_pd(within_halves), 0xD8));
}

#else

template <typename T>
AIVSIM_INLINE Ints widen_ints(Register<T> x) {
  return __builtin_convertvector(x, Ints);
}
template <typename T>
AIVSIM_INLINE Register<T> narrow_ints(Ints x) {
  return __builtin_convertvector(x, Register<T>);
}

AIVSIM_INLINE Floats widen_halves(Halves x) {
  const Ints pattern = __builtin_convertvector(x, Ints);
  const Ints size = pattern & 0x7FFF;
  const Ints normal = (size << 13) + (size >= 0x7C00 ? all(0x70000000) : all(0x38000000));
  const Ints positive = size < 0x400 ? bits(to_floats(size) * 0x1p-24F) : normal;
  return from_bits(positive | ((pattern > 0x7FFF) & sign_bit));
}

AIVSIM_INLINE Halves nearest_halves(Floats x) {
  const Ints size = bits(magnitude(x));
  // Adding 0.5 rounds to a multiple of the smallest subnormal half.
  const Ints subnormal = bits(magnitude(x) + 0.5F) & 0x7FF;
  const Ints normal = (size - 0x38000000 + 0xFFF + (size >> 13 & 1)) >> 13;
  const Ints finite = size < 0x38800000 ? subnormal : normal;
  const Ints special = size > infinity_bits ? all(0x7FFF) : all(0x7C00);
  return __builtin_convertvector((size < 0x47800000 ? finite : special) | (bits(x) >> 16 & 0x8000), Halves);
}

AIVSIM_INLINE Floats square_root(Floats x) {
  return Floats{__builtin_sqrtf(x[0]), __builtin_sqrtf(x[1]), __builtin_sqrtf(x[2]), __builtin_sqrtf(x[3])};
}
AIVSIM_INLINE Ints lane_bits() { return Ints{1, 2, 4, 8}; }
AIVSIM_INLINE uint32_t bit_for_each(Ints condition) {
  const Ints set = condition & lane_bits();
  return set[0] | set[1] | set[2] | set[3];
}
template <int first>
AIVSIM_INLINE Floats every_other(Floats a, Floats b) {
  return Floats{a[first], a[first + 2], b[first], b[first + 2]};
}

#endif

/// Integers of up to 32 bits, each in a lane of its own.
template <typename T>
AIVSIM_INLINE Ints load_ints(const uint8_t* from, size_t lane) {
  return widen_ints<T>(read<Register<T>>(from + lane * sizeof(T)));
}

template <typename T>
AIVSIM_INLINE void store_ints(uint8_t* to, size_t lane, Ints x) {
  write(to + lane * sizeof(T), narrow_ints<T>(x));
}

}  // namespace aivsim::isa::AIVSIM_SIMD
