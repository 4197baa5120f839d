// What the driver makes of a kernel's entry and of `<<<>>>`:
//
//   __global__ void add(GM_ADDR x) { BODY }   ->   void add(GM_ADDR x) { enter(..., [=]() mutable { BODY }); }
//   add<<<8, nullptr, stream>>>(x)            ->   (Configuration(8, nullptr, stream), add(x))
//
// So arguments convert as in any call, and are evaluated once.
#pragma once

#include <initializer_list>
#include <type_traits>

#include "aivsim/call.h"
#include "aivsim/qualifiers.h"

// After qualifiers.h, some of whose macros it takes back.
#include "aivsim/keywords.h"

#ifdef AIVSIM_DRIVER
#undef __host_aicore__
#define __host_aicore__ __host__ __aicore__
#ifndef __global__
#define __global__ __global__
#endif
#else
#define __global__
#define __vector__
#define __cube__
#define __mix__(...)
#define __schedmode__(...)
#endif

#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel

namespace aivsim::runtime {

struct Entry {
  const char* name;
  isa::Loc loc;
  bool vector_only;
  /// `__schedmode__(1)`: it starts only once all its cores are free.
  bool batch_mode = false;
  /// False under --cce-auto-sync=off.
  bool auto_sync = true;
};

struct PointerArgument {
  const char* name;
  const volatile void* pointer;
  /// The body mentions it.
  bool used;
};

struct BlockCount {
  template <typename T>
  BlockCount(const T& blocks, isa::Loc here = isa::Loc::here()) : count(static_cast<int64_t>(blocks)), loc(here) {}

  int64_t count;
  isa::Loc loc;
};

/// The program was built for this SoC version, which becomes the chip unless the user has chosen one.
void built_for(const char* soc_version);

/// While it lives, the next entry that this thread calls is launched.
class Configuration {
 public:
  explicit Configuration(BlockCount blocks) : Configuration(blocks, nullptr) {}
  /// The second argument means nothing on A2.
  template <typename T>
  Configuration(BlockCount blocks, const T& /*dynamic_ub*/, void* stream = nullptr) : blocks_(blocks), stream_(stream) {
    open();
  }
  ~Configuration();
  Configuration(const Configuration&) = delete;
  Configuration& operator=(const Configuration&) = delete;

  /// Launches `run(body)`; inside a kernel it only calls it.
  static void enter(const Entry& entry, std::initializer_list<PointerArgument> pointers, void (*run)(const void*),
                    const void* body);
  /// The aclError of the launch call itself.
  int status() const { return status_; }
  isa::Loc loc() const { return blocks_.loc; }

 private:
  void open();

  BlockCount blocks_;
  void* stream_;
  Configuration* outer_ = nullptr;
  bool used_ = false;
  int status_ = 0;
};

/// Each block gets its own copy of the parameters.
template <typename Body>
void run_block(const void* body) {
  Body copy = *static_cast<const Body*>(body);
  copy();
}

template <typename Body>
void enter(const Entry& entry, std::initializer_list<PointerArgument> pointers, const Body& body) {
  Configuration::enter(entry, pointers, run_block<Body>, &body);
}

/// An argument of aclrtlaunch_NAME, whose caller does not see the entry's signature.
struct Argument {
  enum class Kind : uint8_t { integer, real, pointer, object };

  Kind kind = Kind::object;
  int64_t integer = 0;
  double real = 0;
  /// The pointer itself, or where the value is.
  const void* address = nullptr;
  size_t bytes = 0;

  template <typename T>
  static Argument of(const T& value) {
    if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
      return {Kind::pointer, 0, 0, value, 0};
    } else if constexpr (std::is_floating_point_v<T>) {
      return {Kind::real, 0, static_cast<double>(value), &value, sizeof(T)};
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      return {Kind::integer, static_cast<int64_t>(value), 0, &value, sizeof(T)};
    } else {
      return {Kind::object, 0, 0, &value, sizeof(T)};
    }
  }
};

/// Ends the program with status 2.
[[noreturn]] void refuse_arguments(const char* kernel, const char* why);

template <typename T>
T from_argument(const char* kernel, const Argument& argument) {
  using Kind = Argument::Kind;
  if constexpr (std::is_pointer_v<T>) {
    const bool null = argument.kind == Kind::integer && argument.integer == 0;
    if (argument.kind != Kind::pointer && !null) refuse_arguments(kernel, "a pointer parameter was given a value");
    return null ? nullptr : static_cast<T>(const_cast<void*>(argument.address));
  } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    if (argument.kind == Kind::real) return static_cast<T>(argument.real);
    if (argument.kind != Kind::integer) refuse_arguments(kernel, "a number parameter was given something else");
    return static_cast<T>(argument.integer);
  } else {
    // The vendor's header takes a struct by its address.
    const bool fits = argument.kind == Kind::pointer ? argument.address != nullptr : argument.bytes == sizeof(T);
    if (!fits) refuse_arguments(kernel, "a struct parameter was given neither the struct nor its address");
    return *static_cast<const T*>(argument.address);
  }
}

template <typename... Parameter>
struct EntryCall {
  EntryCall(void (*entry)(Parameter...), Parameter... values) { entry(values...); }

  static void make(const char* kernel, void (*entry)(Parameter...), [[maybe_unused]] const Argument* arguments,
                   size_t count) {
    if (count != sizeof...(Parameter)) refuse_arguments(kernel, "the number of arguments is not the entry's");
    // Braces evaluate from left to right.
    const EntryCall call{entry, from_argument<std::remove_cv_t<Parameter>>(kernel, *arguments++)...};
  }
};

template <typename... T>
uint32_t launch_by_name(void (*call)(const Argument*, size_t), BlockCount blocks, void* stream, const T&... values) {
  const Argument arguments[] = {Argument::of(values)..., Argument{}};
  const Configuration configuration(blocks, nullptr, stream);
  call(arguments, sizeof...(T));
  return configuration.status();
}

}  // namespace aivsim::runtime
