// The shape that the tiling helpers of high-level APIs take.
#pragma once

#include <vector>

#include "graph/ascend_string.h"
#include "graph/types.h"

namespace ge {

class Shape {
 public:
  Shape() = default;
  explicit Shape(const std::vector<int64_t>& dims) : dims_(dims) {}

  size_t GetDimNum() const { return dims_.size(); }
  int64_t GetDim(size_t index) const { return index < dims_.size() ? dims_[index] : 0; }
  std::vector<int64_t> GetDims() const { return dims_; }
  /// 0 without dimensions, unlike gert::Shape; -1 if a dimension is unknown.
  int64_t GetShapeSize() const;

  graphStatus SetDim(size_t index, int64_t value) {
    if (index >= dims_.size()) return GRAPH_FAILED;
    dims_[index] = value;
    return GRAPH_SUCCESS;
  }

 private:
  std::vector<int64_t> dims_;
};

}  // namespace ge
