// The shapes of loop into which formulas.h puts each operation's formula.
#pragma once

#include "isa/vector/simd/functions.h"

namespace aivsim::isa::AIVSIM_SIMD {

template <typename T>
AIVSIM_INLINE Floats scalar_in_every_lane(uint64_t pattern) {
  if constexpr (is_short_float<T>) return widen<T>(Halves{} + static_cast<uint16_t>(pattern));
  return from_bits(all(static_cast<int32_t>(pattern)));
}

/// What a formula sees of some lanes. It loads only what it names.
template <typename Dst, typename Src>
struct FloatLanes {
  AIVSIM_INLINE Floats a() const { return load<Src>(work.src0, lane); }
  AIVSIM_INLINE Floats b() const { return load<Src>(work.src1, lane); }
  AIVSIM_INLINE Floats dst() const { return load<Dst>(work.dst, lane); }
  AIVSIM_INLINE Floats as_dst(Floats x) const { return rounded<Dst>(x, work.saturate_float); }
  AIVSIM_INLINE Floats as_src(Floats x) const { return rounded<Src>(x, work.saturate_float); }

  const LaneWork& work;
  size_t lane;
  Floats scalar;
};

template <typename Src>
struct IntegerLane {
  using Type = Src;
  AIVSIM_INLINE int64_t a() const { return read<Src>(work.src0 + lane * sizeof(Src)); }
  AIVSIM_INLINE int64_t b() const { return read<Src>(work.src1 + lane * sizeof(Src)); }

  const LaneWork& work;
  size_t lane;
  int64_t scalar;
};

// Each loop works on a copy of its arguments, which its stores cannot change.
#define AIVSIM_LOOP inline __attribute__((flatten)) void

template <typename Dst, typename Src, typename Formula, bool takes_mode = false>
AIVSIM_LOOP float_loop(const LaneWork& arguments) {
  const LaneWork work = arguments;
  const Floats scalar = scalar_in_every_lane<Src>(work.scalar);
  const RoundMode mode = takes_mode ? static_cast<RoundMode>(work.mode) : RoundMode::CAST_RINT;
  for (size_t lane = 0; lane < work.lanes; lane += width) {
    store<Dst>(work, lane, Formula{}(FloatLanes<Dst, Src>{work, lane, scalar}), mode);
  }
}

enum class Overflow { wraps, by_int_flag, by_cast_flag };

template <typename Dst, typename Src, typename Formula, Overflow overflow>
AIVSIM_LOOP integer_loop(const LaneWork& arguments) {
  const LaneWork work = arguments;
  const auto exact = [&](size_t lane) -> int64_t {
    return Formula{}(IntegerLane<Src>{work, lane, static_cast<Src>(work.scalar)});
  };
  if (overflow != Overflow::wraps && (overflow == Overflow::by_int_flag ? work.saturate_int : work.saturate_cast)) {
    for (size_t lane = 0; lane < work.lanes; ++lane) {
      write(work.dst + lane * sizeof(Dst), static_cast<Dst>(clamped<Dst>(exact(lane))));
    }
    return;
  }
  for (size_t lane = 0; lane < work.lanes; ++lane) write(work.dst + lane * sizeof(Dst), static_cast<Dst>(exact(lane)));
}

template <typename Src>
AIVSIM_LOOP integer_to_float_loop(const LaneWork& arguments) {
  const LaneWork work = arguments;
  const auto mode = static_cast<RoundMode>(work.mode);
  if (sizeof(Src) == sizeof(float) && mode <= RoundMode::CAST_RINT) {
    for (size_t lane = 0; lane < work.lanes; lane += width) write(work.dst + lane * 4, load<int32_t>(work.src0, lane));
    return;
  }
  for (size_t lane = 0; lane < work.lanes; ++lane) {
    write(work.dst + lane * 4, float_of_integer(read<Src>(work.src0 + lane * sizeof(Src)), mode));
  }
}

/// int16_t to bytes, by one word of scale, offset and sign for all lanes, or by sixteen in turn.
AIVSIM_LOOP dequantize_loop(const LaneWork& arguments) {
  const LaneWork work = arguments;
  for (size_t lane = 0; lane < work.lanes; ++lane) {
    const uint64_t word = work.table != nullptr ? read<uint64_t>(work.table + lane % 16 * 8) : work.scalar;
    const Floats product = from_bits(all(static_cast<int32_t>(word & 0xFFFFE000))) *
                           static_cast<float>(read<int16_t>(work.src0 + lane * 2));
    const auto offset = static_cast<float>(static_cast<int32_t>((word >> 37 & 0x1FF) ^ 0x100) - 0x100);
    const Floats whole = integral(product + offset, RoundMode::CAST_RINT);
    const Ints result = (word >> 46 & 1) != 0 ? integers_of<int8_t>(whole, true) : integers_of<uint8_t>(whole, true);
    work.dst[lane] = static_cast<uint8_t>(result[0]);
  }
}

template <typename T>
AIVSIM_LOOP fill_loop(const LaneWork& arguments) {
  const LaneWork work = arguments;
  const Register<T> pattern = Register<T>{} + static_cast<T>(work.scalar);
  for (size_t lane = 0; lane < work.lanes; lane += width) write(work.dst + lane * sizeof(T), pattern);
}

template <typename T>
AIVSIM_LOOP copy_loop(const LaneWork& work) {
  __builtin_memmove(work.dst, work.src0, work.lanes * sizeof(T));
}

/// Nothing holds of a NaN, not even "not equal".
AIVSIM_INLINE Ints holds(AscendC::CMPMODE mode, Floats a, Floats b) {
  switch (mode) {
    case AscendC::CMPMODE::LT:
      return a < b;
    case AscendC::CMPMODE::GT:
      return a > b;
    case AscendC::CMPMODE::EQ:
      return a == b;
    case AscendC::CMPMODE::LE:
      return a <= b;
    case AscendC::CMPMODE::GE:
      return a >= b;
    default:
      return (a < b) | (a > b);
  }
}

template <typename T>
AIVSIM_LOOP compare_loop(const LaneWork& arguments) {
  const LaneWork work = arguments;
  const Floats scalar = scalar_in_every_lane<T>(work.scalar);
  const auto test = [&](size_t lane) {
    if constexpr (std::is_integral_v<T>) {
      return load_ints<T>(work.src0, lane) == (work.src1 != nullptr ? load_ints<T>(work.src1, lane) : bits(scalar));
    } else {
      const Floats b = work.src1 != nullptr ? load<T>(work.src1, lane) : scalar;
      return holds(static_cast<AscendC::CMPMODE>(work.mode), load<T>(work.src0, lane), b);
    }
  };
  for (size_t lane = 0; lane < work.lanes; lane += 8) {
    uint32_t byte = 0;
    for (uint32_t part = 0; part < 8; part += width) byte |= bit_for_each(test(lane + part)) << part;
    work.dst[lane / 8] = static_cast<uint8_t>(byte);
  }
}

template <typename T>
AIVSIM_LOOP select_loop(const LaneWork& arguments) {
  const LaneWork work = arguments;
  const Ints scalar = all(static_cast<int32_t>(work.scalar));
  for (size_t lane = 0; lane < work.lanes; lane += width) {
    const Ints first = (all(work.table[lane / 8] >> lane % 8) & lane_bits()) != 0;
    const Ints second = work.src1 != nullptr ? load_ints<T>(work.src1, lane) : scalar;
    store_ints<T>(work.dst, lane, first ? load_ints<T>(work.src0, lane) : second);
  }
}

/// The hardware's tree of neighbouring pairs. It may write a lane group where it has fewer results.
template <typename T, typename Formula>
AIVSIM_LOOP fold_loop(const LaneWork& arguments) {
  const LaneWork work = arguments;
  Floats level[256 / sizeof(T) / width];
  size_t used = sizeof level / sizeof level[0];
  for (size_t index = 0; index < used; ++index) level[index] = load<T>(work.src0, index * width);
  const FloatLanes<T, T> lanes{work, 0, {}};
  for (uint32_t folded = 1; folded < work.fold; folded *= 2) {
    const size_t other = used > 1 ? 1 : 0;
    used -= other * used / 2;
    for (size_t index = 0; index < used; ++index) {
      const Floats low = level[2 * index], high = level[2 * index + other];
      level[index] = Formula{}(lanes, every_other<0>(low, high), every_other<1>(low, high));
    }
  }
  for (size_t index = 0; index < used; ++index) store<T>(work, index * width, level[index], RoundMode::CAST_RINT);
}

#undef AIVSIM_LOOP

}  // namespace aivsim::isa::AIVSIM_SIMD
