#include "op_common/op_host/util/shape_util.h"

namespace Ops::Base {

std::string ToString(const gert::Shape& shape) {
  std::string text = "[";
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) {
    if (axis > 0) text += ", ";
    text += std::to_string(shape.GetDim(axis));
  }
  return text + "]";
}

bool IsUnknownRank(const gert::Shape& shape) { return shape == gert::Shape{ge::UNKNOWN_DIM_NUM}; }

bool IsUnknownShape(const gert::Shape& shape) {
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) {
    if (shape.GetDim(axis) == ge::UNKNOWN_DIM) return true;
  }
  return false;
}

void SetUnknownRank(gert::Shape& shape) { shape = {ge::UNKNOWN_DIM_NUM}; }

void SetUnknownShape(int64_t rank, gert::Shape& shape) {
  shape.SetScalar();
  for (int64_t axis = 0; axis < rank; ++axis) shape.AppendDim(ge::UNKNOWN_DIM);
}

const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
  static const gert::Shape one_element{1};
  return shape.IsScalar() ? one_element : shape;
}

bool BroadcastShape(const std::vector<const gert::Shape*>& inputs, gert::Shape* output) {
  // Innermost first, since shapes are aligned at their ends.
  std::vector<int64_t> dims;
  for (const gert::Shape* input : inputs) {
    if (input == nullptr) return false;
    dims.resize(std::max(dims.size(), input->GetDimNum()), 1);
    for (size_t back = 0; back < input->GetDimNum(); ++back) {
      const int64_t dim = input->GetDim(input->GetDimNum() - 1 - back);
      if (dims[back] == 1) dims[back] = dim;
      if (dim != 1 && dim != dims[back]) return false;
    }
  }
  output->SetScalar();
  for (auto dim = dims.rbegin(); dim != dims.rend(); ++dim) output->AppendDim(*dim);
  return true;
}

bool BroadcastShape(const gert::Shape* left, const gert::Shape* right, gert::Shape* output) {
  return BroadcastShape({left, right}, output);
}

ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) {
  if (context->GetInputsNum() == 0) return ge::GRAPH_FAILED;
  for (size_t output = 0; output < context->GetOutputsNum(); ++output) {
    *context->GetOutputShape(output) = *context->GetInputShape(0);
  }
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) { return InferShape4Broadcast(context, 2); }

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputs) {
  std::vector<const gert::Shape*> shapes(inputs);
  for (size_t input = 0; input < inputs; ++input) shapes[input] = context->GetInputShape(input);
  if (context->GetOutputsNum() > 0 && BroadcastShape(shapes, context->GetOutputShape(0))) return ge::GRAPH_SUCCESS;
  aivsim::project::host_log(aivsim::project::LogLevel::error, nullptr, 0, "the inputs' shapes do not broadcast");
  return ge::GRAPH_FAILED;
}

bool GetConstIntToShape(const gert::ExtendedKernelContext* context, int64_t input, gert::Shape& values) {
  const gert::Tensor* tensor = context->GetInputTensor(input);
  switch (tensor != nullptr ? tensor->GetDataType() : ge::DT_UNDEFINED) {
    case ge::DT_INT32:
      return GetValueToShape<int32_t>(tensor, values);
    case ge::DT_UINT32:
      return GetValueToShape<uint32_t>(tensor, values);
    case ge::DT_INT64:
    case ge::DT_UINT64:
      return GetValueToShape<int64_t>(tensor, values);
    default:
      return false;
  }
}

ge::graphStatus aivsim_reduce(const gert::Shape& input, const std::vector<int64_t>& axes, bool keep,
                              gert::Shape& output) {
  const gert::Shape dims = input;
  const auto rank = static_cast<int64_t>(EnsureNotScalar(dims).GetDimNum());
  std::vector<bool> reduced(rank);
  for (const int64_t axis : axes) {
    if (!CheckAxisBounds(rank, axis)) return ge::GRAPH_FAILED;
    reduced[(axis + rank) % rank] = true;
  }
  output.SetScalar();
  for (size_t axis = 0; axis < dims.GetDimNum(); ++axis) {
    if (!reduced[axis] || keep) output.AppendDim(reduced[axis] ? 1 : dims[axis]);
  }
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context) {
  gert::Shape axes;
  const bool* keep = context->GetAttrs()->GetBool(0);
  if (keep == nullptr || context->GetOutputsNum() == 0 || !GetConstIntToShape(context, 1, axes))
    return ge::GRAPH_FAILED;
  return aivsim_reduce(*context->GetInputShape(0), {&axes[0], &axes[0] + axes.GetDimNum()}, *keep,
                       *context->GetOutputShape(0));
}

}  // namespace Ops::Base
