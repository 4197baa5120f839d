// The contexts of the inference functions. The simulator calls only InferShape: a launch file gives every type, and
// ranges matter only to graphs with unknown shapes.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferShapeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  const Shape* GetInputShape(size_t index) const { return shape_of(GetInputTensor(index)); }
  const Shape* GetDynamicInputShape(size_t declared, size_t member) const {
    return shape_of(GetDynamicInputTensor(declared, member));
  }
  const Shape* GetOptionalInputShape(size_t declared) const { return GetDynamicInputShape(declared, 0); }
  const Shape* GetRequiredInputShape(size_t declared) const { return GetDynamicInputShape(declared, 0); }
  Shape* GetOutputShape(size_t index) { return const_cast<Shape*>(shape_of(node_->outputs.at(index))); }

 private:
  static const Shape* shape_of(const Tensor* tensor) { return tensor != nullptr ? &tensor->GetOriginShape() : nullptr; }
};

class InferDataTypeContext : public ExtendedKernelContext {
 public:
  ge::DataType GetInputDataType(size_t index) const { return type_of(GetInputDesc(index)); }
  ge::DataType GetDynamicInputDataType(size_t declared, size_t member) const {
    return type_of(GetDynamicInputDesc(declared, member));
  }
  ge::DataType GetOptionalInputDataType(size_t declared) const { return GetDynamicInputDataType(declared, 0); }
  ge::DataType GetRequiredInputDataType(size_t declared) const { return GetDynamicInputDataType(declared, 0); }
  ge::DataType GetOutputDataType(size_t index) const { return type_of(GetOutputDesc(index)); }

  ge::graphStatus SetOutputDataType(size_t index, ge::DataType type) {
    if (index >= GetOutputsNum()) return ge::GRAPH_FAILED;
    node_->outputs.present[index].SetDataType(type);
    return ge::GRAPH_SUCCESS;
  }

 private:
  static ge::DataType type_of(const CompileTimeTensorDesc* tensor) {
    return tensor != nullptr ? tensor->GetDataType() : ge::DT_UNDEFINED;
  }
};

template <typename T>
class Range {
 public:
  Range() = default;
  Range(T* low, T* high) : low_(low), high_(high) {}

  const T* GetMin() const { return low_; }
  const T* GetMax() const { return high_; }
  T* GetMin() { return low_; }
  T* GetMax() { return high_; }
  void SetMin(T* low) { low_ = low; }
  void SetMax(T* high) { high_ = high; }

 private:
  T* low_ = nullptr;
  T* high_ = nullptr;
};
using TensorRange = Range<Tensor>;

/// Lets range functions compile; it holds no ranges.
class InferShapeRangeContext : public ExtendedKernelContext {
 public:
  const Range<Shape>* GetInputShapeRange(size_t /*index*/) const { return nullptr; }
  const Range<Shape>* GetOptionalInputShapeRange(size_t /*declared*/) const { return nullptr; }
  const Range<Shape>* GetRequiredInputShapeRange(size_t /*declared*/) const { return nullptr; }
  const Range<Shape>* GetDynamicInputShapeRange(size_t /*declared*/, size_t /*member*/) const { return nullptr; }
  const TensorRange* GetInputTensorRange(size_t /*index*/) const { return nullptr; }
  Range<Shape>* GetOutputShapeRange(size_t /*index*/) { return nullptr; }
};

}  // namespace gert
