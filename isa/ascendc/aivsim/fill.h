// Filling GM with one value, through the free rest of UB.
#pragma once

#include "aivsim/copy.h"

namespace aivsim::frame {

struct GmFill {
  const char* api;
  /// The most bytes of UB that it borrows.
  uint32_t tile_bytes;
  bool ends_with_barrier;
};

void fill_gm(const GmFill& kind, GmRef to, DType type, uint64_t count, uint64_t bits, Loc loc);

template <typename T>
void fill_gm(const GmFill& kind, const AscendC::GlobalTensor<T>& to, uint64_t count, T value, Loc loc) {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4,
                "aivsim: on A2, Fill, InitGlobalMemory and InitOutput take only 16-bit and 32-bit types");
  fill_gm(kind, to.Ref(), copy_type<T>, count, isa::bits_of_scalar(value), loc);
}

}  // namespace aivsim::frame

namespace AscendC {

template <typename T>
void Fill(GlobalTensor<T>& gmWorkspaceAddr, uint64_t size, PrimT<T> value,
          aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::fill_gm({"Fill", 255 * 256, true}, gmWorkspaceAddr, size, value, loc);
}

template <typename T>
void InitGlobalMemory(const GlobalTensor<T>& gmWorkspaceAddr, uint64_t size, PrimT<T> value,
                      aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::fill_gm({"InitGlobalMemory", 255 * 256, true}, gmWorkspaceAddr, size, value, loc);
}

template <typename T>
void InitOutput(const GlobalTensor<T>& gmWorkspaceAddr, uint32_t size, PrimT<T> value = 0,
                aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::fill_gm({"InitOutput", 255 * 32, false}, gmWorkspaceAddr, size, value, loc);
}

}  // namespace AscendC
