// The values of one operand of a dumped call, as text and as a NumPy file.
#pragma once

#include <string>
#include <vector>

#include "isa/access.h"

namespace aivsim::report {

class DumpedTensor {
 public:
  explicit DumpedTensor(const isa::Access& access) : access_(access) {}

  /// Its space, kind, type, operand and buffer.
  const isa::Access& access() const { return access_; }
  bool empty() const { return bytes_.empty(); }
  uint64_t begin() const { return bytes_.front().address; }
  uint64_t end() const { return bytes_.back().address + 1; }

  /// A later value replaces an earlier one, if it is written.
  void add(uint64_t address, uint8_t value, bool is_defined);
  /// Call once, after the last `add`.
  void finish();

  /// "256 x float", or "16 rows of 4 x half, 32 bytes apart".
  std::string shape_text() const;
  /// Indented lines. A long tensor shows its two ends, and a summary of all.
  std::string values_text() const;
  /// bfloat16_t becomes float32, and int4b_t int8.
  std::string npy() const;

 private:
  struct Byte {
    uint64_t address;
    uint8_t value;
    bool is_defined;
  };
  struct Element {
    uint64_t bits = 0;
    bool is_defined = true;
  };

  std::string summary() const;

  isa::Access access_;
  std::vector<Byte> bytes_;
  std::vector<Element> elements_;
  /// More than one if the bytes lie in equal, evenly spaced pieces.
  uint64_t rows_ = 1;
  uint64_t row_pitch_ = 0;
};

}  // namespace aivsim::report
