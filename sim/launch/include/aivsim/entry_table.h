// Lets aivsim call a kernel whose signature it learns only from the compiler. Not a public interface.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "aivsim/types.h"

namespace aivsim::launch {

struct ParameterType {
  bool is_pointer;
  /// Of the value, or of what it points at: an ElementType::Kind, or 's' for anything else.
  char kind;
  /// 0 for void and incomplete types.
  uint32_t bytes;
};

struct EntryTable {
  uint32_t count;
  const ParameterType* parameters;
  /// Takes the address of each argument's value.
  void (*call)(void* const* values);
};

template <typename T, typename = void>
inline constexpr uint32_t size_if_known = 0;
template <typename T>
inline constexpr uint32_t size_if_known<T, std::enable_if_t<!std::is_void_v<T>, std::void_t<decltype(sizeof(T))>>> =
    sizeof(T);

template <typename T>
constexpr char kind_letter() {
  if constexpr (std::is_enum_v<T>) return kind_letter<std::underlying_type_t<T>>();
  if (std::is_same_v<T, bool>) return 'b';
  if (std::is_same_v<T, ::bfloat16_t>) return 'g';
  if (std::is_same_v<T, ::half> || std::is_floating_point_v<T>) return 'f';
  if (std::is_integral_v<T>) return std::is_signed_v<T> ? 'i' : 'u';
  return 's';
}

template <typename T, typename Target = std::remove_cv_t<std::remove_pointer_t<T>>>
inline constexpr ParameterType parameter_type{std::is_pointer_v<T>, kind_letter<Target>(), size_if_known<Target>};

template <auto entry, typename... Parameters>
struct EntryCaller {
  static constexpr ParameterType parameters[]{parameter_type<Parameters>..., {}};

  template <size_t... index>
  static void unpack([[maybe_unused]] void* const* values, std::index_sequence<index...>) {
    // Through a pointer, so that the entry keeps a frame and source lines of its own.
    const volatile auto function = entry;
    function(*static_cast<Parameters*>(values[index])...);
  }
  static void call(void* const* values) { unpack(values, std::index_sequence_for<Parameters...>()); }
};

template <auto entry, typename... Parameters>
constexpr EntryTable entry_table(void (*)(Parameters...)) {
  using Caller = EntryCaller<entry, std::decay_t<Parameters>...>;
  return {sizeof...(Parameters), Caller::parameters, Caller::call};
}

}  // namespace aivsim::launch
