#include <algorithm>
#include <iterator>

#include "exe_graph/runtime/tiling_context.h"

namespace gert {

int64_t Shape::GetShapeSize() const {
  int64_t size = 1;
  for (size_t axis = 0; axis < rank_; ++axis) {
    if (__builtin_mul_overflow(size, GetDim(axis), &size)) return kInvalidDimValue;
  }
  return size;
}

void Shape::SetDim(size_t index, int64_t value) {
  if (index >= kMaxDimNum) return;
  dims_[index] = value;
  rank_ = std::max(rank_, index);
}

bool Shape::operator==(const Shape& other) const {
  return rank_ == other.rank_ && std::equal(dims_, dims_ + std::min(rank_, kMaxDimNum), other.dims_);
}

// The device's capacity follows the registered struct, so any that a project really uses fits here.
TilingData::TilingData() : bytes_(size_t{1} << 20) {}

void* TilingData::Expand(size_t size) {
  if (size_ > GetCapacity() || size > GetCapacity() - size_) return nullptr;
  size_ += size;
  return bytes_.data() + size_ - size;
}

size_t* TilingContext::GetWorkspaceSizes(size_t count, const char* file, int line) {
  if (count > std::size(workspaces_)) return nullptr;
  workspace_count_ = count;
  aivsim_workspace_file = file;
  aivsim_workspace_line = line;
  return workspaces_;
}

}  // namespace gert
