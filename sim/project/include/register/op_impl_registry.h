// IMPL_OP and its kin: an operator's host functions, registered by its name.
#pragma once

// Projects rely on the standard headers that the vendor's bring in.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "graph/tensor.h"

// Host code names it in using-directives.
namespace AscendC {}

namespace aivsim::project {

struct HostFunctions {
  ge::graphStatus (*infer_shape)(gert::InferShapeContext*) = nullptr;
  ge::graphStatus (*tiling)(gert::TilingContext*) = nullptr;
  ge::graphStatus (*tiling_parse)(gert::TilingParseContext*) = nullptr;
  void* (*make_compile_info)() = nullptr;
  /// These two count declarations.
  std::vector<int32_t> value_inputs;
  std::vector<int32_t> computed_shape_outputs;
};

HostFunctions& host_functions(const char* operator_name);

}  // namespace aivsim::project

namespace gert {

enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

class OpImplRegisterV2 {
 public:
  using InferShapeKernelFunc = ge::graphStatus (*)(InferShapeContext*);
  using InferShapeRangeKernelFunc = ge::graphStatus (*)(InferShapeRangeContext*);
  using InferDataTypeKernelFunc = ge::graphStatus (*)(InferDataTypeContext*);
  using TilingKernelFunc = ge::graphStatus (*)(TilingContext*);
  using TilingParseFunc = ge::graphStatus (*)(TilingParseContext*);
  using GenSimplifiedKeyKernelFunc = ge::graphStatus (*)(TilingContext*, char*);

  explicit OpImplRegisterV2(const char* name) : functions_(&aivsim::project::host_functions(name)) {}

  OpImplRegisterV2& InferShape(InferShapeKernelFunc function) {
    functions_->infer_shape = function;
    return *this;
  }
  OpImplRegisterV2& Tiling(TilingKernelFunc function, size_t /*max_bytes*/ = 0) {
    functions_->tiling = function;
    return *this;
  }
  template <typename T>
  OpImplRegisterV2& TilingParse(TilingParseFunc function) {
    functions_->tiling_parse = function;
    functions_->make_compile_info = []() -> void* { return new T(); };
    return *this;
  }
  OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t> inputs) {
    functions_->value_inputs.insert(functions_->value_inputs.end(), inputs);
    return *this;
  }
  OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t> inputs,
                                               std::initializer_list<TilingPlacement> /*where*/ = {}) {
    return InputsDataDependency(inputs);
  }
  OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<int32_t> outputs) {
    functions_->computed_shape_outputs = outputs;
    return *this;
  }

  // These serve graphs, not a single launch.
  OpImplRegisterV2& InferShapeRange(InferShapeRangeKernelFunc /*function*/) { return *this; }
  OpImplRegisterV2& InferDataType(InferDataTypeKernelFunc /*function*/) { return *this; }
  OpImplRegisterV2& InferOutDataTypeSameWithFirstInput() { return *this; }
  template <typename... Default>
  OpImplRegisterV2& PrivateAttr(const char* /*name*/, const Default&... /*value*/) {
    return *this;
  }
  OpImplRegisterV2& GenSimplifiedKey(GenSimplifiedKeyKernelFunc /*function*/) { return *this; }

 private:
  aivsim::project::HostFunctions* functions_;
};

}  // namespace gert

#define AIVSIM_JOIN_EXPANDED(left, right) left##right
#define AIVSIM_JOIN_NAMES(left, right) AIVSIM_JOIN_EXPANDED(left, right)
/// Starts the definition of a file-local variable whose initializer registers something.
#define AIVSIM_REGISTRATION [[maybe_unused]] static const auto AIVSIM_JOIN_NAMES(aivsim_registration_, __COUNTER__)

#define IMPL_OP(name) AIVSIM_REGISTRATION = ::gert::OpImplRegisterV2(#name)
#define IMPL_OP_INFERSHAPE(name) IMPL_OP(name)
#define IMPL_OP_OPTILING(name) IMPL_OP(name)
// Tiling that could also run on the AI CPU runs on the host here.
#define DEVICE_IMPL_OP_OPTILING(name) IMPL_OP(name)
