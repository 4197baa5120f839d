// OpDef and OP_ADD: an operator's declaration.
#pragma once

#include <list>

#include "register/op_impl_registry.h"
#include "register/op_param_def.h"

namespace ge {
class Operator;
}

namespace ops {

enum class FormatCheckOption : uint32_t { DEFAULT, STRICT };
enum class CommentSection : uint32_t { CATEGORY, BRIEF, CONSTRAINTS, RESTRICTIONS, SEE, THIRDPARTYFWKCOMPAT };

/// What differs for one chip.
class OpAICoreConfig {
 public:
  OpAICoreConfig() = default;
  OpAICoreConfig(const char* /*soc*/) {}

  OpParamDef& Input(const char* name);
  OpParamDef& Output(const char* name);
  OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value);

  // These steer the graph compiler.
  OpAICoreConfig& DynamicCompileStaticFlag(bool /*on*/) { return *this; }
  OpAICoreConfig& DynamicFormatFlag(bool /*on*/) { return *this; }
  OpAICoreConfig& DynamicRankSupportFlag(bool /*on*/) { return *this; }
  OpAICoreConfig& DynamicShapeSupportFlag(bool /*on*/) { return *this; }
  OpAICoreConfig& NeedCheckSupportFlag(bool /*on*/) { return *this; }
  OpAICoreConfig& PrecisionReduceFlag(bool /*on*/) { return *this; }

  std::list<OpParamDef> aivsim_inputs;
  std::list<OpParamDef> aivsim_outputs;
  std::map<std::string, std::string> aivsim_settings;
};

class OpAICoreDef {
 public:
  using CheckFunction = ge::graphStatus (*)(const ge::Operator&, ge::AscendString&);

  OpAICoreDef& SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function);
  OpAICoreDef& AddConfig(const char* soc, const OpAICoreConfig& config = {});
  OpAICoreDef& LaunchWithZeroEleOutputTensors(bool launch);

  // These steer the graph compiler.
  OpAICoreDef& SetCheckSupport(CheckFunction /*function*/) { return *this; }
  OpAICoreDef& SetOpSelectFormat(CheckFunction /*function*/) { return *this; }
  OpAICoreDef& SetOpSupportInfo(CheckFunction /*function*/) { return *this; }
  OpAICoreDef& SetOpSpecInfo(CheckFunction /*function*/) { return *this; }

  gert::OpImplRegisterV2::TilingKernelFunc aivsim_tiling = nullptr;
  std::map<std::string, OpAICoreConfig> aivsim_configs;
  bool aivsim_launch_empty = false;
};

class OpDef {
 public:
  explicit OpDef(const char* /*name*/) {}

  OpParamDef& Input(const char* name) { return aivsim_common.Input(name); }
  OpParamDef& Output(const char* name) { return aivsim_common.Output(name); }
  OpAttrDef& Attr(const char* name);
  OpAICoreDef& AICore() { return aivsim_core; }
  OpDef& SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function);

  // These serve graphs and the generated interfaces, not a single launch.
  OpDef& SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc /*function*/) { return *this; }
  OpDef& SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc /*function*/) { return *this; }
  OpDef& FormatMatchMode(FormatCheckOption /*option*/) { return *this; }
  OpDef& EnableFallBack() { return *this; }
  OpDef& Comment(CommentSection /*section*/, const char* /*text*/) { return *this; }

  OpAICoreConfig aivsim_common;
  std::list<OpAttrDef> aivsim_attributes;
  OpAICoreDef aivsim_core;
  gert::OpImplRegisterV2::InferShapeKernelFunc aivsim_infer_shape = nullptr;
};

}  // namespace ops

namespace aivsim::project {
bool register_operator(const char* name, const ops::OpDef& definition);
bool register_config(const char* name, const char* soc, const ops::OpAICoreConfig& config);
}  // namespace aivsim::project

#define OP_ADD(name, ...) AIVSIM_REGISTRATION = ::aivsim::project::register_operator(#name, name(#name))
#define REGISTER_OP_AICORE_CONFIG(name, soc, ...) \
  AIVSIM_REGISTRATION = ::aivsim::project::register_config(#name, #soc, (__VA_ARGS__)())
