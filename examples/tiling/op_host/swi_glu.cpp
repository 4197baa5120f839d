// The host side of y = gate * sigmoid(gate) * up. docs/tiling.md finds a faster tiling than this first one.
#include "register/op_def_registry.h"
#include "swi_glu_tiling.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

constexpr uint64_t BLOCK_BYTES = 32;
constexpr uint64_t QUEUES = 3;
constexpr uint8_t BUFFERS = 1;

static uint64_t CeilDiv(uint64_t a, uint64_t b) { return (a + b - 1) / b; }

static ge::graphStatus TilingFunc(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  uint64_t ubBytes = 0;
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);

  const uint64_t total = context->GetInputShape(0)->GetStorageShape().GetShapeSize();
  const uint64_t perBlock = BLOCK_BYTES / ge::GetSizeByDataType(context->GetInputDesc(0)->GetDataType());
  const uint64_t blocks = CeilDiv(total, perBlock);
  const uint64_t perCore = CeilDiv(blocks, platform.GetCoreNumAiv()) * perBlock;
  const uint64_t largestTile = ubBytes / (QUEUES * BUFFERS) / BLOCK_BYTES * perBlock;

  SwiGluTiling tiling;
  tiling.set_total(total);
  tiling.set_perCore(perCore);
  tiling.set_tile(largestTile);
  tiling.set_buffers(BUFFERS);
  gert::TilingData* raw = context->GetRawTilingData();
  tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(tiling.GetDataSize());

  context->SetBlockDim(CeilDiv(total, perCore));
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

static ge::graphStatus InferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

class SwiGlu : public OpDef {
 public:
  explicit SwiGlu(const char* name) : OpDef(name) {
    Input("gate").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Input("up").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    SetInferShape(InferShape);
    AICore().SetTiling(optiling::TilingFunc).AddConfig("ascend910b");
  }
};

OP_ADD(SwiGlu);

}  // namespace ops
