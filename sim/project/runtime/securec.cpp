#include "securec.h"

#include <algorithm>
#include <cerrno>
#include <cstdarg>
#include <cstdio>

namespace {

/// The library's code for a count above the capacity, after which it has overwritten the destination.
constexpr errno_t range_and_reset = ERANGE | 0x80;

errno_t check_destination(const void* destination, size_t capacity) {
  constexpr size_t largest = 0x7fffffff;
  if (capacity == 0 || capacity > largest) return ERANGE;
  return destination == nullptr ? EINVAL : EOK;
}

int print_bounded(char* destination, size_t capacity, const char* format, va_list arguments) {
  if (check_destination(destination, capacity) != EOK || format == nullptr) return -1;
  const int length = std::vsnprintf(destination, capacity, format, arguments);
  return length >= 0 && static_cast<size_t>(length) < capacity ? length : -1;
}

}  // namespace

errno_t memmove_s(void* destination, size_t capacity, const void* source, size_t count) {
  if (const errno_t cause = check_destination(destination, capacity)) return cause;
  if (source == nullptr || count > capacity) {
    std::memset(destination, 0, capacity);
    return source == nullptr ? EINVAL | 0x80 : range_and_reset;
  }
  std::memmove(destination, source, count);
  return EOK;
}

errno_t memcpy_s(void* destination, size_t capacity, const void* source, size_t count) {
  return memmove_s(destination, capacity, source, count);
}

errno_t memset_s(void* destination, size_t capacity, int value, size_t count) {
  if (const errno_t cause = check_destination(destination, capacity)) return cause;
  std::memset(destination, value, std::min(count, capacity));
  return count > capacity ? range_and_reset : EOK;
}

errno_t strncpy_s(char* destination, size_t capacity, const char* source, size_t count) {
  if (const errno_t cause = check_destination(destination, capacity)) return cause;
  const size_t length = source != nullptr ? strnlen(source, count) : 0;
  if (source == nullptr || length >= capacity) {
    destination[0] = '\0';
    return source == nullptr ? EINVAL | 0x80 : range_and_reset;
  }
  std::memmove(destination, source, length);
  destination[length] = '\0';
  return EOK;
}

errno_t strcpy_s(char* destination, size_t capacity, const char* source) {
  return strncpy_s(destination, capacity, source, capacity);
}

errno_t strcat_s(char* destination, size_t capacity, const char* source) {
  if (const errno_t cause = check_destination(destination, capacity)) return cause;
  const size_t used = strnlen(destination, capacity);
  const errno_t cause = strcpy_s(destination + used, capacity - used, source);
  if (cause != EOK) destination[0] = '\0';
  return cause;
}

int sprintf_s(char* destination, size_t capacity, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = print_bounded(destination, capacity, format, arguments);
  va_end(arguments);
  return length;
}

int snprintf_s(char* destination, size_t capacity, size_t count, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = print_bounded(destination, count < capacity ? count + 1 : capacity, format, arguments);
  va_end(arguments);
  return length;
}
