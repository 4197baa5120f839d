#pragma once

#include <cstddef>
#include <vector>

namespace aivsim::models {

/// A ring that grows. Unlike std::deque it costs nothing while unused, and never allocates once warm.
template <typename T>
class Fifo {
 public:
  bool empty() const { return head_ == tail_; }
  size_t size() const { return tail_ - head_; }
  T& operator[](size_t index) { return items_[(head_ + index) & mask_]; }
  const T& operator[](size_t index) const { return items_[(head_ + index) & mask_]; }
  T& front() { return (*this)[0]; }
  const T& front() const { return (*this)[0]; }

  /// The new item has any value, until the caller gives it one.
  T& push() {
    if (size() == mask_ + 1) grow();
    return items_[tail_++ & mask_];
  }
  void push(T item) { push() = item; }
  /// The item stays valid until the next push.
  const T& pop() { return items_[head_++ & mask_]; }
  void clear() { head_ = tail_; }

 private:
  [[gnu::cold, gnu::noinline]] void grow() {
    std::vector<T> larger(items_.empty() ? 4 : 2 * items_.size());
    for (size_t index = 0; index < size(); ++index) larger[index] = (*this)[index];
    tail_ = size();
    head_ = 0;
    items_.swap(larger);
    mask_ = items_.size() - 1;
  }

  size_t head_ = 0;
  size_t tail_ = 0;
  size_t mask_ = ~size_t{0};
  std::vector<T> items_;
};

}  // namespace aivsim::models
