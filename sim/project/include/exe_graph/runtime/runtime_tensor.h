#pragma once

#include "exe_graph/runtime/shape.h"
#include "graph/types.h"

namespace gert {

struct StorageFormat {
  ge::Format GetOriginFormat() const { return aivsim_format; }
  ge::Format GetStorageFormat() const { return aivsim_format; }
  bool operator==(const StorageFormat& other) const { return aivsim_format == other.aivsim_format; }
  bool operator!=(const StorageFormat& other) const { return !(*this == other); }

  ge::Format aivsim_format = ge::FORMAT_ND;
};

class CompileTimeTensorDesc {
 public:
  CompileTimeTensorDesc() = default;
  CompileTimeTensorDesc(ge::DataType type, ge::Format format) : type_(type), format_{format} {}

  ge::DataType GetDataType() const { return type_; }
  const StorageFormat& GetFormat() const { return format_; }
  ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
  ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }
  void SetDataType(ge::DataType type) { type_ = type; }

 private:
  ge::DataType type_ = ge::DT_UNDEFINED;
  StorageFormat format_;
};

enum TensorPlacement { kOnDeviceHbm, kOnHost, kFollowing, kOnDeviceP2p, kTensorPlacementEnd };

class Tensor : public CompileTimeTensorDesc {
 public:
  Tensor() = default;
  Tensor(const Shape& shape, const CompileTimeTensorDesc& description, const void* values)
      : CompileTimeTensorDesc(description), values_(values) {
    MutableOriginShape() = MutableStorageShape() = shape;
  }

  const StorageShape& GetShape() const { return shape_; }
  const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
  const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
  Shape& MutableOriginShape() { return shape_.MutableOriginShape(); }
  Shape& MutableStorageShape() { return shape_.MutableStorageShape(); }
  int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
  size_t GetSize() const { return ge::GetSizeInBytes(GetShapeSize(), GetDataType()); }

  /// Null unless the input is declared with ValueDepend: the others live in GM.
  const void* GetAddr() const { return values_; }
  template <typename T>
  const T* GetData() const {
    return static_cast<const T*>(values_);
  }
  TensorPlacement GetPlacement() const { return values_ != nullptr ? kOnHost : kOnDeviceHbm; }

 private:
  StorageShape shape_;
  const void* values_ = nullptr;
};

}  // namespace gert
