// Scalar access to one element of a tensor.
#pragma once

#include <type_traits>

#include "aivsim/call.h"
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wattributes"
#include "aivsim/types.h"
#pragma GCC diagnostic pop

namespace aivsim::frame {

using isa::ApiCall;
using isa::BufferId;
using isa::CallKind;
using isa::DType;
using isa::GmRef;
using isa::Loc;
using isa::UbRef;

/// An operator cannot take a default argument, so its index carries the line.
struct Index {
  template <typename T, typename = decltype(static_cast<uint64_t>(std::declval<const T&>()))>
  Index(const T& index, Loc where = Loc::here()) : value(static_cast<uint64_t>(index)), loc(where) {}

  uint64_t value;
  Loc loc;
};

void get_value(UbRef from, DType type, void* value, uint32_t bytes, Loc loc);
void get_value(GmRef from, DType type, void* value, uint32_t bytes, Loc loc);
void set_value(UbRef to, DType type, const void* value, uint32_t bytes, Loc loc);
void set_value(GmRef to, DType type, const void* value, uint32_t bytes, Loc loc);
/// A read that says whether anybody wrote the bytes, and does not warn.
bool peek_value(UbRef from, DType type, void* value, uint32_t bytes, Loc loc);
bool peek_value(GmRef from, DType type, void* value, uint32_t bytes, Loc loc);
void warn_of_unwritten_element(Loc loc);

uint8_t* raw_pointer(UbRef tensor, Loc loc);
inline uint8_t* raw_pointer(GmRef tensor, Loc /*loc*/) { return tensor.pointer; }

/// Lets a built-in type be a base class, as half is.
template <typename T>
struct Boxed {
  operator T() const { return value; }
  T value;
};

template <typename T>
using ElementBase = std::conditional_t<std::is_class_v<T>, T, Boxed<T>>;

/// What `tensor(index)` gives in place of the device's reference, through which the model would see nothing.
/// It reads at once, so `auto old = tensor(0)` is a copy, and only the temporary itself writes to the tensor.
template <typename T, typename Ref>
class Element : public ElementBase<T> {
 public:
  Element(Ref at, Loc loc) : at_(at), loc_(loc) {
    written_ = peek_value(at, isa::dtype_of<T>, &held(), sizeof(T), loc);
  }
  Element(const Element& other) : ElementBase<T>(other), at_(other.at_), loc_(other.loc_) {}
  ~Element() {
    if (!written_) warn_of_unwritten_element(loc_);
  }

  T Value() const { return const_cast<Element*>(this)->held(); }
  T* operator&() && {
    written_ = true;
    return reinterpret_cast<T*>(raw_pointer(at_, loc_));
  }
  T* operator&() & { return &held(); }

  T operator=(const Element& other) && { return overwrite(other.Value()); }
  T operator=(const Element& other) & { return held() = other.Value(); }
  template <typename U>
  T operator=(const U& value) && {
    return overwrite(static_cast<T>(value));
  }
  template <typename U>
  T operator=(const U& value) & {
    return held() = static_cast<T>(value);
  }

#define AIVSIM_COMPOUND_ASSIGNMENT(op)                \
  template <typename U>                               \
  T operator op##=(const U& value)&& {                \
    return store(static_cast<T>(Value() op value));   \
  }                                                   \
  template <typename U>                               \
  T operator op##=(const U& value)& {                 \
    return held() = static_cast<T>(Value() op value); \
  }
  AIVSIM_COMPOUND_ASSIGNMENT(+)
  AIVSIM_COMPOUND_ASSIGNMENT(-)
  AIVSIM_COMPOUND_ASSIGNMENT(*)
  AIVSIM_COMPOUND_ASSIGNMENT(/)
  AIVSIM_COMPOUND_ASSIGNMENT(%)
  AIVSIM_COMPOUND_ASSIGNMENT(&)
  AIVSIM_COMPOUND_ASSIGNMENT(|)
  AIVSIM_COMPOUND_ASSIGNMENT(^)
  AIVSIM_COMPOUND_ASSIGNMENT(<<)
  AIVSIM_COMPOUND_ASSIGNMENT(>>)
#undef AIVSIM_COMPOUND_ASSIGNMENT

  T operator++() && { return store(Value() + 1); }
  T operator--() && { return store(Value() - 1); }
  T operator++(int) && { return store(Value() + 1) - 1; }
  T operator--(int) && { return store(Value() - 1) + 1; }
  T operator++() & { return ++held(); }
  T operator--() & { return --held(); }
  T operator++(int) & { return held()++; }
  T operator--(int) & { return held()--; }

 private:
  T& held() {
    if constexpr (std::is_class_v<T>) {
      return *this;
    } else {
      return this->value;
    }
  }
  T store(T value) {
    set_value(at_, isa::dtype_of<T>, &value, sizeof(T), loc_);
    return held() = value;
  }
  T overwrite(T value) {
    written_ = true;
    return store(value);
  }

  Ref at_;
  Loc loc_;
  bool written_ = true;
};

}  // namespace aivsim::frame
