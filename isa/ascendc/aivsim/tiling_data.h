// How a kernel reads its tiling. For an operator project the simulator defines TILING_KEY_VAR, and AIVSIM_TILING_TYPE
// as the struct of that key.
#pragma once

#include "aivsim/call.h"

#if defined(AIVSIM_ASC_SOURCE)
#include "aivsim/type_enums.h"
#elif !defined(AIVSIM_TYPE_ENUMS)
#include "aivsim/type_macros.h"
#endif

namespace aivsim::isa {

/// As on the device: a copy to the start of UB, scalar loads from there, and a barrier on all pipes.
void load_tiling(void* copy, const void* gm, size_t bytes, Loc loc = Loc::here());

/// An argument of a project's entry, which may declare any pointer type.
struct AnyPointer {
  void* address;

  template <typename T>
  operator T*() const {
    return static_cast<T*>(address);
  }
};

/// The vendor's manual passes a part of the tiling itself, and its kernels pass the part's address.
template <typename T>
const void* tiling_part(const T& part) {
  return &part;
}
template <typename T>
const void* tiling_part(T* address) {
  return address;
}

template <typename T>
inline constexpr bool tiling_by_key_needs_an_operator_project = false;

}  // namespace aivsim::isa

// The + marks the keys that a kernel names in its preprocessed text.
#define TILING_KEY_IS(key) (+TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(...) AIVSIM_KEY_IS_ANY(__VA_ARGS__, -1, -1, -1, -1, -1, -1, -1, -1)
#define AIVSIM_KEY_IS_ANY(k1, k2, k3, k4, k5, k6, k7, k8, ...)                                              \
  (TILING_KEY_IS(k1) || TILING_KEY_IS(k2) || TILING_KEY_IS(k3) || TILING_KEY_IS(k4) || TILING_KEY_IS(k5) || \
   TILING_KEY_IS(k6) || TILING_KEY_IS(k7) || TILING_KEY_IS(k8))

// The statements below end in a semicolon of their own, because kernels may leave it out.
#if defined(AIVSIM_PROJECT_SCAN)
// The registrations stay in the preprocessed text, where the simulator reads them.
#elif defined(AIVSIM_TILING_TYPE)
#define REGISTER_TILING_DEFAULT(...) static_assert(sizeof(__VA_ARGS__) > 0);
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...) static_assert(sizeof(__VA_ARGS__) > 0);
#else
#define AIVSIM_TILING_TYPE TheStructOfRegisterTilingDefault
#define REGISTER_TILING_DEFAULT(...) using AIVSIM_TILING_TYPE [[maybe_unused]] = __VA_ARGS__;
#define REGISTER_TILING_FOR_TILINGKEY(condition, ...) \
  static_assert(::aivsim::isa::tiling_by_key_needs_an_operator_project<__VA_ARGS__>);
#endif
#define REGISTER_NONE_TILING

#define __tiling_data_ptr__ const

#ifndef AIVSIM_PROJECT_SCAN
// A unit test may have defined its own.
#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(type, name, gm) \
  type name;                                        \
  ::aivsim::isa::load_tiling(&name, gm, sizeof(name));
#endif

#ifndef GET_TILING_DATA
#define GET_TILING_DATA(name, gm) GET_TILING_DATA_WITH_STRUCT(AIVSIM_TILING_TYPE, name, gm)
#endif

#ifndef GET_TILING_DATA_PTR_WITH_STRUCT
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, gm) const type* name = (const type*)(gm);
#endif

#ifndef GET_TILING_DATA_MEMBER
#define GET_TILING_DATA_MEMBER(type, member, name, gm) \
  decltype(static_cast<type*>(nullptr)->member) name;  \
  ::aivsim::isa::load_tiling(&name, &reinterpret_cast<const type*>(gm)->member, sizeof(name));
#endif
#endif

#define COPY_TILING_WITH_STRUCT(type, source, name)                                        \
  type aivsim_copy_##name;                                                                 \
  __builtin_memcpy(&aivsim_copy_##name, ::aivsim::isa::tiling_part(source), sizeof(type)); \
  const type* name = &aivsim_copy_##name;

#define COPY_TILING_WITH_ARRAY(type, count, source, name)                   \
  type aivsim_copy_##name[count];                                           \
  __builtin_memcpy(aivsim_copy_##name, source, sizeof(aivsim_copy_##name)); \
  const type(*name)[count] = &aivsim_copy_##name;
