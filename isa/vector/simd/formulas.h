// The words in which the table of instructions says what each computes, and for which types.
#pragma once

#include "isa/vector/simd/loops.h"

namespace aivsim::isa::AIVSIM_SIMD {

struct Types {
  template <typename Dst, typename Src = Dst>
  bool are() const {
    return dst == dtype_of<Dst> && src == dtype_of<Src>;
  }

  DType dst, src;
};

/// The first loop that exists.
template <typename... Loops>
LaneLoop any_of(Loops... loops) {
  LaneLoop found = nullptr;
  ((found = found != nullptr ? found : loops), ...);
  return found;
}

template <typename Dst, typename Src, typename Formula>
LaneLoop on_float(Types types, Formula /*formula*/) {
  return types.are<Dst, Src>() ? float_loop<Dst, Src, Formula> : nullptr;
}

template <typename Dst, typename Src, Overflow overflow, typename Formula>
LaneLoop on_integer(Types types, Formula /*formula*/) {
  return types.are<Dst, Src>() ? integer_loop<Dst, Src, Formula, overflow> : nullptr;
}

template <typename Formula>
LaneLoop on_floats(Types types, Formula formula) {
  return any_of(on_float<float, float>(types, formula), on_float<half, half>(types, formula));
}

template <Overflow overflow = Overflow::by_int_flag, typename Formula>
LaneLoop on_numbers(Types types, Formula formula) {
  return any_of(on_floats(types, formula), on_integer<int32_t, int32_t, overflow>(types, formula),
                on_integer<int16_t, int16_t, overflow>(types, formula));
}

template <typename Integer, Overflow overflow = Overflow::by_int_flag, typename Formula>
LaneLoop on_floats_and(Types types, Formula formula) {
  return any_of(on_floats(types, formula), on_integer<Integer, Integer, overflow>(types, formula));
}

template <typename Formula>
LaneLoop on_accumulators(Types types, Formula formula) {
  return any_of(on_floats(types, formula), on_float<float, half>(types, formula));
}

template <typename... Ts, typename Formula>
LaneLoop on_bits(Types types, Formula formula) {
  return any_of(on_integer<Ts, Ts, Overflow::wraps>(types, formula)...);
}

template <typename Formula>
LaneLoop on_narrowing_pairs(Types types, Formula formula) {
  return any_of(on_float<half, float>(types, formula), on_float<int8_t, half>(types, formula),
                on_float<int8_t, int16_t>(types, formula));
}

template <typename Formula>
LaneLoop on_halves_to_bytes(Types types, Formula formula) {
  return any_of(on_float<int8_t, half>(types, formula), on_float<uint8_t, half>(types, formula));
}

/// For operations that move bits.
inline LaneLoop by_width(Types types, LaneLoop for_16_bits, LaneLoop for_32_bits) {
  const DType type = types.dst;
  if (type == DType::f16 || type == DType::bf16 || type == DType::s16 || type == DType::u16) return for_16_bits;
  return type == DType::f32 || type == DType::s32 || type == DType::u32 ? for_32_bits : nullptr;
}

inline LaneLoop dequantizing(Types types) {
  return types.are<int8_t, int16_t>() || types.are<uint8_t, int16_t>() ? dequantize_loop : nullptr;
}

inline LaneLoop comparison(Types types) {
  if (types.src == DType::f32) return compare_loop<float>;
  return types.src == DType::f16 ? compare_loop<half> : types.src == DType::s32 ? compare_loop<int32_t> : nullptr;
}

using Sum = decltype([](auto in, Floats a, Floats b) { return in.as_dst(a + b); });
using Larger = decltype([](auto, Floats a, Floats b) { return larger(a, b); });
using Smaller = decltype([](auto, Floats a, Floats b) { return smaller(a, b); });

template <typename Formula>
LaneLoop folding(Types types, Formula /*formula*/) {
  return types.are<float>() ? fold_loop<float, Formula> : types.are<half>() ? fold_loop<half, Formula> : nullptr;
}

struct Unchanged {
  template <typename Lanes>
  auto operator()(Lanes in) const {
    return in.a();
  }
};

template <typename Src, typename... Dsts>
LaneLoop casts_from(Types types) {
  return any_of((types.are<Dsts, Src>() ? float_loop<Dsts, Src, Unchanged, true> : nullptr)...);
}

inline LaneLoop cast_loop(Types types) {
  constexpr Overflow overflow = Overflow::by_cast_flag;
  if (types.are<float, int32_t>()) return integer_to_float_loop<int32_t>;
  if (types.are<float, int64_t>()) return integer_to_float_loop<int64_t>;
  const auto whole = [](auto in) { return integral(in.a(), static_cast<RoundMode>(in.work.mode)) + 0.0F; };
  return any_of(on_float<float, float>(types, whole),
                casts_from<float, half, bfloat16_t, int16_t, int32_t, int64_t>(types),
                casts_from<half, float, int4b_t, int8_t, uint8_t, int16_t, int32_t>(types),
                casts_from<bfloat16_t, float, int32_t>(types), casts_from<int4b_t, half>(types),
                casts_from<int8_t, half>(types), casts_from<uint8_t, half>(types),
                casts_from<int16_t, half, float>(types), on_integer<int16_t, int32_t, overflow>(types, Unchanged{}),
                on_integer<int64_t, int32_t, Overflow::wraps>(types, Unchanged{}),
                on_integer<int32_t, int64_t, overflow>(types, Unchanged{}));
}

/// Shifts by more than the width are reported, and then act like a shift by the width.
template <typename Lane>
uint32_t shift_of(const Lane& in) {
  constexpr uint64_t most = 8 * sizeof(typename Lane::Type);
  return static_cast<uint32_t>(static_cast<uint64_t>(in.scalar) < most ? in.scalar : most);
}

struct ShiftedLeft {
  template <typename Lane>
  int64_t operator()(Lane in) const {
    using T = typename Lane::Type;
    const auto shifted = static_cast<int64_t>(static_cast<uint64_t>(in.a()) << shift_of(in));
    return (shifted & highest<T>) | (in.a() & lowest<T>);
  }
};

struct ShiftedRight {
  template <typename Lane>
  int64_t operator()(Lane in) const {
    const bool rounds = in.work.mode != 0 && std::is_signed_v<typename Lane::Type>;
    return (in.a() + (rounds ? int64_t{1} << shift_of(in) >> 1 : 0)) >> shift_of(in);
  }
};

AIVSIM_INLINE Floats relu_without_nan(Floats x) { return x > 0.0F ? x : Floats{}; }

inline LaneLoop loop_for(Opcode code, DType dst, DType src) {
  const Types types{dst, src};
  constexpr Overflow wraps = Overflow::wraps;
  switch (code) {
    // NOLINTBEGIN(bugprone-branch-clone): rows may share a formula
#define LANE(formula) [](auto in) { return formula; }
#define AIVSIM_INSTRUCTION(mnemonic, cost, behaviour, dst_use, ...) \
  case Opcode::mnemonic:                                            \
    return __VA_ARGS__;
#include "aivsim/vector/instruction_table.h"
#undef LANE
    // NOLINTEND(bugprone-branch-clone)
  }
  return nullptr;
}

}  // namespace aivsim::isa::AIVSIM_SIMD
