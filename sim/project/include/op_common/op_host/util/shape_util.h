// Shape helpers and ready-made InferShape functions of the vendor's operator libraries.
#pragma once

#include "log/log.h"

namespace Ops::Base {

bool IsUnknownRank(const gert::Shape& shape);
bool IsUnknownShape(const gert::Shape& shape);
void SetUnknownRank(gert::Shape& shape);
void SetUnknownShape(int64_t rank, gert::Shape& shape);
/// A scalar becomes {1}.
const gert::Shape& EnsureNotScalar(const gert::Shape& shape);

template <typename T, typename U>
bool CheckAxisBounds(T rank, U axis) {
  return static_cast<int64_t>(axis) >= -static_cast<int64_t>(rank) &&
         static_cast<int64_t>(axis) < static_cast<int64_t>(rank);
}

bool BroadcastShape(const std::vector<const gert::Shape*>& inputs, gert::Shape* output);
bool BroadcastShape(const gert::Shape* left, const gert::Shape* right, gert::Shape* output);

ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context);
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context);
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputs);
/// The axes are the second input, and keep_dims is the first attribute.
ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context);

/// Reads a ValueDepend input of any integer type.
bool GetConstIntToShape(const gert::ExtendedKernelContext* context, int64_t input, gert::Shape& values);

template <typename T>
bool GetConstInt(const gert::ExtendedKernelContext* context, int64_t input, T& value) {
  gert::Shape values;
  if (!GetConstIntToShape(context, input, values) || values.IsScalar()) return false;
  value = static_cast<T>(values[0]);
  return true;
}

template <typename T>
bool GetValueToShape(const gert::Tensor* tensor, gert::Shape& values) {
  if (tensor->GetAddr() == nullptr) return false;
  values.SetScalar();
  for (int64_t at = 0; at < tensor->GetShapeSize(); ++at) values.AppendDim(tensor->GetData<T>()[at]);
  return true;
}

ge::graphStatus aivsim_reduce(const gert::Shape& input, const std::vector<int64_t>& axes, bool keep,
                              gert::Shape& output);

template <typename T>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* input, const T* axes, int32_t count, gert::Shape* output) {
  return aivsim_reduce(*input, std::vector<int64_t>(axes, axes + count), true, *output);
}

template <typename T>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* input, const T* axes, int32_t count, gert::Shape* output) {
  return aivsim_reduce(*input, std::vector<int64_t>(axes, axes + count), false, *output);
}

template <typename T>
ge::graphStatus ReduceDims(const gert::Shape* input, const gert::Tensor* axes, int32_t count, bool keep,
                           gert::Shape* output) {
  const T* values = axes->GetData<T>();
  return aivsim_reduce(*input, std::vector<int64_t>(values, values + count), keep, *output);
}

}  // namespace Ops::Base
