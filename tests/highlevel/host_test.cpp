// The host helpers, and whole programs that use them.
#include "tests/highlevel/bench.h"
#include "tests/support/workspace.h"

namespace aivsim::test {

using namespace AscendC;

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

// Other chips have an API of this name.
__aicore__ void Quantize(LocalTensor<TYPE> x, uint32_t count) { Duplicate(x, TYPE(3), count); }

__global__ __vector__ void rows(SoftMaxTiling tiling) {
  TPipe pipe;
  TBuf<> buffer;
  pipe.InitBuffer(buffer, 256);
  LocalTensor<TYPE> x = buffer.Get<TYPE>();
  Quantize(x, 64);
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
  CHECK(contains(refused.errors, "Hypot belongs to other chips"));
}

TEST_CASE("An operator project hands a high-level tiling to its kernel") {
  const Workspace workspace;
  workspace.write("Rows/op_host/rows.cpp", R"(
#include "register/op_def_registry.h"
#include "tiling/tiling_api.h"
namespace optiling {
BEGIN_TILING_DATA_DEF(RowsTiling)
TILING_DATA_FIELD_DEF(uint32_t, tmpBytes);
TILING_DATA_FIELD_DEF_STRUCT(SoftMaxTiling, softmax);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Rows, RowsTiling)

static ge::graphStatus TilingFunc(gert::TilingContext* context) {
  const ge::Shape shape({4, 16});
  RowsTiling tiling;
  tiling.set_tmpBytes(AscendC::GetSoftMaxMinTmpSize(shape, 4, false));
  AscendC::SoftMaxTilingFunc(shape, 4, tiling.get_tmpBytes(), tiling.softmax);
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(1);
  return ge::GRAPH_SUCCESS;
}
}
namespace ops {
struct Rows : OpDef {
  explicit Rows(const char* name) : OpDef(name) {
    Output("y").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    AICore().SetTiling(optiling::TilingFunc).AddConfig("ascend910b");
  }
};
OP_ADD(Rows);
})");
  workspace.write("Rows/op_kernel/rows.cpp", R"(
#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __aicore__ void rows(GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  LocalTensor<float> x(TPosition::VECCALC, 0, 64);
  Duplicate(x, 3.0f, 64);
  SoftMax(x, x, LocalTensor<uint8_t>(TPosition::VECCALC, 256, data.tmpBytes), data.softmax);
  PipeBarrier<PIPE_ALL>();
  GlobalTensor<float> out;
  out.SetGlobalBuffer((__gm__ float*)y);
  DataCopy(out, x, 64);
})");
  workspace.write("rows.toml", R"(project = "Rows"
arg = [{name = "y", dtype = "float32", shape = [4, 16], output = true, expect_formula = "1 / 16"}])");
  const CommandResult run = workspace.aivsim({"run", "rows.toml"});
  INFO(run.errors);
  CHECK(run.status == 0);
}

}  // namespace aivsim::test
