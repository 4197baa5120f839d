#include "sim/tiling/helper.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "aivsim/host_log.h"
#include "aivsim/tiling/other_chips.h"

namespace aivsim::tiling {
namespace {

std::string spelled(const ge::Shape& shape) { return fmt::format("{{{}}}", fmt::join(shape.GetDims(), ", ")); }

}  // namespace

uint32_t saturated(uint64_t bytes) { return std::min<uint64_t>(bytes, std::numeric_limits<uint32_t>::max()); }

bool hand_out(std::optional<TmpSize> size, uint32_t& max, uint32_t& min) {
  if (!size) return false;
  max = most(size);
  min = least(size);
  return true;
}

void log_other_chip(const char* helper) { Helper(helper).require(false, "this belongs to other chips than A2"); }

void Helper::log_error(const std::string& message) const {
  project::host_log(project::LogLevel::error, nullptr, 0, "%s: %s", name_, message.c_str());
}

bool Helper::takes_size(uint32_t size) const {
  return require(size == 2 || size == 4, "the element size is {}, and must be 2 or 4 bytes", size);
}

bool Helper::has_room(uint32_t bytes, TmpSize size) const {
  return require(bytes >= size.min, "{} bytes of temporary space are less than the minimum of {}", bytes, size.min);
}

std::optional<uint32_t> Helper::count(const ge::Shape& shape) const {
  constexpr int64_t limit = std::numeric_limits<int32_t>::max();
  int64_t product = 1;
  for (const int64_t extent : shape.GetDims()) {
    if (!require(extent >= 0, "the shape {} has an unknown dimension", spelled(shape))) return {};
    product = std::min(product * std::min(extent, limit), limit);
  }
  return product;
}

bool Helper::has_dimensions(const ge::Shape& shape, size_t least_rank, const char* layout) const {
  const std::vector<int64_t> extents = shape.GetDims();
  const auto is_extent = [](int64_t extent) { return extent > 0 && extent < std::numeric_limits<int32_t>::max(); };
  return require(extents.size() >= least_rank && std::all_of(extents.begin(), extents.end(), is_extent),
                 "the shape is {}, and must be {} with positive sizes", spelled(shape), layout);
}

std::optional<Matrix> Helper::matrix(const ge::Shape& shape) const {
  if (!has_dimensions(shape, 1, "{..., columns}")) return {};
  std::vector<int64_t> extents = shape.GetDims();
  const auto columns = static_cast<uint32_t>(extents.back());
  extents.pop_back();
  return Matrix{count(ge::Shape(extents)).value_or(0), columns};
}

}  // namespace aivsim::tiling
