#include <cmath>
#include <optional>

#include "tests/vector/trial.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

struct Reduced {
  Exact value;
  uint32_t lane;
};

/// Nothing if no lane is enabled.
using Partial = std::optional<Reduced>;

Partial combine(ReduceType kind, DType type, Partial a, Partial b, bool saturate) {
  if (!a && !b) return {};
  if (kind == ReduceType::SUM) return Reduced{rounded(type, (a ? a->value : 0) + (b ? b->value : 0), saturate), 0};
  if (!a || !b) return a ? a : b;
  if (std::isnan(a->value) || std::isnan(b->value)) return std::isnan(a->value) ? a : b;
  const bool wants_max = kind == ReduceType::MAX;
  if (a->value == b->value) return Reduced{std::signbit(a->value) == wants_max ? b->value : a->value, a->lane};
  return (a->value > b->value) == wants_max ? a : b;
}

std::vector<Partial> tree(ReduceType kind, DType type, std::vector<Partial> level, size_t results,
                          bool saturate = false) {
  while (level.size() > results) {
    for (size_t index = 0; index < level.size() / 2; ++index) {
      level[index] = combine(kind, type, level[2 * index], level[2 * index + 1], saturate);
    }
    level.resize(level.size() / 2);
  }
  return level;
}

std::vector<Partial> enabled_lanes(Memory& memory, DType type, const Strided& src, const Coverage& coverage,
                                   uint32_t repeat) {
  std::vector<Partial> lanes(coverage.per_repeat);
  for (uint32_t lane = 0; lane < lanes.size(); ++lane) {
    if (coverage.has(repeat, lane)) lanes[lane] = Reduced{memory.get(type, src.bit(type, repeat, lane)), lane};
  }
  return lanes;
}

/// Few enough values for ties, and in some runs any value at all.
Memory reducible(Dice& dice, DType type, uint32_t address, uint32_t bytes, bool wild) {
  Memory memory = Dice::memory();
  for (uint32_t index = 0; index < bytes / isa::bytes_of(type); ++index) {
    memory.set_element(type, address, index,
                       wild && dice.chance(8) ? dice.element(type) : encode(type, dice.between(0, 300) / 7.0L - 20));
  }
  memory.forget_accesses();
  return memory;
}

enum class Span { pair, block, repeat };

template <typename T, ReduceType kind>
void reduce_by_either_name(Span span, bool old_name, const LocalTensor<T>& dst, uint32_t dst_stride,
                           const Strided& from, const Coverage& coverage, ReduceOrder order) {
  const auto src = at<T>(from.address);
  const vec::Mask mask = mask_for(coverage);
  const uint32_t repeats = coverage.repeats;
#define STRIDES dst_stride, from.block_stride, from.repeat_stride
  if (span == Span::pair) {
    if (old_name) return PairReduceSum(dst, src, repeats, mask, STRIDES);
    return ReducePairElem<ReduceType::SUM>(dst, src, mask, repeats, STRIDES);
  }
  if (span == Span::block) {
    if (!old_name) return ReduceDataBlock<kind>(dst, src, mask, repeats, STRIDES);
    if (kind == ReduceType::SUM) return BlockReduceSum(dst, src, repeats, mask, STRIDES);
    if (kind == ReduceType::MAX) return BlockReduceMax(dst, src, repeats, mask, STRIDES);
    return BlockReduceMin(dst, src, repeats, mask, STRIDES);
  }
  if (!old_name) return ReduceRepeat<kind>(dst, src, mask, repeats, STRIDES, order);
  if (kind == ReduceType::MAX) return WholeReduceMax(dst, src, mask, repeats, STRIDES, order);
  if (kind == ReduceType::MIN) return WholeReduceMin(dst, src, mask, repeats, STRIDES, order);
  if (coverage.form != Coverage::Form::lanes) return WholeReduceSum(dst, src, mask, repeats, STRIDES);
  RepeatReduceSum(dst, src, repeats, coverage.number, 0, from.block_stride, dst_stride, from.repeat_stride);
#undef STRIDES
}

template <typename T, ReduceType kind>
void check_partial_reductions() {
  constexpr DType type = isa::dtype_of<T>;
  constexpr DType index_type = sizeof(T) == 2 ? DType::u16 : DType::u32;
  Dice dice(sizeof(T) * 10 + static_cast<int>(kind));
  const std::array memories{reducible(dice, type, region1, Dice::reach, false),
                            reducible(dice, type, region1, Dice::reach, true)};
  for (int round = 0; round < 60; ++round) {
    const Coverage coverage = dice.coverage(256 / sizeof(T), static_cast<Coverage::Form>(dice.between(1, 3)));
    const auto span = static_cast<Span>(dice.between(kind == ReduceType::SUM ? 0 : 1, 2));
    const bool indexed = span == Span::repeat && kind != ReduceType::SUM, saturate = dice.chance(4),
               old_name = dice.chance(2);
    const auto order = indexed ? static_cast<ReduceOrder>(dice.between(0, 3)) : ReduceOrder::ORDER_ONLY_VALUE;
    const uint32_t results = span == Span::pair ? coverage.per_repeat / 2 : span == Span::block ? 8 : 1;
    const uint32_t unit = order == ReduceOrder::ORDER_ONLY_INDEX   ? 4
                          : order == ReduceOrder::ORDER_ONLY_VALUE ? results * sizeof(T)
                                                                   : 2 * sizeof(T);
    const uint32_t dst = unit * dice.between(0, 3), stride = dice.between(1, 3);
    const Strided src = dice.strided(1, type, coverage, false);
    CAPTURE(sizeof(T), static_cast<int>(kind), round);

    Memory expected = memories[round % 2];
    for (uint32_t repeat = 0; repeat < coverage.repeats; ++repeat) {
      const uint32_t to = dst + repeat * stride * unit;
      uint32_t place = 0;
      for (const Partial& result :
           tree(kind, type, enabled_lanes(expected, type, src, coverage, repeat), results, saturate)) {
        const uint32_t value_place = order == ReduceOrder::ORDER_INDEX_VALUE ? 1 : place++;
        if (!result) continue;
        if (order == ReduceOrder::ORDER_ONLY_INDEX) {
          expected.set_element(DType::u32, to, 0, result->lane);
          continue;
        }
        expected.set_element(type, to, value_place, encode(type, result->value, RoundMode::CAST_RINT, saturate));
        if (order != ReduceOrder::ORDER_ONLY_VALUE) expected.set_element(index_type, to, 1 - value_place, result->lane);
      }
    }
    require_same(attempt(memories[round % 2],
                         [&] {
                           SetSaturationFlag<SaturationMode::FLOAT>(saturate);
                           reduce_by_either_name<T, kind>(span, old_name, at<T>(dst), stride, src, coverage, order);
                         }),
                 expected);
  }
}

TEMPLATE_TEST_CASE("Pairs, blocks and repeats reduce as a tree of neighbours, under any mask and strides", "", half,
                   float) {
  check_partial_reductions<TestType, ReduceType::SUM>();
  check_partial_reductions<TestType, ReduceType::MAX>();
  check_partial_reductions<TestType, ReduceType::MIN>();
}

TEMPLATE_TEST_CASE("ReduceSum adds its repeats in sequence with a count, and as a tree with a mask", "", half, float) {
  constexpr DType type = isa::dtype_of<TestType>;
  constexpr uint32_t lanes = 256 / sizeof(TestType);
  Dice dice(3);
  const Memory before = reducible(dice, type, region1, 2 * Memory::region, false);
  for (const uint32_t repeats : {1U, 2U, 7U, lanes, lanes + 1, 300U}) {
    CAPTURE(repeats);
    const Strided src{region1, 1, repeats > 7 ? 1U : 8U};
    const Coverage coverage{Coverage::Form::lanes, lanes, repeats, dice.between(1, lanes), {}};
    Memory reference = before;
    std::vector<Partial> sums(lanes * lanes);
    for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
      sums[repeat] = tree(ReduceType::SUM, type, enabled_lanes(reference, type, src, coverage, repeat), 1)[0];
    }
    reference.set_values(type, 0, {tree(ReduceType::SUM, type, sums, 1)[0].value_or(Reduced{}).value});
    require_values(attempt(before,
                           [&] {
                             ReduceSum(at<TestType>(0), at<TestType>(region1), at<TestType>(unwritten), coverage.number,
                                       repeats, src.repeat_stride);
                           }),
                   reference);
  }
  for (const uint32_t count : {1U, lanes, lanes + 1, 4000U}) {
    const Coverage coverage{Coverage::Form::count, lanes, (count + lanes - 1) / lanes, count, {}};
    Memory reference = before;
    Partial sum;
    for (uint32_t repeat = 0; repeat < coverage.repeats; ++repeat) {
      const Partial part =
          tree(ReduceType::SUM, type, enabled_lanes(reference, type, {region1, 1, 8}, coverage, repeat), 1)[0];
      sum = combine(ReduceType::SUM, type, sum, part, false);
    }
    reference.set_values(type, sizeof(TestType), {sum.value_or(Reduced{}).value});
    TestType in_register = 0;
    const Trial trial = attempt(before, [&] {
      ReduceSum(at<TestType>(sizeof(TestType)), at<TestType>(region1), at<TestType>(region3), count);
      in_register = GetAccVal<TestType>();
    });
    require_same(trial, reference);
    CHECK(trial.sequence() == "vcadd V_S V_S store S_V S_MTE3 V_S");
    CHECK(static_cast<float>(in_register) == sum.value_or(Reduced{}).value);
  }
}

TEMPLATE_TEST_CASE("ReduceMax and ReduceMin find the first extreme and its index", "", half, float) {
  constexpr DType type = isa::dtype_of<TestType>;
  constexpr DType index_type = sizeof(TestType) == 2 ? DType::u16 : DType::u32;
  constexpr uint32_t lanes = 256 / sizeof(TestType), most = 3 * Memory::region / sizeof(TestType);
  Dice dice(4);
  const Memory noise = reducible(dice, type, region1, 3 * Memory::region, false);
  for (const uint32_t count :
       {1U, lanes - 1, lanes, lanes + 1, 5 * lanes, lanes * lanes / 2, lanes * lanes / 2 + lanes + 3, most}) {
    for (int variant = 0; variant < 8; ++variant) {
      const bool largest = variant % 2 == 0, with_index = variant / 2 % 2 == 0, in_place = variant >= 4;
      const uint32_t winner = dice.chance(3) ? count - 1 : dice.between(0, count - 1);
      CAPTURE(count, variant, winner);
      Memory before = noise;
      for (const uint32_t index : {winner, dice.between(winner, count - 1)})
        before.set_element(type, region1, index, encode(type, largest ? 99 : -99));
      const Trial trial = attempt(before, [&] {
        const auto dst = at<TestType>(0), src = at<TestType>(region1),
                   scratch = at<TestType>(in_place ? region1 : unwritten);
        largest ? ReduceMax(dst, src, scratch, count, with_index) : ReduceMin(dst, src, scratch, count, with_index);
      });
      before.set_values(type, 0, {largest ? 99.0L : -99.0L});
      if (with_index) before.set_element(index_type, 0, 1, winner);
      if (in_place)
        std::copy(trial.after.bytes.begin() + region1, trial.after.bytes.end(), before.bytes.begin() + region1);
      require_values(trial, before);
    }
  }
}

TEST_CASE("The index of ReduceMax counts the gaps between repeats") {
  Memory before;
  before.set_element(DType::f32, region1, 299 * 16 + 5, encode(DType::f32, 7));
  before.set_element(DType::f32, region1, 6, encode(DType::f32, 8));
  const Trial trial =
      attempt(before, [] { ReduceMax(at<float>(0), at<float>(region1), at<float>(unwritten), 6, 300, 2, true); });
  CHECK(trial.after.values(DType::u32, 0, 2) == std::vector<Exact>{0x40E00000, 299 * 16 + 5});
}

TEST_CASE("A whole reduction hides the syncs with which Scalar delivers its result") {
  const auto sequence = [](int count, bool with_index) {
    return attempt([=] { ReduceMax(at<float>(0), at<float>(region1), at<float>(region2), count, with_index); })
        .sequence();
  };
  CHECK(sequence(64, true) == "vcmax");
  CHECK(sequence(64, false) == "vcmax V_S load store S_V S_MTE3");
  CHECK(sequence(256, false) == "vcmax bar vcmax bar vcmax V_S load store S_V S_MTE3");
  CHECK(sequence(0, false).empty());
}

TEST_CASE("The register of the last extreme counts its index over all repeats") {
  Memory before;
  before.set_element(DType::f32, region1, 150, encode(DType::f32, -4));
  float value = 0, index = 0;
  attempt(before, [&] {
    WholeReduceMin(at<float>(0), at<float>(region1), 64, 4, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
    GetReduceMaxMinCount(value, index);
  });
  CHECK(value == -4);
  CHECK(isa::bits_of_float(index) == 150);
}

}  // namespace
}  // namespace aivsim::test
