// Tensors from launch files, without a kernel.
#pragma once

#include "sim/launch/constants.h"
#include "tests/launch/twice.h"

namespace aivsim::test {

/// With their initial and expected values. `arguments` are inline tables.
inline std::vector<launch::Operand> operands_for(const std::string& arguments, const std::string& top = "") {
  const launch::LaunchFile file =
      launch::parse_launch_file("sources = ['" + twice_source + "']\narg = [" + arguments + "]\n" + top, "l.toml");
  std::vector<launch::Operand> operands = launch::operands_of(file);
  launch::fill_operands(operands);
  launch::compute_expected(operands, launch::formula_constants(file, {}));
  return operands;
}

/// "1 2 3".
inline std::string shown(const std::optional<launch::Tensor>& tensor) {
  std::string text;
  for (uint64_t index = 0; tensor && index < tensor->size(); ++index) {
    text += (index == 0 ? "" : " ") + tensor->type.show(tensor->at(index));
  }
  return text;
}

}  // namespace aivsim::test
