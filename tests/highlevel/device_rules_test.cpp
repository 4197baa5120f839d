// What the high-level APIs do on the device beyond their formulas: syncs, scratch, masks and sources.
#include "aivsim/copy.h"
#include "aivsim/pipe.h"
#include "tests/highlevel/bench.h"
#include "tests/support/rig.h"
#include "tests/support/workspace.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

Values same(uint32_t count, double value) { return std::vector<double>(count, value); }

/// The message of the one `bad-argument`; empty if there is no finding.
std::string complaint(Bench& bench, uint32_t tmp_bytes, const Bench::CallWithTmp& call) {
  const std::vector<Finding> findings = bench.findings(tmp_bytes, call);
  if (findings.empty()) return {};
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].code == isa::Code::bad_argument);
  return findings[0].message;
}

SoftMaxTiling softmax_tiling(uint32_t rows, uint32_t columns, uint32_t size, uint32_t tmp_bytes) {
  SoftMaxTiling tiling;
  SoftMaxTilingFunc(shape_of({rows, columns}), size, tmp_bytes, tiling);
  return tiling;
}

using Floats = LocalTensor<float>;

/// Whether Scalar waits for Vector in the call, which gets three tensors of 1024 floats and 32 KB.
bool waits_for_vector(const std::function<void(Floats&, Floats&, Floats&, LocalTensor<uint8_t>&)>& call) {
  Rig rig({.auto_sync = false});
  const auto run = rig.launch([&] {
    const TPipe pipe;
    Floats dst(TPosition::VECCALC, 0, 1024), src(TPosition::VECCALC, 4096, 1024), other(TPosition::VECCALC, 8192, 1024);
    LocalTensor<uint8_t> tmp(TPosition::VECCALC, 16384, 32768);
    call(dst, src, other, tmp);
  });
  return std::ranges::any_of(run.instructions, [](const auto& recorded) {
    const auto* set = recorded.instruction.template as<isa::SetFlag>();
    return set != nullptr && set->flag.from == isa::Pipe::vector && set->flag.to == isa::Pipe::scalar;
  });
}

}  // namespace

TEST_CASE("Scalar waits for Vector only in the calls in which it does on the device") {
  const uint32_t bytes = GENERATE(800U, 32768U);
  CHECK_FALSE(waits_for_vector([&](auto& dst, auto& src, auto&, auto& tmp) {
    tmp.SetSize(bytes);
    SoftMax(dst, src, tmp, softmax_tiling(5, 128, 4, bytes));
  }));
  CHECK_FALSE(waits_for_vector([](auto& dst, auto&, auto&, auto&) { Arange(dst, 0.0f, 1.0f, 1024); }));
  CHECK_FALSE(waits_for_vector([](auto& dst, auto& src, auto& last, auto& tmp) {
    CumSum(dst, last, src, tmp, {5, 128});
  }));
  CHECK_FALSE(waits_for_vector([](auto& dst, auto& src, auto& other, auto& tmp) {
    LayerNormTiling tiling;
    GetLayerNormNDTilingInfo(shape_of({1, 5, 128, 128}), 2048, 4, false, tiling);
    LayerNorm(dst, other, other[8], src, other[128], other[256], tmp, 1e-3f, tiling);
  }));
  CHECK(waits_for_vector([](auto& dst, auto& src, auto& gamma, auto& tmp) {
    RmsNormTiling tiling;
    GetRmsNormTilingInfo(shape_of({1, 8, 128}), shape_of({1, 8, 128}), 32768, 4, tiling);
    RmsNorm(dst, src, gamma, tmp, 1e-3f, tiling);
  }));
}

TEST_CASE("Temporary space must hold what the device puts there") {
  Bench bench;
  const auto& src = bench.in<float>(uniform(DType::f32, 16, 128, -1, 1));
  const auto& dst = bench.spare<float>(2048);
  const auto erf = [&](auto& tmp) { Erf(dst, src, tmp, 256); };
  CHECK(complaint(bench, 384, erf).empty());
  CHECK(contains(complaint(bench, 352, erf), "has 352 bytes"));

  const auto softmax = [&](uint32_t planned) {
    return complaint(bench, 2048, [&](auto& tmp) { SoftMax(dst, src, tmp, softmax_tiling(16, 128, 4, planned)); });
  };
  CHECK(softmax(2048).empty());
  CHECK(softmax(32768) ==
        "the temporary tensor has 2048 bytes, and the tiling takes 16 rows at a time, which need at least 4096");

  RmsNormTiling tiling;
  REQUIRE(GetRmsNormTilingInfo(shape_of({1, 16, 128}), shape_of({1, 16, 128}), 4096, 4, tiling));
  CHECK(std::tuple(tiling.mainBsLength, tiling.loopRound, tiling.tailBsLength) == std::tuple(7U, 2U, 2U));
  CHECK(contains(complaint(bench, 2048, [&](auto& tmp) { RmsNorm(dst, src, src, tmp, 1.0f, tiling); }), "7 rows"));
}

TEST_CASE("A basic block has whole repeats and equal passes") {
  Bench bench;
  const auto& src = bench.in<float>(uniform(DType::f32, 16, 128, -1, 1));
  const auto& dst = bench.spare<float>(2048);
  const auto& sums = bench.spare<float>(256);
  const auto softmax = [&](uint32_t rows, uint32_t columns, uint32_t planned) {
    return complaint(bench, planned, [&](auto& tmp) {
      SoftMax<float, false, true>(dst, sums, sums[128], src, tmp, softmax_tiling(rows, columns, 4, planned));
    });
  };
  CHECK(softmax(8, 128, 8192).empty());
  CHECK(contains(softmax(8, 104, 8192), "8 rows of 104"));
  CHECK(contains(softmax(13, 128, 8192), "8 at a time"));
}

TEST_CASE("Only some functions may work in place") {
  Bench bench;
  auto& x = bench.in<float>(uniform(DType::f32, 1, 64, 0.1, 0.9), 0, true);
  const auto& y = bench.in<float>(same(64, 0.25));
  const auto halves = [&] { return x.ReinterpretCast<half>(); };
  const auto overlaps = [&](const Bench::CallWithTmp& call) {
    return contains(complaint(bench, 8192, call), "overlaps a source");
  };
  CHECK(overlaps([&](auto& tmp) { Sign(x, x, tmp, 64); }));
  CHECK(overlaps([&](auto& tmp) { Asin(halves(), halves(), tmp, 64); }));
  CHECK(overlaps([&](auto& tmp) { Power(x, x, 3.0f, tmp, 64); }));
  CHECK(overlaps([&](auto& tmp) { Fmod(x, y, x, tmp, 64); }));
  CHECK(overlaps([&](auto& tmp) { Sin<float, true>(x, x, tmp, 64); }));
  CHECK_FALSE(overlaps([&](auto& tmp) { Power(x, x, y, tmp, 64); }));
  CHECK_FALSE(overlaps([&](auto& tmp) { Frac(halves(), halves(), tmp, 64); }));
  CHECK_FALSE(overlaps([&](auto& tmp) { Gelu(x, x, tmp, 64); }));
}

TEST_CASE("A source that the device works in is not there afterwards") {
  const Values x = uniform(DType::f32, 2, 64, -1, 1);
  Bench bench;
  const auto& src = bench.in_out<float>(x, same(128, not_a_number));
  const auto& dst = bench.spare<float>(128);
  const auto& moments = bench.spare<float>(16);
  const auto& ones = bench.in<float>(same(64, 1));
  bench.check_once(1024, [&](auto& tmp) { Cos<float, true>(dst, src, tmp, 128); });
  LayerNormTiling tiling;
  GetLayerNormNDTilingInfo(shape_of({1, 2, 64, 64}), 4096, 4, true, tiling);
  bench.check_once(
      4096, [&](auto& tmp) { LayerNorm<float, true>(dst, moments, moments[8], src, ones, ones, tmp, 1e-3f, tiling); });
}

TEST_CASE("A selection packs a mask with longer rows, unless it is told to keep it") {
  const Values mask(2, 32, [](uint32_t row, uint32_t) { return row; });
  const Values packed(2, 32, [](uint32_t row, uint32_t column) { return row == 1 || column >= 16; });
  const bool may_reuse = GENERATE(true, false);
  Bench bench;
  const auto& src = bench.in<float>(same(32, 3));
  const auto& bytes = bench.in_out<uint8_t>(mask, may_reuse ? packed : mask);
  const auto& dst = bench.out<float>({2, 16, [](uint32_t row, uint32_t) { return row == 0 ? 3 : 7; }});
  const auto shape = masked_rows<SelectWithBytesMaskShapeInfo>(2, 16, 32);
  bench.check_once(1024, [&](auto& tmp) {
    may_reuse ? Select(dst, src, 7.0f, bytes, tmp, shape)
              : Select<float, uint8_t, false>(dst, src, 7.0f, bytes, tmp, shape);
  });
}

TEST_CASE("Special values come out as on the device") {
  const auto check = [](double input, double expected, const auto& call) {
    CAPTURE(input, expected);
    Bench bench;
    const auto& src = bench.in<half>(same(16, input));
    const auto& dst = bench.out<half>(same(16, expected));
    bench.check_once(4096, [&](auto& tmp) { call(dst, src, tmp); });
  };
  check(0, not_a_number, [](auto&... operands) { FasterGeluV2<half>(operands..., 16); });
  check(0, 0, [](auto&... operands) { FasterGeluV2<half, true>(operands..., 16); });
  check(not_a_number, 0, [](auto&... operands) { Sign(operands..., 16); });
  check(-infinity, not_a_number, [](auto&... operands) { Exp<half, 10>(operands..., 16); });
  check(infinity, not_a_number, [](auto&... operands) { Asinh(operands..., 16); });
  check(infinity, not_a_number, [](auto&... operands) { Acosh(operands..., 16); });
  check(-infinity, infinity, [](auto&... operands) { Lgamma(operands..., 16); });
  check(not_a_number, 1, [](auto& dst, auto& src, auto& tmp) { Power(dst, src, half(2), tmp, 16); });
  check(not_a_number, not_a_number, [](auto& dst, auto& src, auto& tmp) { Power(dst, src, half(0.5), tmp, 16); });
}

// What the device's compiler refuses.
static_assert(!std::is_aggregate_v<SelectWithBytesMaskShapeInfo> && !std::is_aggregate_v<DropOutShapeInfo>);

template <typename Tiling>
constexpr bool layer_norm_takes = requires(Floats x, Tiling& tiling) {
  LayerNorm(x, x, x, x, x, x, 1.0f, tiling);
};
static_assert(layer_norm_takes<LayerNormTiling> && !layer_norm_takes<const LayerNormTiling>);

template <typename Tensor>
constexpr bool swiglu_takes = requires(Tensor& dst, Floats x) {
  SwiGLU(dst, x, x, 1.0f, 64);
};
static_assert(swiglu_takes<Floats> && !swiglu_takes<const Floats>);

}  // namespace aivsim::test
