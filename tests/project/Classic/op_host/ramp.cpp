// y[i] = slope[0] * x[i] + offset (+ bias[0]), a row for each block. The attribute `mode` picks a variation or a fault.
#include <stdexcept>

#include "log/log.h"
#include "ramp_tiling.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
static ge::graphStatus Save(gert::TilingContext* context, const TilingDef& tiling) {
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());
  return ge::GRAPH_SUCCESS;
}

static int Misbehave(gert::TilingContext* context, const std::string& mode) {
  if (mode == "divide") return 64 / context->GetDeterministic();  // line: divide
  if (mode == "peek") return *context->GetInputTensor(0)->GetData<int>();
  if (mode == "throw") throw std::out_of_range("no such row");
  while (mode == "spin") context->SetTilingKey(1);
  while (mode == "chatter") printf("%999s\n", "tiling [3, 16]");
  if (mode == "recurse") return Misbehave(context, mode) + 1;
  if (mode == "exit") std::exit(0);
  if (mode == "no blocks") context->SetBlockDim(0);
  if (mode == "unbuilt key") context->SetTilingKey(9);
  return 0;
}

static ge::graphStatus TilingFunc(gert::TilingContext* context) {
  const std::string mode = context->GetAttrs()->GetStr(1);
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  printf("tiling %s\n", Ops::Base::ToString(shape).c_str());
  OP_LOGD(context, "nobody asked for this line");
  OP_CHECK_IF(shape.GetDimNum() != 2, OP_LOGE(context, "rank %zu is not 2", shape.GetDimNum()),
              return ge::GRAPH_FAILED);

  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  const size_t system_part = mode == "forget system workspace" ? 0 : platform.GetLibApiWorkSpaceSize();
  context->GetWorkspaceSizes(1)[0] = system_part + 4096;
  if (mode == "count cores") {
    CountTiling tiling;
    tiling.set_count(platform.GetCoreNumAiv());
    context->SetBlockDim(1);
    context->SetTilingKey(7);
    context->SetNeedAtomic(true);
    return Save(context, tiling);
  }

  RampTiling tiling;
  uint32_t extents[] = {static_cast<uint32_t>(shape[0]), static_cast<uint32_t>(shape[1])};
  tiling.set_biased(context->GetOptionalInputShape(1) != nullptr);
  tiling.set_extents(extents);
  // Counts the tensors that are present, so the index depends on the optional one.
  tiling.step.set_slope(*context->GetInputTensor(1 + tiling.get_biased())->GetData<int32_t>());
  tiling.set_offset(*context->GetAttrs()->GetFloat(0));
  context->SetBlockDim(extents[0]);
  context->SetTilingKey(1);
  return Misbehave(context, mode) + Save(context, tiling);
}
}  // namespace optiling

namespace ops {
class RampV2 : public OpDef {
 public:
  explicit RampV2(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_INT32}).FormatList({ge::FORMAT_ND});
    Input("bias").ParamType(OPTIONAL).Follow("x");
    Input("slope").ParamType(REQUIRED).DataTypeList({ge::DT_INT32}).ValueDepend(REQUIRED);
    Output("y").ParamType(REQUIRED).Follow("x", FollowType::DTYPE).InitValue(5);
    Attr("offset").AttrType(OPTIONAL).Float(2.0f);
    Attr("mode").AttrType(OPTIONAL).String("plain");
    SetInferShape([](gert::InferShapeContext* context) {
      *context->GetOutputShape(0) = *context->GetInputShape(0);
      return ge::GRAPH_SUCCESS;
    });
    AICore().SetTiling(optiling::TilingFunc).AddConfig("ascend910b");
  }
};
OP_ADD(RampV2);
}  // namespace ops
