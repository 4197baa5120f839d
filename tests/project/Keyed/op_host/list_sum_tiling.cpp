#include "../op_kernel/list_sum_tiling.h"

#include "op_host/tiling_templates_registry.h"
#include "util/platform_util.h"

namespace optiling {
struct ListSumCompileInfo {
  uint32_t ubBytes;
};

static ge::graphStatus Parse(gert::TilingParseContext* context) {
  context->GetCompiledInfo<ListSumCompileInfo>()->ubBytes = Ops::Base::GetUbSize(context);
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus Tiling(gert::TilingContext* context) {
  auto* tiling = context->GetTilingData<sums::ListSumTiling>();
  OP_CHECK_NULL_WITH_CONTEXT(context, tiling);
  const gert::RuntimeAttrs* attributes = context->GetAttrs();
  tiling->count = context->GetIrInputInstanceInfo(0)->GetInstanceNum();
  tiling->negate = *attributes->GetBool(1);
  tiling->order = sums::Order::forward;
  tiling->limits = {-3, attributes->GetListFloat(3)->GetData()[1]};
  for (size_t row = 0; row < 2; ++row) {
    const gert::ContinuousVector* values = attributes->GetListListInt(2)->Get(row);
    memcpy_s(tiling->table[row], sizeof(tiling->table[row]), values->GetData(), values->GetSize() * sizeof(int64_t));
  }
  tiling->ubBytes = context->GetCompileInfo<ListSumCompileInfo>()->ubBytes;
  context->SetBlockDim(1);
  ASCENDC_TPL_SEL_PARAM(context, context->GetDynamicInputDesc(0, 0)->GetDataType(), *attributes->GetAttrPointer<int>(0),
                        tiling->negate);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(ListSum).Tiling(Tiling).TilingParse<ListSumCompileInfo>(Parse);
}  // namespace optiling
