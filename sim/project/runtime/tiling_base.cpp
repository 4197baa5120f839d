#include "op_host/tiling_base.h"

namespace Ops::Base {

ge::graphStatus TilingBaseClass::DoTiling() {
  using Self = TilingBaseClass;
  for (const auto step : {&Self::GetShapeAttrsInfo, &Self::GetPlatformInfo}) {
    if (const ge::graphStatus status = (this->*step)()) return status;
  }
  if (!IsCapable()) return ge::GRAPH_PARAM_INVALID;
  for (const auto step : {&Self::DoOpTiling, &Self::DoLibApiTiling, &Self::GetWorkspaceSize, &Self::PostTiling}) {
    if (const ge::graphStatus status = (this->*step)()) return status;
  }
  context_->SetTilingKey(GetTilingKey());
  DumpTilingInfo();
  return ge::GRAPH_SUCCESS;
}

TilingRegistry& TilingRegistry::GetInstance() {
  static auto* const instance = new TilingRegistry;
  return *instance;
}

ge::graphStatus TilingRegistry::DoTilingImpl(gert::TilingContext* context) {
  std::vector<int32_t> priorities;
  for (const auto& entry : classes_[context->GetNodeType()]) priorities.push_back(entry.first);
  return DoTilingImpl(context, priorities);
}

ge::graphStatus TilingRegistry::DoTilingImpl(gert::TilingContext* context, const std::vector<int32_t>& priorities) {
  const auto& classes = classes_[context->GetNodeType()];
  for (const int32_t priority : priorities) {
    const auto found = classes.find(priority);
    const ge::graphStatus status = found != classes.end() ? found->second(context) : ge::GRAPH_PARAM_INVALID;
    if (status != ge::GRAPH_PARAM_INVALID) return status;
  }
  aivsim::project::host_log(aivsim::project::LogLevel::error, nullptr, 0, "no tiling class of %s serves this call",
                            context->GetNodeType());
  return ge::GRAPH_FAILED;
}

}  // namespace Ops::Base
