#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>

namespace gert {

struct Shape {
  static constexpr size_t kMaxDimNum = 25;
  static constexpr int64_t kInvalidDimValue = std::numeric_limits<int64_t>::min();

  Shape() = default;
  Shape(const std::initializer_list<int64_t>& dims) {
    for (const int64_t dim : dims) AppendDim(dim);
  }

  size_t GetDimNum() const { return rank_; }
  int64_t GetDim(size_t index) const { return index < kMaxDimNum ? dims_[index] : kInvalidDimValue; }
  /// 1 for a scalar.
  int64_t GetShapeSize() const;
  bool IsScalar() const { return rank_ == 0; }

  void SetScalar() { rank_ = 0; }
  void SetDimNum(size_t rank) { rank_ = rank; }
  /// As in the vendor's class, this raises the rank only to `index`, which leaves the new dimension outside.
  void SetDim(size_t index, int64_t value);
  Shape& AppendDim(int64_t value) {
    if (rank_ < kMaxDimNum) dims_[rank_++] = value;
    return *this;
  }

  const int64_t& operator[](size_t index) const { return dims_[index]; }
  int64_t& operator[](size_t index) { return dims_[index]; }
  bool operator==(const Shape& other) const;
  bool operator!=(const Shape& other) const { return !(*this == other); }

 private:
  size_t rank_ = 0;
  int64_t dims_[kMaxDimNum] = {};
};

/// Of a tensor that is a view, in elements.
class Stride {
 public:
  Stride() = default;
  Stride(const std::initializer_list<int64_t>& strides) : strides_(strides) {}

  size_t GetDimNum() const { return strides_.GetDimNum(); }
  int64_t GetStride(size_t axis) const { return strides_.GetDim(axis); }
  const int64_t& operator[](size_t axis) const { return strides_[axis]; }

 private:
  Shape strides_;
};

struct StorageShape {
  StorageShape() = default;
  StorageShape(const std::initializer_list<int64_t>& origin, const std::initializer_list<int64_t>& storage)
      : origin_(origin), storage_(storage) {}

  const Shape& GetShape() const { return origin_; }
  const Shape& GetOriginShape() const { return origin_; }
  const Shape& GetStorageShape() const { return storage_; }
  Shape& MutableShape() { return origin_; }
  Shape& MutableOriginShape() { return origin_; }
  Shape& MutableStorageShape() { return storage_; }

  bool operator==(const StorageShape& other) const { return origin_ == other.origin_ && storage_ == other.storage_; }
  bool operator!=(const StorageShape& other) const { return !(*this == other); }

 private:
  Shape origin_;
  Shape storage_;
};

}  // namespace gert
