// A dynamic input or output: a list of tensors behind one GM address.
#pragma once

#include "aivsim/tensor.h"

namespace AscendC {

template <typename T>
class TensorDesc {
 public:
  /// Where GetDesc puts the extents.
  void SetShapeAddr(uint64_t* shapePtr) { shape_ = shapePtr; }
  uint64_t GetDim() const { return dims_; }
  uint64_t GetIndex() const { return index_; }
  uint64_t GetShape(uint32_t offset) const { return shape_[offset]; }
  T* GetDataPtr() const { return data_; }

  GlobalTensor<T> GetDataObj() const {
    // The device's library gives this tensor's size in bytes.
    uint64_t size = sizeof(T);
    for (uint32_t dim = 0; dim < dims_; ++dim) size *= shape_[dim];
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data_, size);
    return tensor;
  }

 private:
  friend class ListTensorDesc;

  uint64_t* shape_ = nullptr;
  T* data_ = nullptr;
  uint32_t dims_ = 0;
  uint32_t index_ = 0;
};

/// In 64-bit words, a list holds the byte offset of its pointers; for each tensor a header and its extents; then the
/// pointers. A header has the rank in its low half. Its high half is the list's length in the first header, or else the
/// tensor's index in all of them.
class ListTensorDesc {
  using Loc = aivsim::isa::Loc;

 public:
  ListTensorDesc() = default;
  ListTensorDesc(void* data, uint32_t length = ~0u, uint32_t shapeSize = ~0u, Loc loc = Loc::here()) {
    Init(data, length, shapeSize, loc);
  }

  void Init(void* data, uint32_t /*length*/ = ~0u, uint32_t /*shapeSize*/ = ~0u, Loc loc = Loc::here()) {
    words_.SetGlobalBuffer(static_cast<uint64_t*>(data));
    pointers_ = words_.GetValue(0, loc) / sizeof(uint64_t);
    const uint64_t header = words_.GetValue(1, loc);
    dims_ = static_cast<uint32_t>(header);
    count_ = static_cast<uint32_t>(header >> 32);
    if (count_ == 0) count_ = static_cast<uint32_t>(words_.GetValue(pointers_ - WordsPerTensor(), loc) >> 32) + 1;
  }

  uint32_t GetSize() const { return count_; }

  template <typename T>
  T* GetDataPtr(uint32_t index, Loc loc = Loc::here()) const {
    return reinterpret_cast<T*>(words_.GetValue(pointers_ + index, loc));
  }

  template <typename T>
  void GetDesc(TensorDesc<T>& desc, uint32_t index, Loc loc = Loc::here()) const {
    desc.dims_ = dims_;
    desc.index_ = index;
    desc.data_ = GetDataPtr<T>(index, loc);
    for (uint32_t dim = 0; dim < dims_; ++dim)
      desc.shape_[dim] = words_.GetValue(2 + index * WordsPerTensor() + dim, loc);
  }

 private:
  uint64_t WordsPerTensor() const { return dims_ == 0 ? 2 : dims_ + 1; }

  GlobalTensor<uint64_t> words_;
  uint64_t pointers_ = 0;
  uint32_t dims_ = 0;
  uint32_t count_ = 0;
};

}  // namespace AscendC
