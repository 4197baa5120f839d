// DataCopy and DataCopyPad.
#pragma once

#include "aivsim/bits.h"
#include "aivsim/copy_params.h"
#include "aivsim/tensor.h"

namespace aivsim::frame {

/// A copy moves bits, so a type that the model does not know counts as the integer of its size.
template <typename T>
constexpr DType find_copy_type() {
  if (isa::dtype_of<T> != DType::other) return isa::dtype_of<T>;
  return sizeof(T) % 8 == 0   ? DType::u64
         : sizeof(T) % 4 == 0 ? DType::u32
         : sizeof(T) % 2 == 0 ? DType::u16
                              : DType::u8;
}
template <typename T>
inline constexpr DType copy_type = find_copy_type<AscendC::PrimT<T>>();

/// The two ends of a copy between GM and UB.
struct Transfer {
  /// MTE2 into UB, or MTE3 out of it.
  isa::Pipe pipe;
  UbRef ub;
  GmRef gm;
  DType type;
};

template <typename T>
Transfer transfer(const AscendC::LocalTensor<T>& dst, const AscendC::GlobalTensor<T>& src) {
  return {isa::Pipe::mte2, dst.Ref(), src.Ref(), copy_type<T>};
}
template <typename T>
Transfer transfer(const AscendC::GlobalTensor<T>& dst, const AscendC::LocalTensor<T>& src) {
  return {isa::Pipe::mte3, src.Ref(), dst.Ref(), copy_type<T>};
}

struct Slice {
  const AscendC::SliceInfo* dims;
  /// The tensor's own shape, for dimensions without a `shapeValue`.
  const AscendC::ShapeInfo& shape;
};

/// Rounds down, with a warning.
uint16_t blocks_of_count(uint64_t bytes, DType type);
void copy_bytes(const Transfer& ends, uint64_t bytes, Loc loc);
void copy_bytes(UbRef dst, UbRef src, DType type, uint64_t bytes, Loc loc);
void copy_blocks(const Transfer& ends, const AscendC::DataCopyParams& params, Loc loc);
void copy_blocks(UbRef dst, UbRef src, DType type, const AscendC::DataCopyParams& params, Loc loc);
void copy_padded(const Transfer& ends, const AscendC::DataCopyExtParams& params, const AscendC::DataCopyPadParams& pad,
                 Loc loc);
void copy_slice(const Transfer& ends, Slice dst, Slice src, uint32_t dims, Loc loc);
void copy_nd_to_nz(const Transfer& ends, const AscendC::Nd2NzParams& params, Loc loc);
void copy_nz_to_nd(const Transfer& ends, const AscendC::Nz2NdParamsFull& params, Loc loc);
void set_pad_value(uint64_t bits, Loc loc);

constexpr AscendC::DataCopyExtParams widened(const AscendC::DataCopyParams& params) {
  return {params.blockCount, params.blockLen, params.srcStride, params.dstStride, 0};
}

}  // namespace aivsim::frame

namespace AscendC {

// A count is multiplied by sizeof, also for int4b_t: 32 of those make a block, though they fill only half of it.
#define AIVSIM_COPIES_WITH_GM(Dst, Src)                                                                               \
  template <typename T>                                                                                               \
  void DataCopy(const Dst<T>& dst, const Src<T>& src, uint32_t count,                                                 \
                aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {                                                    \
    aivsim::frame::copy_bytes(aivsim::frame::transfer(dst, src), count * sizeof(PrimT<T>), loc);                      \
  }                                                                                                                   \
  template <typename T>                                                                                               \
  void DataCopy(const Dst<T>& dst, const Src<T>& src, const DataCopyParams& params,                                   \
                aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {                                                    \
    aivsim::frame::copy_blocks(aivsim::frame::transfer(dst, src), params, loc);                                       \
  }                                                                                                                   \
  template <typename T>                                                                                               \
  void DataCopy(const Dst<T>& dst, const Src<T>& src, const DataCopyParams& params,                                   \
                const DataCopyEnhancedParams& /*ignoredOnThisPath*/,                                                  \
                aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {                                                    \
    DataCopy(dst, src, params, loc);                                                                                  \
  }                                                                                                                   \
  template <typename T>                                                                                               \
  void DataCopy(const Dst<T>& dst, const Src<T>& src, const SliceInfo dstSliceInfo[], const SliceInfo srcSliceInfo[], \
                uint32_t dimValue = 1, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {                             \
    static_assert(sizeof(T) <= 4, "aivsim: DataCopy of slices does not take 64-bit types on A2");                     \
    aivsim::frame::copy_slice(aivsim::frame::transfer(dst, src), {dstSliceInfo, dst.shapeInfo_},                      \
                              {srcSliceInfo, src.shapeInfo_}, dimValue, loc);                                         \
  }
AIVSIM_COPIES_WITH_GM(LocalTensor, GlobalTensor)
AIVSIM_COPIES_WITH_GM(GlobalTensor, LocalTensor)
#undef AIVSIM_COPIES_WITH_GM

template <typename T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count,
              aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::copy_bytes(dst.Ref(), src.Ref(), aivsim::frame::copy_type<T>, count * sizeof(PrimT<T>), loc);
}

template <typename T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
              aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::copy_blocks(dst.Ref(), src.Ref(), aivsim::frame::copy_type<T>, params, loc);
}

template <typename T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
              const DataCopyEnhancedParams& /*ignoredOnThisPath*/, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  DataCopy(dst, src, params, loc);
}

template <typename T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const Nd2NzParams& params,
              aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  static_assert(sizeof(PrimT<T>) <= 4, "aivsim: DataCopy with Nd2NzParams does not take 64-bit types on A2");
  aivsim::frame::copy_nd_to_nz(aivsim::frame::transfer(dst, src), params, loc);
}

template <typename T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const Nz2NdParamsFull& params,
              aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  static_assert(sizeof(PrimT<T>) == 2 || sizeof(PrimT<T>) == 4,
                "aivsim: DataCopy with Nz2NdParamsFull takes only 16-bit and 32-bit types on A2");
  aivsim::frame::copy_nz_to_nd(aivsim::frame::transfer(dst, src), params, loc);
}

template <typename T>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                 const DataCopyPadExtParams<PrimT<T>>& pad, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::copy_padded(
      aivsim::frame::transfer(dst, src), params,
      {pad.isPad, pad.leftPadding, pad.rightPadding, aivsim::isa::bits_of_scalar(pad.paddingValue)}, loc);
}

template <typename T>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
                 const DataCopyPadParams& pad, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::copy_padded(aivsim::frame::transfer(dst, src), aivsim::frame::widened(params), pad, loc);
}

template <typename T>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& params,
                 aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::copy_padded(aivsim::frame::transfer(dst, src), params, {}, loc);
}

template <typename T>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params,
                 aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  DataCopyPad(dst, src, aivsim::frame::widened(params), loc);
}

template <typename T, typename... Rest>
void DataCopyPad(const LocalTensor<T>& /*dst*/, const LocalTensor<T>& /*src*/, const Rest&... /*rest*/) {
  static_assert(sizeof(T) == 0, "aivsim: DataCopyPad does not copy within UB on A2; use DataCopy or Copy");
}

template <typename T, TPosition pos = TPosition::MAX>
void SetPadValue(T paddingValue, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::set_pad_value(aivsim::isa::bits_of_scalar(paddingValue), loc);
}

}  // namespace AscendC
