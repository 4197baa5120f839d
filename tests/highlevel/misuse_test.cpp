// What a user sees after a mistake, and what must not be taken for one.
#include "aivsim/vector/masks.h"
#include "tests/highlevel/bench.h"
#include "tests/support/workspace.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

/// The message of the only finding, which must have this code and lie in this file.
std::string only_finding(const std::vector<Finding>& findings, isa::Code code = isa::Code::bad_argument) {
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].code == code);
  CHECK(contains(findings[0].at.source.file, "misuse_test.cpp"));
  return findings[0].message;
}

}  // namespace

TEST_CASE("A mistake in a high-level call is one finding at that call") {
  Bench bench;
  const auto& src = bench.in<float>(uniform(DType::f32, 4, 128, -1, 1), 0, true);
  const auto& dst = bench.spare<float>(512);
  const auto& indices = bench.spare<int32_t>(512);
  const auto message = [&](uint32_t tmp_bytes, const Bench::CallWithTmp& call) {
    return only_finding(bench.findings(tmp_bytes, call));
  };

  CHECK(message(32, [&](auto& tmp) { Sin(dst, src, tmp, 512); }) ==
        "the temporary tensor has 32 bytes, and this call needs 768 of temporary space");
  CHECK(contains(message(64, [&](auto& tmp) { SoftMax(dst, src, tmp, {}, {4, 128, 4, 128}); }), "needs 800"));
  CHECK(
      contains(message(196480 - 3 * 2048, [&](auto&) { Sin(dst, src, 512); }), "the UB above all buffers has 0 bytes"));
  CHECK(
      contains(message(0, [&](auto&) { Tanh(dst, src, src.ReinterpretCast<uint8_t>(), 512); }), "overlaps an operand"));
  CHECK(contains(message(0, [&](auto&) { Silu(src, src, 512); }), "overlaps a source"));
  CHECK(contains(message(0,
                         [&](auto&) {
                           SoftMax(dst, src, SoftMaxTiling{}, {4, 100, 4, 100});
                         }),
                 "multiple of 32 bytes"));
  CHECK(contains(message(0, [&](auto&) { RmsNorm(dst, src, src, 1.0f, {}); }), "a row of 0"));
  CHECK(contains(message(0, [&](auto&) { TopK(dst, indices, src, {}, {}, 200, {}, {4, 128, 128}); }), "k = 200"));
  ConfusionTransposeTiling unfilled;
  CHECK(contains(message(0, [&](auto&) { Transpose(dst, src, TransposeType::TRANSPOSE_NZ2ND_0213, unfilled); }),
                 "empty"));
  SoftMaxTiling starved;
  SoftMaxTilingFunc(shape_of({4, 128}), 4, 64, starved);
  CHECK(contains(message(0, [&](auto&) { SoftMax(dst, src, starved); }), "splitM is 0"));
  const auto with_finished_rows = [&](auto&) {
    TopK<float, false, true, false, TopKMode::TOPK_NSMALL>(dst, indices, src, {}, {}, 2, {}, {4, 32, 32});
  };
  CHECK(contains(message(0, with_finished_rows), "ignores isHasfinish"));
  const uint32_t from[] = {2, 3};
  const uint32_t to[] = {4, 3};
  CHECK(contains(message(0, [&](auto&) { Broadcast<float, 2, 0>(dst, src, to, from); }), "does not broadcast"));
  only_finding(bench.findings(0, [&](auto&) { Log(indices.ReinterpretCast<float>()[256], src, 400); }),
               isa::Code::out_of_bounds);
}

TEST_CASE("A shape that is larger than UB is out of bounds, also where its size wraps") {
  Bench bench;
  const auto& src = bench.in<float>(uniform(DType::f32, 4, 128, -1, 1));
  auto& dst = bench.spare<float>(512);
  const auto message = [&](const auto& call) {
    return only_finding(bench.findings(0, [&](auto&) { call(); }), isa::Code::out_of_bounds);
  };
  constexpr uint32_t negative = ~0U, wraps = 1U << 29;
  const uint32_t no_pitch[] = {2, negative}, from[] = {1, 8}, to[] = {wraps, 8};

  CHECK(message([&] { Log(dst, src, negative); }) ==
        "Log is given 4294967295 elements of float, and all of UB holds 49152");
  CHECK(contains(message([&] { ReduceSum<float, Pattern::Reduce::RA>(dst, src, no_pitch, true); }), "2 by 4294967295"));
  CHECK(contains(message([&] { Broadcast<float, 2, 0>(dst, src, to, from); }), "all of UB"));
  CHECK(contains(message([&] { CumSum(dst, dst, src, {negative, 8}); }), "all of UB"));
  CHECK(contains(message([&] {
                   DropOut(dst, src, src.ReinterpretCast<uint8_t>(), 0.5f, masked_rows<DropOutShapeInfo>(wraps, 8, 8));
                 }),
                 "all of UB"));
  PadParams padding;
  PadTiling too_high{wraps, 8, 8};
  CHECK(contains(message([&] { Pad(dst, src, padding, too_high); }), "all of UB"));
}

TEST_CASE("An empty shape returns at once, however long its other sides are") {
  Bench bench;
  const auto& src = bench.spare<half>(256);
  const auto& dst = bench.spare<half>(256);
  bench.check_once(0, [&](auto&) {
    const isa::ApiCall call("TransData", isa::Loc::here());
    highlevel::convert_format(dst, src, highlevel::free_ub(), {DataFormat::NCDHW, DataFormat::NDC1HWC0},
                              {64, ~0U, ~0U, 0});
    DropOut<half, false, 4>(dst, src, src.ReinterpretCast<uint8_t>(), 0.5f, masked_rows<DropOutShapeInfo>(~0U, 0, 32));
  });
}

TEST_CASE("Unwritten input stays unwritten through a high-level call, unless Select drops it") {
  Bench bench;
  const auto& unwritten = bench.spare<float>(64);
  const auto& mask = bench.in<uint8_t>(std::vector<double>(64, 1));
  const auto& dst = bench.out<float>(std::vector<double>(64, 7));
  const auto findings = bench.findings(0, [&](auto&) { Tanh(dst, unwritten); });
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].code == isa::Code::uninitialized);
  bench.check_once(1024, [&](auto& tmp) {
    Select(dst, unwritten, 7.0f, mask, tmp, masked_rows<SelectWithBytesMaskShapeInfo>(1, 64, 64));
  });
}

TEST_CASE("A composition ignores the caller's mask; Sort alone keeps it") {
  const Values x = uniform(DType::f32, 1, 96, 1, 9);
  Bench bench;
  const auto& src = bench.in<float>(x);
  const auto& indices = bench.in<uint32_t>(x);
  const auto& records = bench.spare<float>(192);
  SECTION("Log") {
    const auto& dst = bench.out<float>(x.map([](double value) { return std::log(value); }), few_roundings<float>);
    bench.check_once(0, [&](auto&) {
      SetMaskCount();
      SetVectorMask<float, MaskMode::COUNTER>(3);
      Log(dst, src);
    });
  }
  SECTION("Sort") {
    bench.mask_after = {7, 0};
    bench.check_once(768, [&](const LocalTensor<uint8_t>& tmp) {
      SetVectorMask<float>(3);
      LocalTensor<float> work = tmp.ReinterpretCast<float>();
      Sort<float, true>(records, src, indices, work, 3);
    });
  }
}

TEST_CASE("Broadcast of a few rows makes do with less than the helper's minimum, as on the device") {
  const Values x = uniform(DType::f16, 3, 1, 1, 9);
  const uint32_t from[] = {3, 1};
  const uint32_t to[] = {3, 16};
  Bench bench;
  const auto& src = bench.in<half>(x);
  const auto& dst = bench.out<half>({3, 16, [&](uint32_t row, uint32_t) { return x[row]; }});
  bench.check_once(256, [&](auto& tmp) { Broadcast<half, 2, 1>(dst, src, to, from, tmp); });
}

}  // namespace aivsim::test
