#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace aivsim::report {

/// A queue that keeps its memory. Items are numbered from the first one ever pushed.
template <typename Item>
class NumberedQueue {
 public:
  uint64_t begin() const { return begin_; }
  uint64_t end() const { return end_; }
  size_t size() const { return end_ - begin_; }
  Item& operator[](uint64_t number) { return items_[number & mask_]; }
  const Item& operator[](uint64_t number) const { return items_[number & mask_]; }

  void clear() { begin_ = end_ = 0; }
  void pop() { ++begin_; }
  Item& push() {
    if (size() > mask_) {
      // Doubling by a second copy leaves every item at its number under the wider mask.
      items_.resize(2 * size());
      std::copy_n(items_.begin(), size(), items_.begin() + size());
      mask_ = items_.size() - 1;
    }
    return (*this)[end_++];
  }

 private:
  std::vector<Item> items_ = std::vector<Item>(1);
  uint64_t mask_ = 0;
  uint64_t begin_ = 0;
  uint64_t end_ = 0;
};

}  // namespace aivsim::report
