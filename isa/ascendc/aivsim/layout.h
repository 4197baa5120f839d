// Shapes and strides as nested tuples, which map a coordinate to an element's offset.
#pragma once

#include "aivsim/std.h"
#include "aivsim/tensor_types.h"

namespace aivsim::frame {

/// Calls `visit(extent, stride)` for each innermost dimension, in order.
template <typename Extents, typename Strides, typename Visit>
constexpr void each_dimension(const Extents& extents, const Strides& strides, Visit& visit);

template <typename Extents, typename Strides, typename Visit, size_t... index>
constexpr void each_dimension(const Extents& extents, const Strides& strides, Visit& visit,
                              std::index_sequence<index...>) {
  (each_dimension(std::get<index>(extents), std::get<index>(strides), visit), ...);
}

template <typename Extents, typename Strides, typename Visit>
constexpr void each_dimension(const Extents& extents, const Strides& strides, Visit& visit) {
  if constexpr (AscendC::Std::is_tuple_v<Extents>) {
    each_dimension(extents, strides, visit, std::make_index_sequence<std::tuple_size_v<Extents>>());
  } else {
    visit(static_cast<int64_t>(extents), static_cast<int64_t>(strides));
  }
}

template <typename Coord, typename Extents, typename Strides>
constexpr int64_t offset_of(const Coord& coord, const Extents& extents, const Strides& strides);

template <typename Coord, typename Extents, typename Strides, size_t... index>
constexpr int64_t offset_of(const Coord& coord, const Extents& extents, const Strides& strides,
                            std::index_sequence<index...>) {
  return (0 + ... + offset_of(std::get<index>(coord), std::get<index>(extents), std::get<index>(strides)));
}

/// A number that stands for a nested dimension counts through it, first part fastest.
template <typename Coord, typename Extents, typename Strides>
constexpr int64_t offset_of(const Coord& coord, const Extents& extents, const Strides& strides) {
  if constexpr (AscendC::Std::is_tuple_v<Coord>) {
    return offset_of(coord, extents, strides, std::make_index_sequence<std::tuple_size_v<Coord>>());
  } else {
    auto rest = static_cast<int64_t>(coord);
    int64_t offset = 0;
    int64_t outermost_span = 0;
    auto visit = [&](int64_t extent, int64_t stride) {
      offset += rest % extent * stride;
      rest /= extent;
      outermost_span = extent * stride;
    };
    each_dimension(extents, strides, visit);
    return offset + rest * outermost_span;
  }
}

}  // namespace aivsim::frame

namespace AscendC {

template <typename... Parts>
using Shape = Std::tuple<Parts...>;
template <typename... Parts>
using Stride = Std::tuple<Parts...>;
template <typename... Parts>
using Coord = Std::tuple<Parts...>;

template <typename... Parts>
constexpr Shape<Parts...> MakeShape(const Parts&... parts) {
  return {parts...};
}
template <typename... Parts>
constexpr Stride<Parts...> MakeStride(const Parts&... parts) {
  return {parts...};
}
template <typename... Parts>
constexpr Coord<Parts...> MakeCoord(const Parts&... parts) {
  return {parts...};
}

template <typename ShapeType, typename StrideType>
class Layout {
 public:
  constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {}) : shape_(shape), stride_(stride) {}

  constexpr const ShapeType& GetShape() const { return shape_; }
  constexpr const StrideType& GetStride() const { return stride_; }
  constexpr const Layout& layout() const { return *this; }

  constexpr uint32_t GetSize() const {
    int64_t size = 1;
    auto visit = [&](int64_t extent, int64_t /*stride*/) { size *= extent; };
    aivsim::frame::each_dimension(shape_, stride_, visit);
    return static_cast<uint32_t>(size);
  }
  /// Not Ascend C: the elements from the first to the last, with the gaps.
  constexpr uint32_t Span() const {
    int64_t last = 0;
    auto visit = [&](int64_t extent, int64_t stride) { last += (extent - 1) * stride; };
    aivsim::frame::each_dimension(shape_, stride_, visit);
    return last < GetSize() ? GetSize() : static_cast<uint32_t>(last + 1);
  }
  template <typename T>
  constexpr int64_t operator()(const T& coord) const {
    return aivsim::frame::offset_of(coord, shape_, stride_);
  }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <typename ShapeType, typename StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType& shape, const StrideType& stride) {
  return {shape, stride};
}

template <typename T>
struct is_layout : std::false_type {};
template <typename ShapeType, typename StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : std::true_type {};
template <typename T>
inline constexpr bool is_layout_v = is_layout<T>::value;

template <typename T, typename ShapeType, typename StrideType>
constexpr int64_t Crd2Idx(const T& coord, const ShapeType& shape, const StrideType& stride) {
  return aivsim::frame::offset_of(coord, shape, stride);
}
template <typename T, typename ShapeType, typename StrideType>
constexpr int64_t Crd2Idx(const T& coord, const Layout<ShapeType, StrideType>& layout) {
  return layout(coord);
}

template <typename T, TPosition pos, typename LayoutType>
constexpr TensorTrait<T, pos, LayoutType> MakeTensorTrait(const LayoutType& layout) {
  return layout;
}

}  // namespace AscendC
