// Each lane-wise API, for each of its types, against a formula over exact numbers.
#include <cmath>

#include "tests/vector/trial.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

struct LaneCall {
  template <typename T>
  T scalar() const {
    return vec::scalar_of_bits<T>(scalar_bits);
  }
  UnaryRepeatParams unary() const {
    return UnaryRepeatParams(dst.block_stride, a.block_stride, dst.repeat_stride, a.repeat_stride);
  }
  BinaryRepeatParams binary() const {
    return BinaryRepeatParams(dst.block_stride, a.block_stride, b.block_stride, dst.repeat_stride, a.repeat_stride,
                              b.repeat_stride);
  }

  Coverage coverage;
  Strided dst, a, b;
  uint64_t scalar_bits;
  RoundMode mode;
  bool saturate;
};

/// One lane. An operand counts as read once the formula asks for it.
struct Lane {
  Exact a() const { return memory.get(src_type, call.a.bit(src_type, repeat, lane)); }
  Exact b() const { return memory.get(src_type, call.b.bit(src_type, repeat, lane)); }
  Exact dst() const { return memory.get(dst_type, call.dst.bit(dst_type, repeat, lane)); }
  Exact scalar() const { return decode(src_type, call.scalar_bits); }
  Exact as_dst(Exact value) const { return rounded(dst_type, value, call.saturate); }
  Exact as_src(Exact value) const { return rounded(src_type, value, call.saturate || !is_float(src_type)); }

  Memory& memory;
  const LaneCall& call;
  DType dst_type, src_type;
  uint32_t repeat, lane;
};

using Formula = Exact (*)(const Lane&);

struct Form {
  DType dst, src;
  void (*run)(const LaneCall&);
};

enum class Rule {
  arithmetic,  ///< integers wrap, or clamp under the INT flag
  bits,        ///< the flags change nothing
  shift,       ///< the same, with a scalar up to the width
  narrowing,   ///< integers always clamp
  cast,        ///< integers clamp until the CAST flag is cleared
};

void make_pairs_agree(Coverage& coverage) {
  coverage.number += coverage.number % 2;
  for (uint64_t& word : coverage.words) word = (word & 0x5555555555555555) * 3;
}

void check_lanes(const Form& form, Formula formula, Rule rule, RoundMode mode, uint64_t seed) {
  Dice dice(seed);
  Memory before = Dice::memory();
  dice.fill(before, form.dst, region0, Dice::reach / 2);
  for (const uint32_t region : {region1, region2}) dice.fill(before, form.src, region, Dice::reach / 2);
  before.forget_accesses();
  for (int round = 0; round < 8; ++round) {
    const uint32_t lanes = 2048 / std::max(isa::bits_of(form.dst), isa::bits_of(form.src));
    Coverage coverage = dice.coverage(lanes, static_cast<Coverage::Form>(round % 4));
    if (form.dst == DType::s4 || form.src == DType::s4) make_pairs_agree(coverage);
    LaneCall call{coverage,
                  dice.strided(0, form.dst, coverage, true),
                  dice.strided(1, form.src, coverage, false),
                  dice.strided(2, form.src, coverage, false),
                  rule == Rule::shift ? dice.between(0, isa::bits_of(form.src)) : dice.element(form.src),
                  mode,
                  dice.chance(3)};
    if (form.dst == form.src && dice.chance(4)) call.a = call.dst;
    CAPTURE(isa::name_of(form.dst), isa::name_of(form.src), static_cast<int>(mode), round, call.saturate);

    const bool clamps = rule == Rule::narrowing || (rule == Rule::cast) != call.saturate;
    const bool saturates = rule != Rule::bits && rule != Rule::shift && (is_float(form.dst) ? call.saturate : clamps);
    Memory expected = before;
    for (uint32_t repeat = 0; repeat < coverage.repeats; ++repeat) {
      for (uint32_t lane = 0; lane < lanes; ++lane) {
        if (!coverage.has(repeat, lane)) continue;
        const Exact result = formula({expected, call, form.dst, form.src, repeat, lane});
        expected.set_bits(form.dst, call.dst.bit(form.dst, repeat, lane), encode(form.dst, result, mode, saturates));
      }
    }
    require_same(attempt(before,
                         [&] {
                           SetSaturationFlag<SaturationMode::FLOAT>(call.saturate);
                           SetSaturationFlag<SaturationMode::INT>(call.saturate);
                           SetSaturationFlag<SaturationMode::CAST>(rule != Rule::cast || !call.saturate);
                           SetDeqScale(half(0.375F));
                           form.run(call);
                         }),
                 expected);
  }
}

void check_api(const char* name, const std::vector<Form>& forms, Formula formula, Rule rule = Rule::arithmetic) {
  INFO(name);
  uint64_t seed = 0;
  for (const char letter : std::string_view(name)) seed = seed * 131 + letter;
  for (const Form& form : forms) check_lanes(form, formula, rule, RoundMode::CAST_RINT, ++seed);
}

// A form calls its API with a count, or else with a mask, repeats and strides.
#define VECTOR_FORM(Api, Dst, Src, strides, ...)                                                     \
  Form {                                                                                             \
    isa::dtype_of<Dst>, isa::dtype_of<Src>, [](const LaneCall& c) {                                  \
      const auto dst = at<Dst>(c.dst.address);                                                       \
      const auto a = at<Src>(c.a.address);                                                           \
      if (c.coverage.form == Coverage::Form::count) return Api(dst, __VA_ARGS__, c.coverage.number); \
      Api(dst, __VA_ARGS__, mask_for(c.coverage), c.coverage.repeats, c.strides());                  \
    }                                                                                                \
  }
#define UNARY(Api, Dst, Src) VECTOR_FORM(Api, Dst, Src, unary, a)
#define SCALAR(Api, Dst, Src) VECTOR_FORM(Api, Dst, Src, unary, a, c.scalar<Src>())
#define BINARY(Api, Dst, Src) VECTOR_FORM(Api, Dst, Src, binary, a, at<Src>(c.b.address))
#define CAST(Dst, Src) VECTOR_FORM(Cast, Dst, Src, unary, a, c.mode)
#define FLOATS(KIND, Api) KIND(Api, half, half), KIND(Api, float, float)
#define SHORTS(KIND, Api) KIND(Api, int16_t, int16_t), KIND(Api, uint16_t, uint16_t)
#define NUMBERS(KIND, Api) FLOATS(KIND, Api), KIND(Api, int16_t, int16_t), KIND(Api, int32_t, int32_t)
#define INTEGERS(KIND, Api) SHORTS(KIND, Api), KIND(Api, int32_t, int32_t), KIND(Api, uint32_t, uint32_t)
#define FORMULA(...) [](const Lane& in) -> Exact { return __VA_ARGS__; }

Exact maximum(Exact a, Exact b) {
  if (std::isnan(a) || std::isnan(b)) return NAN;
  return a > b || (a == b && std::signbit(b)) ? a : b;
}
Exact minimum(Exact a, Exact b) { return -maximum(-a, -b); }
Exact positive_part(Exact value) { return value > 0 ? value : 0; }
int64_t integer(Exact value) { return static_cast<int64_t>(value); }

/// Nine significant bits of `x` to the `power`, taken at the middle of one of `intervals` parts of its octave.
Exact estimate_of(Exact x, Exact power, int intervals) {
  if (x == 0 || !std::isfinite(x)) return power == -1 ? 1 / x : 1 / std::sqrt(x);
  const Exact width = std::ldexp(1.0L, std::ilogb(x)) / intervals;
  const Exact exact = std::pow(std::trunc(x / width) * width + std::copysign(width / 2, x), power);
  if (std::isnan(exact)) return exact;
  const Exact step = std::ldexp(1.0L, std::ilogb(exact) - 8);
  return std::round(exact / step) * step;
}

Exact shifted_left(const Lane& in) {
  const Exact product = std::ldexp(in.a(), static_cast<int>(in.scalar()));
  if (in.src_type == DType::u16 || in.src_type == DType::u32) return product;
  const Exact half_range = std::ldexp(1.0L, static_cast<int>(isa::bits_of(in.src_type)) - 1);
  return product - std::floor(product / half_range) * half_range - (in.a() < 0 ? half_range : 0);
}

TEST_CASE("Arithmetic on two tensors matches its formula under any mask and strides") {
  check_api("Add", {NUMBERS(BINARY, Add)}, FORMULA(in.a() + in.b()));
  check_api("Sub", {NUMBERS(BINARY, Sub)}, FORMULA(in.a() - in.b()));
  check_api("Mul", {NUMBERS(BINARY, Mul)}, FORMULA(in.a() * in.b()));
  check_api("Div", {FLOATS(BINARY, Div)}, FORMULA(in.a() / in.b()));
  check_api("Max", {NUMBERS(BINARY, Max)}, FORMULA(maximum(in.a(), in.b())));
  check_api("Min", {NUMBERS(BINARY, Min)}, FORMULA(minimum(in.a(), in.b())));
  check_api("AddRelu", {FLOATS(BINARY, AddRelu), BINARY(AddRelu, int16_t, int16_t)},
            FORMULA(maximum(in.a() + in.b(), 0)));
  check_api("SubRelu", {FLOATS(BINARY, SubRelu), BINARY(SubRelu, int16_t, int16_t)},
            FORMULA(maximum(in.a() - in.b(), 0)));
}

TEST_CASE("Arithmetic on one tensor matches its formula under any mask and strides") {
  check_api("Adds", {NUMBERS(SCALAR, Adds)}, FORMULA(in.a() + in.scalar()));
  check_api("Muls", {NUMBERS(SCALAR, Muls)}, FORMULA(in.a() * in.scalar()));
  check_api("Maxs", {NUMBERS(SCALAR, Maxs)}, FORMULA(maximum(in.a(), in.scalar())));
  check_api("Mins", {NUMBERS(SCALAR, Mins)}, FORMULA(minimum(in.a(), in.scalar())));
  check_api("LeakyRelu", {FLOATS(SCALAR, LeakyRelu)}, FORMULA(in.a() < 0 ? in.a() * in.scalar() : in.a()));
  check_api("Abs", {FLOATS(UNARY, Abs)}, FORMULA(std::abs(in.a())));
  check_api("Relu", {FLOATS(UNARY, Relu), UNARY(Relu, int32_t, int32_t)}, FORMULA(maximum(in.a(), 0)));
  check_api("Sqrt", {FLOATS(UNARY, Sqrt)}, FORMULA(std::sqrt(in.a())));
  check_api("Reciprocal", {FLOATS(UNARY, Reciprocal)}, FORMULA(estimate_of(in.a(), -1, 256)));
  check_api("Rsqrt", {FLOATS(UNARY, Rsqrt)}, FORMULA(estimate_of(in.a(), -0.5L, 128)));
  // For float these two are not always correctly rounded, and have a test of their own.
  check_api("Exp", {UNARY(Exp, half, half)}, FORMULA(rounded(DType::f32, std::exp(in.a()))));
  check_api("Ln", {UNARY(Ln, half, half)}, FORMULA(rounded(DType::f32, std::log(in.a()))));
}

TEST_CASE("A multiply-add rounds its product first, and reads its destination") {
  check_api("Axpy", {FLOATS(SCALAR, Axpy), SCALAR(Axpy, float, half)},
            FORMULA(in.as_dst(in.a() * in.scalar()) + in.dst()));
  check_api("MulAddDst", {FLOATS(BINARY, MulAddDst), BINARY(MulAddDst, float, half)},
            FORMULA(in.as_dst(in.a() * in.b()) + in.dst()));
  check_api("FusedMulAdd", {FLOATS(BINARY, FusedMulAdd)}, FORMULA(in.as_dst(in.a() * in.dst()) + in.b()));
  check_api("MulAddRelu", {FLOATS(BINARY, MulAddRelu), BINARY(FusedMulAddRelu, half, half)},
            FORMULA(maximum(in.as_dst(in.a() * in.dst()) + in.b(), 0)));
}

TEST_CASE("Logic and shifts match their formulas under any mask and strides") {
  check_api("Not", {SHORTS(UNARY, Not)}, FORMULA(-1 - in.a()), Rule::bits);
  check_api("And", {SHORTS(BINARY, And)}, FORMULA(integer(in.a()) & integer(in.b())), Rule::bits);
  check_api("Or", {SHORTS(BINARY, Or)}, FORMULA(integer(in.a()) | integer(in.b())), Rule::bits);
  check_api("ShiftLeft", {INTEGERS(SCALAR, ShiftLeft)}, shifted_left, Rule::shift);
  check_api("ShiftRight", {INTEGERS(SCALAR, ShiftRight)}, FORMULA(std::floor(in.a() / std::exp2(in.scalar()))),
            Rule::shift);

  Memory before;
  before.set_values(DType::s16, region1, {5, 6, -5, -6, 32767});
  const Trial trial = attempt(before, [] { ShiftRight(at<int16_t>(0), at<int16_t>(region1), 2, 5, 1, {}, true); });
  CHECK(trial.after.values(DType::s16, 0, 5) == std::vector<Exact>{1, 2, -1, -1, 8192});
}

TEST_CASE("The operations that narrow their result round and clamp it") {
  check_api("AddReluCast",
            {BINARY(AddReluCast, half, float), BINARY(AddReluCast, int8_t, half), BINARY(AddReluCast, int8_t, int16_t)},
            FORMULA(positive_part(in.as_src(in.a() + in.b()))), Rule::narrowing);
  check_api("SubReluCast",
            {BINARY(SubReluCast, half, float), BINARY(SubReluCast, int8_t, half), BINARY(SubReluCast, int8_t, int16_t)},
            FORMULA(positive_part(in.as_src(in.a() - in.b()))), Rule::narrowing);
  check_api("MulCast", {BINARY(MulCast, int8_t, half), BINARY(MulCast, uint8_t, half)},
            FORMULA(in.as_src(in.a() * in.b())), Rule::narrowing);
  check_api("CastDequant", {UNARY(CastDequant, half, int32_t), UNARY(CastDeq, half, int32_t), CAST(half, int32_t)},
            FORMULA(in.a() * 0.375L));
}

TEST_CASE("Cast has exactly the pairs of types and the rounding modes of A2") {
  // A letter for each mode, in RoundMode's order.
  constexpr std::string_view letters = "nrfcazo";
  const std::vector<std::pair<Form, std::string_view>> matrix{
      {CAST(half, float), "nrfcazo"},  {CAST(bfloat16_t, float), "rfcaz"},   {CAST(int16_t, float), "rfcaz"},
      {CAST(int32_t, float), "rfcaz"}, {CAST(int64_t, float), "rfcaz"},      {CAST(float, float), "rfcaz"},
      {CAST(float, half), "n"},        {CAST(int4b_t, half), "nrfcaz"},      {CAST(int8_t, half), "nrfcaz"},
      {CAST(uint8_t, half), "nrfcaz"}, {CAST(int16_t, half), "rfcaz"},       {CAST(int32_t, half), "rfcaz"},
      {CAST(float, bfloat16_t), "n"},  {CAST(int32_t, bfloat16_t), "rfcaz"}, {CAST(half, int4b_t), "n"},
      {CAST(half, int8_t), "n"},       {CAST(half, uint8_t), "n"},           {CAST(half, int16_t), "nrfcaz"},
      {CAST(float, int16_t), "n"},     {CAST(float, int32_t), "nrfcaz"},     {CAST(int16_t, int32_t), "n"},
      {CAST(int64_t, int32_t), "n"},   {CAST(float, int64_t), "rfcaz"},      {CAST(int32_t, int64_t), "n"},
      {CAST(int8_t, int16_t), ""},     {CAST(uint8_t, int16_t), ""}};
  const Formula formula = FORMULA(in.dst_type == in.src_type ? whole(in.a(), in.call.mode) + 0 : in.a());
  uint64_t seed = 0;
  for (const auto& entry : matrix) {
    const Form& form = entry.first;
    for (size_t index = 0; index < letters.size(); ++index) {
      const auto mode = static_cast<RoundMode>(index);
      if (entry.second.find(letters[index]) != std::string_view::npos) {
        check_lanes(form, formula, Rule::cast, mode, ++seed);
        continue;
      }
      const Trial trial = attempt([&] {
        form.run({{Coverage::Form::count, 0, 1, 8, {}}, {region0}, {region1}, {}, 0, mode});
      });
      CAPTURE(isa::name_of(form.dst), isa::name_of(form.src), index);
      CHECK(trial.run.raised(isa::Code::bad_argument));
      CHECK(trial.written_ranges().empty());
    }
  }
}

TEST_CASE("CastDequant fills half of each block, with one scale or with sixteen") {
  Dice dice(5);
  Memory before = Dice::memory();
  dice.fill(before, DType::s16, region1, 512);
  VdeqInfo scales;
  for (int lane = 0; lane < 16; ++lane) {
    scales.vdeqScale[lane] = static_cast<float>(lane - 4) / 32;
    scales.vdeqOffset[lane] = static_cast<int16_t>(lane * 20 - 150);
    scales.vdeqSignMode[lane] = true;
  }
  const bool per_lane = GENERATE(false, true);
  Memory expected = before;
  for (uint32_t index = 0; index < 200; ++index) {
    const Exact x = decode(DType::s16, expected.element(DType::s16, region1, index));
    const Exact y = per_lane ? x * scales.vdeqScale[index % 16] + scales.vdeqOffset[index % 16] : x * 0.25L + 100;
    expected.set_element(DType::u8, index / 16 * 32 + (per_lane ? 16 : 0), index % 16,
                         encode(per_lane ? DType::s8 : DType::u8, y, RoundMode::CAST_RINT, true));
  }
  const Trial trial = attempt(before, [&] {
    if (per_lane) {
      SetDeqScale(at<uint64_t>(unwritten), scales);
      CastDequant(at<int8_t>(0), at<int16_t>(region1), 200);
    } else {
      // Only ten bits of the scale's fraction count.
      SetDeqScale(0.25F + 0x1p-13F, 100, false);
      CastDequant<uint8_t, int16_t, false, false>(at<uint8_t>(0), at<int16_t>(region1), 200);
    }
  });
  CHECK(trial.run.clean());
  CHECK(trial.after.values(DType::u8, 0, 512) == expected.values(DType::u8, 0, 512));
}

TEST_CASE("AddDeqRelu works through the reserved tail, 2048 elements at a time, and spoils its sources") {
  const bool by_count = GENERATE(true, false);
  constexpr uint32_t count = 2048 + 128, first = 8192, second = 20480;
  Memory before;
  std::vector<Exact> expected;
  for (uint32_t index = 0; index < count; ++index) {
    before.set_element(DType::s32, first, index, encode(DType::s32, index * 3.0L));
    before.set_element(DType::s32, second, index, encode(DType::s32, -500));
    expected.push_back(rounded(DType::f16, positive_part(index * 3.0L - 500) * 1.5L));
  }
  const Trial trial = attempt(before, [&] {
    SetDeqScale(half(1.5F));
    if (by_count) return AddDeqRelu(at<half>(0), at<int32_t>(first), at<int32_t>(second), count);
    AddDeqRelu(at<half>(0), at<int32_t>(first), at<int32_t>(second), 64, count / 64, {1, 1, 1, 4, 8, 8});
  });
  CHECK(trial.run.clean());
  CHECK(trial.after.values(DType::f16, 0, count) == expected);
  const std::string chunk = "vadd bar vconv bar vmuls bar vmuls bar vmuls bar vconv bar vector_dup bar vmax bar";
  CHECK(trial.sequence() == chunk + " " + chunk);
  CHECK(trial.after.values(DType::s32, first, 8) != before.values(DType::s32, first, 8));
}

TEST_CASE("And and Or with a count cover that many 16-bit lanes, whatever the type") {
  CHECK(attempt([] { Or(at<uint8_t>(0), at<uint8_t>(region1), at<uint8_t>(region2), 10); }).written_ranges() ==
        "[0,20)");
  const Trial trial = attempt([] { And(at<int32_t>(0), at<int32_t>(region1), at<int32_t>(region2), 10); });
  CHECK(trial.written_ranges() == "[0,20)");
}

TEST_CASE("An operator covers its whole destination") {
  Memory before;
  before.set_values(DType::f32, region1, {6, 8});
  before.set_values(DType::f32, region2, {3, 9});
  const Trial trial = attempt(before, [] {
    const auto a = at<float>(region1, 256), b = at<float>(region2, 256);
    at<float>(0, 8) = a - b;
    at<uint8_t>(32, 32) = a < b;
  });
  CHECK(trial.written_ranges() == "[0,8) [32,40)");
  CHECK(trial.after.values(DType::f32, 0, 2) == std::vector<Exact>{3, -1});
  CHECK(trial.after.bytes[32] == 0b10);
}

}  // namespace
}  // namespace aivsim::test
