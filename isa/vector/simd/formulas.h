// What each operation computes, and for which types.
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

template <typename Formula>
LaneLoop on_floats_and_int16(Types types, Formula formula) {
  return any_of(on_floats(types, formula), on_integer<int16_t, int16_t, Overflow::by_int_flag>(types, formula));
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
  const bool is_short = dst == DType::f16 || dst == DType::bf16 || dst == DType::s16 || dst == DType::u16;
  const bool is_word = dst == DType::f32 || dst == DType::s32 || dst == DType::u32;
  constexpr Overflow wraps = Overflow::wraps;
  // clang-format off
  switch (code) {
    case Opcode::vadd:   return on_numbers(types, [](auto in) { return in.a() + in.b(); });
    case Opcode::vsub:   return on_numbers(types, [](auto in) { return in.a() - in.b(); });
    case Opcode::vmul:   return on_numbers(types, [](auto in) { return in.a() * in.b(); });
    case Opcode::vdiv:   return on_floats(types, [](auto in) { return in.a() / in.b(); });
    case Opcode::vmax:   return on_numbers<wraps>(types, [](auto in) { return larger(in.a(), in.b()); });
    case Opcode::vmin:   return on_numbers<wraps>(types, [](auto in) { return smaller(in.a(), in.b()); });
    case Opcode::vadds:  return on_numbers(types, [](auto in) { return in.a() + in.scalar; });
    case Opcode::vmuls:  return on_numbers(types, [](auto in) { return in.a() * in.scalar; });
    case Opcode::vmaxs:  return on_numbers<wraps>(types, [](auto in) { return larger(in.a(), in.scalar); });
    case Opcode::vmins:  return on_numbers<wraps>(types, [](auto in) { return smaller(in.a(), in.scalar); });
    case Opcode::vabs:   return on_floats(types, [](auto in) { return magnitude(in.a()); });
    case Opcode::vlrelu: return on_floats(types, [](auto in) { return in.a() < 0.0F ? in.a() * in.scalar : in.a(); });
    case Opcode::vexp:   return on_floats(types, [](auto in) { return exponential(in.a()); });
    case Opcode::vln:    return on_floats(types, [](auto in) { return logarithm(in.a()); });
    case Opcode::vsqrt:  return on_floats(types, [](auto in) { return square_root(in.a()); });
    case Opcode::vrec:   return on_floats(types, [](auto in) { return reciprocal_estimate(in.a()); });
    case Opcode::vrsqrt: return on_floats(types, [](auto in) { return reciprocal_root_estimate(in.a()); });
    case Opcode::vrelu: {
      const auto formula = [](auto in) { return relu(in.a()); };
      return any_of(on_floats(types, formula), on_bits<int32_t>(types, formula));
    }
    case Opcode::vaddrelu: return on_floats_and_int16(types, [](auto in) { return relu(in.a() + in.b()); });
    case Opcode::vsubrelu: return on_floats_and_int16(types, [](auto in) { return relu(in.a() - in.b()); });

    case Opcode::vaxpy: return on_accumulators(types, [](auto in) { return in.as_dst(in.a() * in.scalar) + in.dst(); });
    case Opcode::vmla:  return on_accumulators(types, [](auto in) { return in.as_dst(in.a() * in.b()) + in.dst(); });
    case Opcode::vmadd: return on_floats(types, [](auto in) { return in.as_dst(in.a() * in.dst()) + in.b(); });
    case Opcode::vmaddrelu:
      return on_floats(types, [](auto in) { return relu(in.as_dst(in.a() * in.dst()) + in.b()); });

    case Opcode::vnot: return on_bits<int16_t, uint16_t>(types, [](auto in) { return ~in.a(); });
    case Opcode::vand: return on_bits<int16_t, uint16_t>(types, [](auto in) { return in.a() & in.b(); });
    case Opcode::vor:  return on_bits<int16_t, uint16_t>(types, [](auto in) { return in.a() | in.b(); });
    case Opcode::vshl: return on_bits<int16_t, uint16_t, int32_t, uint32_t>(types, ShiftedLeft{});
    case Opcode::vshr: return on_bits<int16_t, uint16_t, int32_t, uint32_t>(types, ShiftedRight{});

    case Opcode::vector_dup: return is_short ? fill_loop<uint16_t> : is_word ? fill_loop<uint32_t> : nullptr;
    case Opcode::vcopy:      return is_short ? copy_loop<uint16_t> : is_word ? copy_loop<uint32_t> : nullptr;
    case Opcode::vsel:       return is_short ? select_loop<uint16_t> : is_word ? select_loop<int32_t> : nullptr;

    case Opcode::vconv: return cast_loop(types);
    case Opcode::vconv_deq:
      return on_float<half, int32_t>(types, [](auto in) { return in.a() * scalar_in_every_lane<half>(in.work.scalar); });
    case Opcode::vconv_deqs162b8:
    case Opcode::vconv_vdeqs162b8:
      return types.are<int8_t, int16_t>() || types.are<uint8_t, int16_t>() ? dequantize_loop : nullptr;
    case Opcode::vaddreluconv:
      return on_narrowing_pairs(types, [](auto in) { return relu_without_nan(in.as_src(in.a() + in.b())); });
    case Opcode::vsubreluconv:
      return on_narrowing_pairs(types, [](auto in) { return relu_without_nan(in.as_src(in.a() - in.b())); });
    case Opcode::vmulconv: {
      const auto formula = [](auto in) { return in.as_src(in.a() * in.b()); };
      return any_of(on_float<int8_t, half>(types, formula), on_float<uint8_t, half>(types, formula));
    }

    case Opcode::vcmp:
    case Opcode::vcmpv:
    case Opcode::vcmpvs:
      return src == DType::f32 ? compare_loop<float> : src == DType::f16 ? compare_loop<half> :
             src == DType::s32 ? compare_loop<int32_t> : nullptr;

    case Opcode::vcadd:
    case Opcode::vcgadd:
    case Opcode::vcpadd: return folding(types, [](auto in, Floats a, Floats b) { return in.as_dst(a + b); });
    case Opcode::vcmax:
    case Opcode::vcgmax: return folding(types, [](auto, Floats a, Floats b) { return larger(a, b); });
    case Opcode::vcmin:
    case Opcode::vcgmin: return folding(types, [](auto, Floats a, Floats b) { return smaller(a, b); });

    default: return nullptr;
  }
  // clang-format on
}

}  // namespace aivsim::isa::AIVSIM_SIMD
