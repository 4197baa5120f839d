// The sticky mode in which copies to GM combine with what is there.
#pragma once

#include "aivsim/std.h"
#include "aivsim/tensor.h"

namespace AscendC {

enum class AtomicDtype { ATOMIC_NONE, ATOMIC_F32, ATOMIC_F16, ATOMIC_S16, ATOMIC_S32, ATOMIC_S8, ATOMIC_BF16 };
enum class AtomicOp { ATOMIC_SUM };

}  // namespace AscendC

namespace aivsim::frame {

enum class Combine : uint8_t { none, add, max, min, unchanged };

/// `DType::other` keeps the type.
void set_atomic(const char* api, Combine combine, DType type, Loc loc);
/// The mode of atomic scalar stores, which no API of A2 issues.
uint16_t& store_atomic_type();

template <typename T>
void set_atomic(const char* api, Combine combine, Loc loc) {
  if constexpr (AscendC::SupportType<T, int8_t, int16_t, int32_t, half, bfloat16_t, float>()) {
    set_atomic(api, combine, isa::dtype_of<T>, loc);
  } else {
    const ApiCall call(api, loc, CallKind::free);
    reject_type(isa::dtype_of<T>, "int8_t, int16_t, int32_t, half, bfloat16_t and float");
    set_atomic(api, combine, DType::other, loc);
  }
}

}  // namespace aivsim::frame

namespace AscendC {

template <typename T>
void SetAtomicAdd(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::set_atomic<T>("SetAtomicAdd", aivsim::frame::Combine::add, loc);
}

template <typename T>
void SetAtomicMax(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::set_atomic<T>("SetAtomicMax", aivsim::frame::Combine::max, loc);
}

template <typename T>
void SetAtomicMin(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::set_atomic<T>("SetAtomicMin", aivsim::frame::Combine::min, loc);
}

template <typename T>
void SetAtomicType(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::set_atomic<T>("SetAtomicType", aivsim::frame::Combine::unchanged, loc);
}

inline void DisableDmaAtomic(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::set_atomic("DisableDmaAtomic", aivsim::frame::Combine::none, aivsim::isa::DType::other, loc);
}

inline void SetAtomicNone(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::set_atomic("SetAtomicNone", aivsim::frame::Combine::none, aivsim::isa::DType::other, loc);
}

template <AtomicDtype type, AtomicOp op>
void SetStoreAtomicConfig() {
  aivsim::frame::store_atomic_type() = static_cast<uint16_t>(type);
}

inline void GetStoreAtomicConfig(uint16_t& atomicType, uint16_t& atomicOp) {
  atomicType = aivsim::frame::store_atomic_type();
  atomicOp = static_cast<uint16_t>(AtomicOp::ATOMIC_SUM);
}

}  // namespace AscendC
