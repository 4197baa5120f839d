// Operands that share bytes: a finding where that changes the result, and none where it does not.
#include "aivsim/copy.h"
#include "tests/vector/trial.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

bool is_overtaken(const std::function<void()>& call) {
  const std::string finding = attempt(call).finding();
  REQUIRE((finding.empty() || finding.find("overlaps") != std::string::npos));
  return !finding.empty();
}

TEST_CASE("A block that is copied onto itself may feed the others") {
  CHECK(!is_overtaken([] { Adds(at<float>(0), at<float>(0), 0.0F, 64, 2, {1, 0, 8, 0}); }));
  CHECK(!is_overtaken([] { Muls(at<half>(0), at<half>(0), half(1), 128, 1, {1, 0, 8, 8}); }));
  CHECK(!is_overtaken([] { Copy(at<float>(0), at<float>(0), 64, 3, {1, 1, 8, 0}); }));
  CHECK(is_overtaken([] { Adds(at<float>(0), at<float>(0), 1.0F, 64, 1, {1, 0, 8, 8}); }));
  CHECK(is_overtaken([] { Adds(at<float>(32), at<float>(0), 0.0F, 64, 1, {1, 1, 8, 8}); }));
}

TEST_CASE("A reduction or a comparison may write behind its reads, and not ahead of them") {
  const uint32_t dst = GENERATE(0, 256, 1024);
  CHECK(is_overtaken([&] { WholeReduceSum(at<float>(dst), at<float>(0), 64, 4, 1, 1, 8); }) == (dst == 256));
  CHECK(is_overtaken([&] { BlockReduceMax(at<float>(dst), at<float>(0), 4, 64, 1, 1, 8); }) == (dst == 256));
  CHECK(is_overtaken([&] { Compares(at<uint8_t>(dst), at<float>(0), 1.0F, CMPMODE::LT, 256); }) == (dst == 256));
  CHECK(is_overtaken([&] {
          uint64_t kept = 0;
          GatherMask(at<float>(dst), at<float>(0), 1, false, 0, {1, 4, 8, 0}, kept);
        }) == (dst == 256));
}

TEST_CASE("A reduction may write into the lanes that its mask skips") {
  CHECK(!is_overtaken([] { WholeReduceSum(at<float>(384), at<float>(0), 32, 4, 1, 1, 8); }));
}

TEST_CASE("Results that are larger than their source overtake it from the second repeat on") {
  const int32_t repeats = GENERATE(1, 2);
  CHECK(is_overtaken([&] { Sort32(at<float>(0), at<float>(0), at<uint32_t>(region1), repeats); }) == (repeats == 2));
  CHECK(is_overtaken([&] {
          Select(at<float>(0), at<uint8_t>(0), at<float>(region1), 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE,
                 64 * repeats);
        }) == (repeats == 2));
}

TEST_CASE("A copy within UB may move data down, and not up") {
  CHECK(!is_overtaken([] { DataCopy(at<float>(0), at<float>(32), 256); }));
  CHECK(is_overtaken([] { DataCopy(at<float>(32), at<float>(0), 256); }));
  CHECK(!is_overtaken([] { DataCopy(at<float>(0), at<float>(0), {4, 1, 1, 0}); }));
  CHECK(is_overtaken([] { DataCopy(at<float>(0), at<float>(0), {4, 1, 0, 1}); }));
}

TEST_CASE("A transpose may work in place, and not onto its next repeat") {
  const uint32_t shift = GENERATE(0, 512);
  CHECK(is_overtaken([&] {
          LocalTensor<half> dst[16], src[16];
          for (uint32_t row = 0; row < 16; ++row) dst[row] = at<half>(shift + row * 32), src[row] = at<half>(row * 32);
          TransDataTo5HD(dst, src, {false, false, 2, 16, 16});
        }) == (shift != 0));
}

}  // namespace
}  // namespace aivsim::test
