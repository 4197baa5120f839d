#include <array>

#include "aivsim/template_key.h"
#include "op_common/op_host/util/fp16.h"
#include "op_common/op_host/util/math_util.h"
#include "op_host/tiling_base.h"
#include "register/tilingdata_base.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

BEGIN_TILING_DATA_DEF(InnerTiling)
TILING_DATA_FIELD_DEF(uint16_t, rows);
END_TILING_DATA_DEF;

BEGIN_TILING_DATA_DEF(OuterTiling)
TILING_DATA_FIELD_DEF(uint8_t, flag);
TILING_DATA_FIELD_DEF_ARR(uint32_t, 2, sizes);
TILING_DATA_FIELD_DEF_STRUCT(InnerTiling, inner);
TILING_DATA_FIELD_DEF(int32_t, last);
END_TILING_DATA_DEF;

using TilingWords = std::array<uint32_t, 8>;

void fill_outer(OuterTiling& tiling) {
  tiling.set_flag(1);
  tiling.get_sizes()[1] = 2;
  tiling.inner.set_rows(3);
  tiling.set_last(4);
}

TEST_CASE("A nested tiling struct starts on 8 bytes, and sizes are multiples of 8") {
  OuterTiling original;
  fill_outer(original);
  const OuterTiling copy = original;
  original.inner.set_rows(9);
  TilingWords words{};
  copy.SaveToBuffer(words.data(), sizeof(words));
  CHECK(copy.GetDataSize() == 32);
  CHECK(words == TilingWords{1, 0, 2, 0, 3, 0, 4, 0});
}

TEST_CASE("SaveToBuffer copies nothing into too small a buffer") {
  OuterTiling tiling;
  fill_outer(tiling);
  TilingWords words{};
  tiling.SaveToBuffer(words.data(), sizeof(words) - 1);
  CHECK(words == TilingWords{});
}

TEST_CASE("After SetDataPtr the setters write straight into the buffer") {
  TilingWords words{};
  OuterTiling tiling;
  tiling.SetDataPtr(words.data());
  fill_outer(tiling);
  CHECK(words == TilingWords{1, 0, 2, 0, 3, 0, 4, 0});
}

TEST_CASE("A key holds a UINT's index in its list, from bit 0 up") {
  using Values = std::vector<uint64_t>;
  CHECK(project::listed_values({1, 256, 1024}) == Values{256, 1024});
  CHECK(project::listed_values({0, 2, 0, 1, 5, 6}) == Values{0, 1, 5, 6});
  CHECK(project::listed_values({2, 1, 3, 4, 10, 8}) == Values{3, 4, 10, 8});

  const std::vector<project::KeyField> fields{{"tile", 2, {256, 1024}}, {"flag", 1, {}}};
  CHECK(project::pack_key(fields, {1024, true}) == 5);
  CHECK(project::pack_key(fields, {512, true}) == UINT64_MAX);
  CHECK(project::pack_key({{"wide", 64, {}}, {"flag", 1, {}}}, {0, 0}) == UINT64_MAX);
}

TEST_CASE("The rounding helpers neither trap nor overflow") {
  CHECK(Ops::Base::CeilDiv(7, 2) == 4);
  CHECK(Ops::Base::CeilDiv(-7, 2) == -3);
  CHECK(Ops::Base::CeilDiv(UINT32_MAX, 2U) == 1U << 31);
  CHECK(Ops::Base::CeilDiv(7, 0) == 7);
  CHECK(Ops::Base::FloorAlign(7, 4) == 4);
  CHECK(Ops::Base::CeilAlign(7, 0) == 0);
  CHECK(Ops::Base::CeilAlign(INT32_MAX, 32) == INT32_MAX);
}

TEST_CASE("Host code's 16-bit floats take a uint16_t as bits only when made from one") {
  CHECK(Ops::Base::fp16_t(1.5).val == 0x3E00);
  Ops::Base::fp16_t number(uint16_t{0x3E00});
  CHECK(number * 2 == 3);
  number = uint16_t{2};
  CHECK(number.val == 0x4000);
  CHECK(Ops::Base::bfloat16(-2).value == 0xC000);
}

TEST_CASE("The bounded C functions refuse what does not fit") {
  std::array<char, 4> text{'x', 'x', 'x', 'x'};
  CHECK(memcpy_s(text.data(), text.size(), "abcde", 5) != EOK);
  CHECK(text == std::array<char, 4>{});
  CHECK(strcpy_s(text.data(), text.size(), "abcd") != EOK);
  CHECK(strcpy_s(text.data(), text.size(), "ab") == EOK);
  CHECK(strcat_s(text.data(), text.size(), "c") == EOK);
  CHECK(std::string(text.data()) == "abc");
  CHECK(sprintf_s(text.data(), text.size(), "%d", 1234) == -1);
  CHECK(memset_s(text.data(), text.size(), 0, 5) != EOK);
}

TEST_CASE("Shapes broadcast from their ends, and reduce along negative axes too") {
  const gert::Shape left{4, 1, 3};
  const gert::Shape right{5, 1};
  const gert::Shape clashing{2};
  gert::Shape result;
  REQUIRE(Ops::Base::BroadcastShape(&left, &right, &result));
  CHECK(Ops::Base::ToString(result) == "[4, 5, 3]");
  CHECK(!Ops::Base::BroadcastShape(&left, &clashing, &result));

  const std::array axes{-1, 3};
  REQUIRE(Ops::Base::ReduceDimsWithKeepDims(&left, axes.data(), 1, &result) == ge::GRAPH_SUCCESS);
  CHECK(Ops::Base::ToString(result) == "[4, 1, 1]");
  REQUIRE(Ops::Base::ReduceDimsWithoutKeepDims(&left, axes.data(), 1, &result) == ge::GRAPH_SUCCESS);
  CHECK(Ops::Base::ToString(result) == "[4, 1]");
  CHECK(Ops::Base::ReduceDimsWithKeepDims(&left, axes.data(), 2, &result) == ge::GRAPH_FAILED);
}

template <uint64_t key, bool capable>
class KeyedTiling : public Ops::Base::TilingBaseClass {
 public:
  using TilingBaseClass::TilingBaseClass;

 private:
  ge::graphStatus DoTiling() { return ge::GRAPH_FAILED; }
  ge::graphStatus GetShapeAttrsInfo() override { return ge::GRAPH_SUCCESS; }
  ge::graphStatus GetPlatformInfo() override { return ge::GRAPH_SUCCESS; }
  bool IsCapable() override { return capable; }
  ge::graphStatus DoOpTiling() override { return ge::GRAPH_SUCCESS; }
  ge::graphStatus DoLibApiTiling() override { return ge::GRAPH_SUCCESS; }
  ge::graphStatus GetWorkspaceSize() override { return ge::GRAPH_SUCCESS; }
  ge::graphStatus PostTiling() override { return ge::GRAPH_SUCCESS; }
  uint64_t GetTilingKey() const override { return key; }
};

TEST_CASE("The first capable tiling class, by priority, sets the key") {
  Ops::Base::TilingRegistry classes;
  classes.aivsim_add<KeyedTiling<30, true>>("Chosen", 3);
  classes.aivsim_add<KeyedTiling<20, true>>("\"Chosen\"", 2);
  classes.aivsim_add<KeyedTiling<10, false>>("Chosen", 1);
  project::Node node{.name = "Chosen"};
  gert::TilingContext context(node);
  CHECK(classes.DoTilingImpl(&context) == ge::GRAPH_SUCCESS);
  CHECK(context.GetTilingKey() == 20);
  CHECK(classes.DoTilingImpl(&context, {1}) == ge::GRAPH_FAILED);
}

}  // namespace
}  // namespace aivsim::test
