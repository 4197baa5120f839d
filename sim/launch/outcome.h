// What a launch left in one output, and how that compares with what it should have.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/checker/finding.h"
#include "sim/launch/operand.h"
#include "sim/launch/write_log.h"

namespace aivsim::launch {

struct Mismatch {
  uint64_t count = 0;
  uint64_t first = 0;
  uint64_t last = 0;
  /// Where the difference is greatest.
  uint64_t worst = 0;
};

/// An element is right if |result - expected| <= atol + rtol * |expected|, or if both are NaN or the same infinity.
std::optional<Mismatch> compare(const Tensor& result, const Tensor& expected, double rtol, double atol);

class Outcome {
 public:
  /// Copies the output out of GM, where it has the simulated address `address`.
  Outcome(const Operand& output, uint64_t address, const WriteLog& log);

  const Operand& output() const { return *output_; }
  const Tensor& result() const { return result_; }
  bool differs() const { return mismatch_.has_value(); }

  /// Whether some bytes have no recorded writer and still hold poison.
  bool seems_unwritten() const { return !untouched_.empty(); }
  /// A raw pointer may have stored the poison's own value. Call this after a second launch over zeroes.
  void recheck_against_zeroes();
  std::optional<Finding> unwritten_finding(const SourceLine& entry) const;

  /// Lines for the report. `others` help to explain a mismatch.
  std::string text(const std::vector<Operand>& others) const;
  std::string json() const;

 private:
  void keep_untouched(const std::byte* bytes, std::byte background);
  std::vector<Range> unwritten_elements() const;
  std::string element_name(uint64_t index) const;
  std::string writer_text(uint64_t index) const;

  const Operand* output_;
  Tensor result_;
  /// Byte offsets.
  std::vector<Range> untouched_;
  uint64_t largest_write_ = 0;
  std::optional<Mismatch> mismatch_;
  /// Of the first wrong element.
  std::optional<Write> writer_;
};

}  // namespace aivsim::launch
