// An operator's attributes. All of these are views of values that the simulator owns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gert {

class ContinuousVector {
 public:
  ContinuousVector(const void* elements, size_t size) : elements_(elements), size_(size) {}

  size_t GetSize() const { return size_; }
  size_t GetCapacity() const { return size_; }
  const void* GetData() const { return elements_; }

 private:
  const void* elements_;
  size_t size_;
};

template <typename T>
class TypedContinuousVector : public ContinuousVector {
 public:
  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
};

class ContinuousVectorVector {
 public:
  explicit ContinuousVectorVector(const std::vector<ContinuousVector>& lists) : lists_(lists) {}

  size_t GetSize() const { return lists_.size(); }
  const ContinuousVector* Get(size_t index) const { return index < lists_.size() ? &lists_[index] : nullptr; }

 private:
  std::vector<ContinuousVector> lists_;
};

class RuntimeAttrs {
 public:
  RuntimeAttrs() = default;
  explicit RuntimeAttrs(const std::vector<const void*>& values) : values_(values) {}

  size_t GetAttrNum() const { return values_.size(); }

  /// An unchecked cast, as on the device: projects read the low half of an Int as int.
  template <typename T>
  const T* GetAttrPointer(size_t index) const {
    return index < values_.size() ? static_cast<const T*>(values_[index]) : nullptr;
  }
  const bool* GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
  const int64_t* GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
  const float* GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
  const char* GetStr(size_t index) const { return GetAttrPointer<char>(index); }
  auto GetListInt(size_t index) const { return GetAttrPointer<TypedContinuousVector<int64_t>>(index); }
  auto GetListFloat(size_t index) const { return GetAttrPointer<TypedContinuousVector<float>>(index); }
  auto GetListListInt(size_t index) const { return GetAttrPointer<ContinuousVectorVector>(index); }

 private:
  std::vector<const void*> values_;
};

}  // namespace gert
