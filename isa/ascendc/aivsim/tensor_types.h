// Positions, shapes and traits: what a tensor knows beside its address.
#pragma once

#include <cstdint>
#include <type_traits>

#include "aivsim/types.h"

#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif

namespace aivsim::frame {

/// Kernels lower the macro to save stack. The library shares their tensors' layout, which therefore must not shrink.
#if K_MAX_SHAPE_DIM > 8
inline constexpr int most_shape_dims = K_MAX_SHAPE_DIM;
#else
inline constexpr int most_shape_dims = 8;
#endif

}  // namespace aivsim::frame

namespace AscendC {

enum class TPosition : uint8_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  C2PIPE2GM,
  C2PIPE2LOCAL,
  MAX,
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };
enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };
enum class CacheMode { CACHE_MODE_DISABLE = 0, CACHE_MODE_NORMAL = 1, CACHE_MODE_LAST = 2, CACHE_MODE_PERSISTENT = 4 };
enum class CacheRwMode { READ = 1, WRITE = 2, RW = 3 };

using TBufHandle = uint8_t*;
using TEventID = int8_t;
using TTagType = int32_t;

struct TBuffAddr {
  uint32_t dataLen = 0;
  uint32_t bufferAddr = 0;
  /// Holds a BufferId, and points nowhere.
  TBufHandle bufferHandle = nullptr;
  uint8_t logicPos = static_cast<uint8_t>(TPosition::VECCALC);
};

struct ShapeInfo {
  ShapeInfo() = default;
  ShapeInfo(uint8_t dims, const uint32_t extents[], uint8_t originalDims, const uint32_t originalExtents[],
            DataFormat format)
      : shapeDim(dims), originalShapeDim(originalDims), dataFormat(format) {
    for (int dim = 0; dim < dims && dim < aivsim::frame::most_shape_dims; ++dim) shape[dim] = extents[dim];
    for (int dim = 0; dim < originalDims && dim < aivsim::frame::most_shape_dims; ++dim)
      originalShape[dim] = originalExtents[dim];
  }
  ShapeInfo(uint8_t dims, const uint32_t extents[], DataFormat format = DataFormat::ND)
      : ShapeInfo(dims, extents, dims, extents, format) {}

  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  uint32_t shape[aivsim::frame::most_shape_dims] = {};
  uint32_t originalShape[aivsim::frame::most_shape_dims] = {};
  DataFormat dataFormat = DataFormat::ND;
};

inline uint64_t GetShapeSize(const ShapeInfo& info) {
  uint64_t size = 1;
  for (int dim = 0; dim < info.shapeDim && dim < aivsim::frame::most_shape_dims; ++dim) size *= info.shape[dim];
  return size;
}

}  // namespace AscendC

namespace aivsim::frame {

struct NoLayout {};

}  // namespace aivsim::frame

namespace AscendC {

/// An element type together with a position and a layout.
template <typename T, TPosition pos = TPosition::GM, typename LayoutType = aivsim::frame::NoLayout>
struct TensorTrait {
  using LiteType = T;
  using LiteLayoutType = LayoutType;
  static constexpr TPosition tPos = pos;

  constexpr TensorTrait(const LayoutType& layout = {}) : layout_(layout) {}
  LayoutType& GetLayout() { return layout_; }
  const LayoutType& GetLayout() const { return layout_; }
  void SetLayout(const LayoutType& layout) { layout_ = layout; }
  decltype(auto) GetShape() const { return layout_.GetShape(); }
  decltype(auto) GetStride() const { return layout_.GetStride(); }

 private:
  LayoutType layout_;
};

template <typename T>
struct is_tensorTrait : std::false_type {};
template <typename T, TPosition pos, typename LayoutType>
struct is_tensorTrait<TensorTrait<T, pos, LayoutType>> : std::true_type {};
template <typename T>
inline constexpr bool is_tensorTrait_v = is_tensorTrait<T>::value;

}  // namespace AscendC

namespace aivsim::frame {

/// The base of both tensors. It has members only where the element type is a TensorTrait.
template <typename T>
struct TraitHolder {
  using PrimType = T;
};

template <typename T, AscendC::TPosition pos, typename LayoutType>
struct TraitHolder<AscendC::TensorTrait<T, pos, LayoutType>> {
  using PrimType = T;
  using Trait = AscendC::TensorTrait<T, pos, LayoutType>;

  Trait& GetTensorTrait() { return trait_; }
  const Trait& GetTensorTrait() const { return trait_; }
  void SetTensorTrait(const Trait& trait) { trait_ = trait; }
  decltype(auto) GetLayout() const { return trait_.GetLayout(); }
  decltype(auto) GetShape() const { return trait_.GetShape(); }
  decltype(auto) GetStride() const { return trait_.GetStride(); }

 private:
  Trait trait_;
};

/// The bytes of `count` elements, of which int4b_t packs two into one.
template <typename T>
constexpr uint64_t bytes_in(uint64_t count) {
  return isa::dtype_of<T> == isa::DType::s4 ? count / 2 : count * sizeof(T);
}

template <typename T>
constexpr uint64_t elements_in(uint64_t bytes) {
  return isa::dtype_of<T> == isa::DType::s4 ? bytes * 2 : bytes / sizeof(T);
}

constexpr bool is_in_ub(AscendC::TPosition pos) {
  return pos == AscendC::TPosition::VECIN || pos == AscendC::TPosition::VECOUT || pos == AscendC::TPosition::VECCALC;
}

}  // namespace aivsim::frame

namespace AscendC {

template <typename T>
using PrimT = typename aivsim::frame::TraitHolder<T>::PrimType;

}  // namespace AscendC
