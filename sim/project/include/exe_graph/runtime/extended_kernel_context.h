// What every context knows about the call. An `index` counts the tensors that are present; a `declared` index counts
// the OpDef's declarations. Whatever is not there comes back as null.
#pragma once

#include <vector>

#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/runtime_tensor.h"

namespace gert {

/// The tensors that one declaration stands for.
class AnchorInstanceInfo {
 public:
  AnchorInstanceInfo(size_t start, size_t count) : start_(start), count_(count) {}
  size_t GetInstanceStart() const { return start_; }
  size_t GetInstanceNum() const { return count_; }

 private:
  size_t start_;
  size_t count_;
};

}  // namespace gert

namespace aivsim::project {

/// The inputs or the outputs of a call.
struct NodeTensors {
  std::vector<gert::Tensor> present;
  std::vector<gert::AnchorInstanceInfo> declarations;

  const gert::Tensor* at(size_t index) const { return index < present.size() ? &present[index] : nullptr; }
  const gert::AnchorInstanceInfo* declaration(size_t declared) const {
    return declared < declarations.size() ? &declarations[declared] : nullptr;
  }
  const gert::Tensor* at(size_t declared, size_t member) const {
    const gert::AnchorInstanceInfo* range = declaration(declared);
    return range != nullptr && member < range->GetInstanceNum() ? at(range->GetInstanceStart() + member) : nullptr;
  }
};

struct Node {
  const char* name = "";
  NodeTensors inputs;
  NodeTensors outputs;
  gert::RuntimeAttrs attributes;
  /// What TilingParse makes and fills.
  void* compile_info = nullptr;
};

}  // namespace aivsim::project

namespace gert {

class ComputeNodeInfo {
 public:
  explicit ComputeNodeInfo(aivsim::project::Node& node) : node_(&node) {}

  const char* GetNodeName() const { return node_->name; }
  const char* GetNodeType() const { return node_->name; }
  const RuntimeAttrs* GetAttrs() const { return &node_->attributes; }

  size_t GetInputsNum() const { return node_->inputs.present.size(); }
  size_t GetOutputsNum() const { return node_->outputs.present.size(); }
  size_t GetIrInputsNum() const { return node_->inputs.declarations.size(); }
  size_t GetIrOutputsNum() const { return node_->outputs.declarations.size(); }
  const AnchorInstanceInfo* GetInputInstanceInfo(size_t declared) const { return node_->inputs.declaration(declared); }
  const AnchorInstanceInfo* GetOutputInstanceInfo(size_t declared) const {
    return node_->outputs.declaration(declared);
  }
  const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const { return node_->inputs.at(index); }
  const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const { return node_->outputs.at(index); }

 protected:
  aivsim::project::Node* node_;
};

class ExtendedKernelContext : public ComputeNodeInfo {
 public:
  using ComputeNodeInfo::ComputeNodeInfo;

  const ComputeNodeInfo* GetComputeNodeInfo() const { return this; }
  size_t GetComputeNodeInputNum() const { return GetInputsNum(); }
  size_t GetComputeNodeOutputNum() const { return GetOutputsNum(); }
  const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t declared) const { return GetInputInstanceInfo(declared); }
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t declared) const { return GetOutputInstanceInfo(declared); }

  const Tensor* GetInputTensor(size_t index) const { return node_->inputs.at(index); }
  const Tensor* GetDynamicInputTensor(size_t declared, size_t member) const {
    return node_->inputs.at(declared, member);
  }
  const Tensor* GetOptionalInputTensor(size_t declared) const { return GetDynamicInputTensor(declared, 0); }
  const Tensor* GetRequiredInputTensor(size_t declared) const { return GetDynamicInputTensor(declared, 0); }

  const CompileTimeTensorDesc* GetInputDesc(size_t index) const { return GetInputTdInfo(index); }
  const CompileTimeTensorDesc* GetDynamicInputDesc(size_t declared, size_t member) const {
    return GetDynamicInputTensor(declared, member);
  }
  const CompileTimeTensorDesc* GetOptionalInputDesc(size_t declared) const { return GetDynamicInputDesc(declared, 0); }
  const CompileTimeTensorDesc* GetRequiredInputDesc(size_t declared) const { return GetDynamicInputDesc(declared, 0); }
  const CompileTimeTensorDesc* GetOutputDesc(size_t index) const { return GetOutputTdInfo(index); }
};

}  // namespace gert
