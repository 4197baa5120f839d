// What a user sees after a mistake, and in the report.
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
  CHECK(contains(message(0, [&](auto&) { Transpose(dst, src, TransposeType::TRANSPOSE_NZ2ND_0213, {}); }), "empty"));
  const uint32_t from[] = {2, 3};
  const uint32_t to[] = {4, 3};
  CHECK(contains(message(0, [&](auto&) { Broadcast<float, 2, 0>(dst, src, to, from); }), "does not broadcast"));
  only_finding(bench.findings(0, [&](auto&) { Log(indices.ReinterpretCast<float>()[256], src, 400); }),
               isa::Code::out_of_bounds);
}

TEST_CASE("Unwritten input stays unwritten through a high-level call, unless Select drops it") {
  Bench bench;
  const auto& unwritten = bench.spare<float>(64);
  const auto& mask = bench.in<uint8_t>(std::vector<double>(64, 1));
  const auto& dst = bench.out<float>(std::vector<double>(64, 7));
  const auto findings = bench.findings(0, [&](auto&) { Tanh(dst, unwritten); });
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].code == isa::Code::uninitialized);
  bench.check_once(1024, [&](auto& tmp) { Select(dst, unwritten, 7.0f, mask, tmp, {1, 64, 64}); });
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
      Sort<float, true>(records, src, indices, tmp.ReinterpretCast<float>(), 3);
    });
  }
}

TEST_CASE("A host helper fills the macro-style struct as it does the plain one") {
  const ge::Shape shape = shape_of({3, 7, 128});
  SoftMaxTiling plain;
  optiling::SoftMaxTiling by_macros;
  SoftMaxTilingFunc(shape, 4, 10 * GetSoftMaxMinTmpSize(shape, 4, false), plain);
  SoftMaxTilingFunc(shape, 4, 10 * GetSoftMaxMinTmpSize(shape, 4, false), by_macros);
  CHECK(std::tuple(plain.srcM, plain.splitM, plain.rangeM, plain.tailM) == std::tuple(21U, 8U, 2U, 5U));
  CHECK(by_macros.get_tailSplitSize() == 5 * 128);
  CHECK_FALSE(IsBasicBlockInSoftMax(by_macros, 4));

#define CHECK_SAME_SIZE(name, fields) CHECK(optiling::name().GetDataSize() == sizeof(AscendC::tiling::name));
  AIVSIM_API_TILINGS(CHECK_SAME_SIZE)
#undef CHECK_SAME_SIZE
}

TEST_CASE("A host helper leaves its results alone after a bad argument") {
  TmpRange range{1, 1};
  GetSinMaxMinTmpSize(shape_of({-1}), 4, false, range.max, range.min);
  GetSinMaxMinTmpSize(shape_of({8}), 0, false, range.max, range.min);
  GetLayerNormMaxMinTmpSize(shape_of({8}), 4, false, range.max, range.min);
  GetGroupNormMaxMinTmpSize(shape_of({1, 6, 2, 2}), 4, false, 0, range.max, range.min);
  GetFmaMaxMinTmpSize(platform, shape_of({8}), 4, false, range.max, range.min);
  CHECK((range.max == 1 && range.min == 1));
  RmsNormTiling tiling;
  CHECK_FALSE(GetRmsNormTilingInfo(shape_of({1, 2, 64}), shape_of({1, 2, 64}), 64, 4, tiling));
  CHECK_FALSE(GetRmsNormTilingInfo(shape_of({1, 2, 60}), shape_of({1, 2, 60}), 9999, 4, tiling));
  CHECK(tiling.hLength == 0);
  CHECK(GetSoftMaxMaxTmpSize(shape_of({1 << 30, 1 << 20}), 4, false) == std::numeric_limits<uint32_t>::max());
}

TEST_CASE("A program with the vendor's header names runs, and the report calls its time an estimate") {
  const Workspace workspace;
  workspace.write("softmax.asc", R"(
#include "acl/acl.h"
#include "kernel_operator.h"
#include "lib/activation/softmax.h"
#include "tiling/activation/softmax_tiling.h"
using namespace AscendC;

__global__ __vector__ void rows(SoftMaxTiling tiling) {
  TPipe pipe;
  TBuf<> buffer;
  pipe.InitBuffer(buffer, 256);
  LocalTensor<TYPE> x = buffer.Get<TYPE>();
  Duplicate(x, TYPE(3), 64);
  SoftMax(x, x, tiling);
  printf("%f\n", x.GetValue(63));
#ifdef OTHER_CHIP
  Hypot(x, x, x, 64);
#endif
}

int main() {
  SoftMaxTiling tiling;
  SoftMaxTilingFunc(ge::Shape({4, 16}), 4, 8192, tiling);
  aclrtSetDevice(0);
  rows<<<1, nullptr, nullptr>>>(tiling);
  return aclrtSynchronizeDevice();
})");
  const CommandResult run = workspace.aivsim({"run", "softmax.asc", "-DTYPE=float"});
  CHECK(run.status == 0);
  CHECK(contains(run.output, "0.0625"));
  CHECK((contains(run.errors, "SoftMax") && contains(run.errors, "estimate")));

  const CommandResult refused = workspace.aivsim({"run", "softmax.asc", "-DTYPE=int32_t", "-DOTHER_CHIP"});
  CHECK(refused.status == 2);
  CHECK(contains(refused.errors, "A2 has SoftMax only for half and float"));
  CHECK(contains(refused.errors, "A2 has no Hypot"));
}

}  // namespace aivsim::test
