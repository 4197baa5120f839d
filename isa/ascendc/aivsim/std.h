// AscendC::Std, which is a part of the C++ library under another name, and Ascend C's own type predicates.
#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "aivsim/element.h"

namespace AscendC::Std {

using std::forward_as_tuple, std::get, std::make_tuple, std::tie, std::tuple, std::tuple_element, std::tuple_size,
    std::tuple_size_v;

using std::declval, std::forward, std::index_sequence, std::integer_sequence, std::make_index_sequence, std::move,
    std::swap;

using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_lvalue_reference,
    std::add_lvalue_reference_t, std::add_pointer, std::add_pointer_t, std::add_rvalue_reference,
    std::add_rvalue_reference_t, std::add_volatile, std::add_volatile_t, std::bool_constant, std::conditional,
    std::conditional_t, std::decay, std::decay_t, std::enable_if, std::enable_if_t, std::false_type,
    std::integral_constant, std::is_array, std::is_array_v, std::is_base_of, std::is_base_of_v, std::is_class,
    std::is_class_v, std::is_const, std::is_const_v, std::is_convertible, std::is_convertible_v, std::is_function,
    std::is_function_v, std::is_integral, std::is_integral_v, std::is_pointer, std::is_pointer_v, std::is_reference,
    std::is_reference_v, std::is_same, std::is_same_v, std::is_union, std::is_union_v, std::is_void, std::is_void_v,
    std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t, std::remove_pointer,
    std::remove_pointer_t, std::remove_reference, std::remove_reference_t, std::remove_volatile, std::remove_volatile_t,
    std::true_type, std::void_t;

template <size_t value>
using Int = integral_constant<size_t, value>;

template <typename T>
using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;

template <typename T, typename... Others>
inline constexpr bool is_one_of_v = (is_same_v<T, Others> || ...);

template <typename T>
inline constexpr bool is_floating_point_v = is_one_of_v<remove_cv_t<T>, half, bfloat16_t, float, double, long double>;
template <typename T>
struct is_floating_point : bool_constant<is_floating_point_v<T>> {};

template <typename T>
struct is_tuple : false_type {};
template <typename... Types>
struct is_tuple<tuple<Types...>> : true_type {};
template <typename T>
inline constexpr bool is_tuple_v = is_tuple<remove_cvref_t<T>>::value;

template <typename T, typename U>
constexpr T min(const T& a, const U& b) {
  static_assert(is_same_v<T, U>, "aivsim: Std::min needs two arguments of one type");
  return a < b ? a : b;
}

template <typename T, typename U>
constexpr T max(const T& a, const U& b) {
  static_assert(is_same_v<T, U>, "aivsim: Std::max needs two arguments of one type");
  return a > b ? a : b;
}

template <typename T>
constexpr T abs(const T& value) {
  return value < T(0) ? T(-value) : value;
}

template <typename T>
T sqrt(const T& value) {
  return static_cast<T>(__builtin_sqrt(static_cast<double>(value)));
}

template <typename T, typename U>
constexpr auto ceil_division(const T& value, const U& unit) {
  return (value + unit - 1) / unit;
}

template <typename T, typename U>
constexpr auto ceil_align(const T& value, const U& unit) {
  return ceil_division(value, unit) * unit;
}

}  // namespace AscendC::Std

namespace AscendC {

template <typename T, typename U>
struct IsSameType : std::is_same<T, U> {};

template <bool condition, typename T, typename U>
struct Conditional : std::conditional<condition, T, U> {};

/// Pairs two types for SupportType.
template <typename T, typename U>
struct Tuple {};

template <typename T, typename... Others>
constexpr bool SupportType() {
  return Std::is_one_of_v<T, Others...>;
}

template <typename T, int... sizes>
constexpr bool SupportBytes() {
  return ((sizeof(T) == sizes) || ...);
}

}  // namespace AscendC
