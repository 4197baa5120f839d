// An operator with one of each kind of tensor and attribute.
#include <cstring>

#include "../op_kernel/mix_tiling.h"
#include "register/op_def_registry.h"

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
  MixTiling* tiling = context->GetTilingData<MixTiling>();
  tiling->written = *context->GetRequiredInputTensor(1)->GetData<int64_t>();
  if (tiling->written < 0) return ge::GRAPH_FAILED;
  const gert::RuntimeAttrs* attributes = context->GetAttrs();
  tiling->scale = *attributes->GetAttrPointer<float>(0);
  if (std::strcmp(attributes->GetAttrPointer<char>(1), "negate") == 0) tiling->scale = -tiling->scale;
  const auto* picks = attributes->GetListInt(2);
  tiling->part = picks->GetSize() == 0 ? 0 : picks->GetData()[picks->GetSize() - 1];
  context->SetBlockDim(1);
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

}  // namespace

namespace ops {
class Mix : public OpDef {
 public:
  explicit Mix(const char* name) : OpDef(name) {
    Input("parts").ParamType(DYNAMIC).DataType({ge::DT_FLOAT, ge::DT_BF16, ge::DT_BF16});
    Input("written").ParamType(REQUIRED).DataTypeList({ge::DT_INT64}).ValueDepend(REQUIRED);
    Input("calls").ParamType(REQUIRED).DataTypeList({ge::DT_INT32});
    Input("bias").ParamType(OPTIONAL).DataTypeList({ge::DT_FLOAT});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_BF16, ge::DT_FLOAT});
    Output("calls").ParamType(REQUIRED).DataTypeList({ge::DT_INT32});
    Attr("scale").AttrType(OPTIONAL).Float(1.0f);
    Attr("mode").AttrType(OPTIONAL).String("");
    Attr("picks").AttrType(OPTIONAL).ListInt({});
    SetInferShape(InferShape);
    AICore().SetTiling(Tile).AddConfig("ascend910b");
  }
};
OP_ADD(Mix);
}  // namespace ops
