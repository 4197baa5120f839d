// Operators that use each kind of aclnn argument. The tiling is the count of elements, and a sum of what it was given.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(ProbeTiling)
TILING_DATA_FIELD_DEF(int32_t, count);
TILING_DATA_FIELD_DEF(float, sum);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Blend, ProbeTiling)
REGISTER_TILING_DATA_CLASS(KeepPositive, ProbeTiling)

static ge::graphStatus Save(gert::TilingContext* context, float sum) {
  ProbeTiling tiling;
  tiling.set_count(context->GetInputShape(0)->GetStorageShape().GetShapeSize());
  tiling.set_sum(sum);
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
  context->SetBlockDim(1);
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus TileBlend(gert::TilingContext* context) {
  const gert::RuntimeAttrs* attributes = context->GetAttrs();
  if (std::string(attributes->GetStr(1)) == "decline") return ge::GRAPH_FAILED;
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  context->GetWorkspaceSizes(1)[0] = platform.GetLibApiWorkSpaceSize() + 64;
  return Save(context,
              *attributes->GetFloat(0) + *attributes->GetInt(2) + context->GetInputTensor(2)->GetData<int32_t>()[1]);
}

static ge::graphStatus TileKeepPositive(gert::TilingContext* context) {
  context->SetNeedAtomic(true);
  return Save(context, 0);
}
}  // namespace optiling

namespace ops {
// x = x * scale + shifts[1] + offset + extra + the last element of `list`'s last tensor.
class Blend : public OpDef {
 public:
  explicit Blend(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT}).AutoContiguous();
    Input("scale").DataType({ge::DT_FLOAT}).Scalar().To("x");
    Input("shifts").DataType({ge::DT_INT32}).ValueDepend(OPTIONAL);
    Input("list").ParamType(DYNAMIC).DataType({ge::DT_FLOAT});
    Output("x").DataType({ge::DT_FLOAT});
    Attr("offset").Float();
    Attr("mode").AttrType(OPTIONAL).String("plain");
    Attr("extra").AttrType(OPTIONAL).Int(0).Version(2);
    AICore().SetTiling(optiling::TileBlend).AddConfig("ascend910b");
  }
};
OP_ADD(Blend);

class KeepPositive : public OpDef {
 public:
  explicit KeepPositive(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT});
    Output("y").DataType({ge::DT_FLOAT}).OutputShapeDependOnCompute().InitValue(9);
    AICore().SetTiling(optiling::TileKeepPositive).AddConfig("ascend910b");
  }
};
OP_ADD(KeepPositive);
}  // namespace ops
