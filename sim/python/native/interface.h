// What the functions that aivsim/_native.py calls have in common.
#pragma once

#include <cstdint>
#include <exception>
#include <mutex>
#include <string>
#include <vector>

#define AIVSIM_EXPORT extern "C" [[gnu::visibility("default")]]

namespace aivsim::python {

/// Keeps the text until this thread hands over the next.
const char* hand_over(std::string text);

/// Starts it, if no thread has yet. Throws InputError.
std::unique_lock<std::recursive_mutex> lock_simulation();

/// The result of `work`. If that throws, zero, and `aivsim_reply` has the message.
template <typename Work>
auto guarded(const Work& work) noexcept -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& error) {
    hand_over(error.what());
    return {};
  }
}

/// A list of texts arrives as one, with this after each.
inline constexpr char list_separator = '\x1f';
std::vector<std::string> split_list(std::string_view list);

/// The host's memory behind one argument of a call.
struct Buffer {
  /// Null for an argument that is absent.
  std::byte* data;
  uint64_t bytes;
  uint64_t writable;
  /// Set by the call, if the kernel changed it.
  uint64_t changed;
};

}  // namespace aivsim::python
