// printf, DumpTensor and assertions. Outside a kernel, printf and assert are libc's.
#pragma once

#include <cassert>
#include <cstdio>

#include "aivsim/std.h"
#include "aivsim/sync.h"
#include "aivsim/tensor.h"

namespace aivsim::frame {

/// The device's printf knows its arguments' types, so `%d` takes any integer and `%f` takes half.
struct Printed {
  enum class Kind : uint8_t { signed_integer, unsigned_integer, real, pointer, text };
  Kind kind = Kind::signed_integer;
  uint8_t bytes = 8;
  uint64_t integer = 0;
  double real = 0;
};

template <typename T>
Printed printed(T value) {
  using Kind = Printed::Kind;
  if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    const bool is_text = std::is_same_v<std::remove_cv_t<std::remove_pointer_t<T>>, char>;
    return {is_text ? Kind::text : Kind::pointer, sizeof value, reinterpret_cast<uintptr_t>(value)};
  } else if constexpr (std::is_floating_point_v<T> || isa::dtype_of<T> == DType::f16 ||
                       isa::dtype_of<T> == DType::bf16) {
    return {Kind::real, sizeof value, 0, static_cast<double>(value)};
  } else {
    return {std::is_unsigned_v<T> ? Kind::unsigned_integer : Kind::signed_integer, sizeof value,
            static_cast<uint64_t>(value)};
  }
}

bool in_kernel();
int print(const char* format, const Printed* values, size_t count);
[[noreturn]] void fail_assertion(Loc loc, const char* condition, const char* format, const Printed* values,
                                 size_t count);
[[noreturn]] void trap(Loc loc);

template <typename... Args>
[[noreturn]] void assertion_failed(Loc loc, const char* condition, const char* format = "", const Args&... args) {
  const Printed values[] = {printed(args)..., {}};
  fail_assertion(loc, condition, format, values, sizeof...(args));
}

struct Dump {
  DType type;
  uint32_t desc;
  uint32_t count;
  /// May be null.
  const AscendC::ShapeInfo* shape;
};
void dump_tensor(UbRef tensor, const Dump& dump, Loc loc);
void dump_tensor(GmRef tensor, const Dump& dump, Loc loc);
void print_time_stamp(uint32_t id, Loc loc);

}  // namespace aivsim::frame

/// Beside libc's, which wins only where there is nothing to format.
template <typename... Args>
int printf(const char* format, Args... args) {
  if (!aivsim::frame::in_kernel()) {
    int (*const from_libc)(const char*, ...) = &std::printf;
    return from_libc(format, args...);
  }
  const aivsim::frame::Printed values[] = {aivsim::frame::printed(args)..., {}};
  return aivsim::frame::print(format, values, sizeof...(args));
}

#define ascendc_assert(condition, ...) \
  (static_cast<bool>(condition)        \
       ? void()                        \
       : aivsim::frame::assertion_failed(aivsim::isa::Loc::here(), #condition, ##__VA_ARGS__))

// The device's assert also takes a format and its arguments.
#undef assert
#ifdef NDEBUG
#define assert(...) static_cast<void>(0)
#else
#define assert(condition, ...)  \
  (static_cast<bool>(condition) \
       ? void()                 \
       : aivsim::frame::assertion_failed(aivsim::isa::Loc::here(), #condition, ##__VA_ARGS__))
#endif

// A later <cassert> brings libc's assert back. This keeps its failure a finding at the right line.
extern "C" __attribute__((noreturn)) void aivsim_assert_fail(const char* condition, const char* file, unsigned line,
                                                             const char* function) noexcept;
#define __assert_fail aivsim_assert_fail

// The device build drops these, and kernels rely on it: their arguments need not even compile.
#ifndef ASSERT
#define ASSERT(...)
#endif
#define ASCENDC_ASSERT(...)
#define ASCENDC_DEBUG_ASSERT(...)
#define KERNEL_LOG(...)
#define DEBUG_CODE(...)
#define TRACE_START(...)
#define TRACE_STOP(...)

namespace AscendC {

using ::printf;

template <typename... Args>
void PRINTF(const char* format, const Args&... args) {
  ::printf<>(format, args...);
}

template <template <typename> class Tensor, typename T>
void DumpTensor(const Tensor<T>& tensor, uint32_t desc, uint32_t dumpSize,
                aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::dump_tensor(tensor.Ref(), {aivsim::isa::dtype_of<PrimT<T>>, desc, dumpSize, nullptr}, loc);
}

template <template <typename> class Tensor, typename T>
void DumpTensor(const Tensor<T>& tensor, uint32_t desc, uint32_t dumpSize, const ShapeInfo& shapeInfo,
                aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::dump_tensor(tensor.Ref(), {aivsim::isa::dtype_of<PrimT<T>>, desc, dumpSize, &shapeInfo}, loc);
}

template <template <typename> class Tensor, typename T>
void DumpAccChkPoint(const Tensor<T>& tensor, uint32_t index, uint32_t countOff, uint32_t dumpSize,
                     aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  DumpTensor(tensor[countOff], index, dumpSize, loc);
}

// Without the macro the two builds differ, so each gets a function of its own.
#ifdef ASCENDC_TIME_STAMP_ON
static inline void PrintTimeStamp(uint32_t descId, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::print_time_stamp(descId, loc);
}
#else
static inline void PrintTimeStamp(uint32_t /*descId*/) {}
#endif

inline void Trap(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) { aivsim::frame::trap(loc); }

/// The report always covers the whole kernel.
inline void MetricsProfStart(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::scalar_step("MetricsProfStart", loc);
}
inline void MetricsProfStop(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  aivsim::frame::scalar_step("MetricsProfStop", loc);
}

/// Every GM access is checked against its allocation anyway.
template <typename T>
void OOMCheckAddrRange(T* /*address*/, uint64_t /*bytes*/) {}

}  // namespace AscendC
