// What a launch left in one output, and how that compares with what it should have.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/checker/finding.h"
#include "sim/launch/comparison.h"
#include "sim/launch/write_log.h"

namespace aivsim::launch {

class Outcome {
 public:
  /// Copies the output out of GM, where it has the simulated address `address`. Fresh GM held `background`.
  Outcome(const Operand& output, const std::vector<Operand>& operands, uint64_t address, const WriteLog& log,
          std::byte background);

  const Operand& output() const { return *output_; }
  const Tensor& result() const { return result_; }
  bool differs() const { return mismatch_.has_value(); }

  std::optional<Finding> unwritten_finding(const SourceLine& entry) const;

  /// Lines for the report. `others` help to explain a mismatch.
  std::string text(const std::vector<Operand>& others) const;
  std::string json() const;

 private:
  std::vector<Range> unwritten_elements() const;
  std::string element_name(uint64_t index) const;
  std::string writer_text() const;

  const Operand* output_;
  Tensor result_;
  /// Byte offsets.
  std::vector<Range> untouched_;
  uint64_t largest_write_ = 0;
  std::byte background_;
  Tolerance tolerance_;
  std::optional<Mismatch> mismatch_;
  /// Of the first wrong element.
  std::optional<Write> writer_;
};

}  // namespace aivsim::launch
