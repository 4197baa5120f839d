#include <algorithm>

#include "sim/launch/formula.h"
#include "sim/launch/messages.h"
#include "sim/launch/operand.h"

namespace aivsim::launch {
namespace {

/// An input that a formula reads, element by element.
struct FormulaInput {
  const Tensor* tensor;
  StridedWalk walk;
  double* variable;
};

/// NumPy's broadcasting; or flat, where the sizes are equal.
std::optional<StridedWalk> walk_beside(const Shape& input, const Shape& output) {
  const uint64_t count = element_count(output);
  if (element_count(input) == count) return StridedWalk({static_cast<int64_t>(count)}, {1});
  if (input.size() > output.size()) return std::nullopt;
  std::vector<uint64_t> strides(output.size());
  uint64_t stride = 1;
  for (size_t back = 1; back <= input.size(); ++back) {
    const int64_t extent = input[input.size() - back];
    if (extent == 1) continue;
    if (extent != output[output.size() - back]) return std::nullopt;
    strides[output.size() - back] = stride;
    stride *= extent;
  }
  return StridedWalk(output, strides);
}

StridedWalk walk_for(const std::string& name, const Shape& input, const Operand& output) {
  if (const auto walk = walk_beside(input, *output.spec.shape)) return *walk;
  reject(output.spec.formula_place,
         "`{}` {} does not broadcast to `{}` {}; use `reference` for what is not elementwise", name, text_of(input),
         output.label, text_of(*output.spec.shape));
}

/// For the k-th output of a list, an input list's name means its k-th tensor.
const Operand* operand_meant(const std::string& name, const Operand& output, const std::vector<Operand>& operands) {
  for (const Operand& operand : operands) {
    const bool is_named = operand.label == name || (operand.name == name && operand.ordinal == output.ordinal);
    if (is_named) return &operand;
  }
  return nullptr;
}

std::vector<FormulaInput> bind_formula(Formula& formula, const Operand& output, const std::vector<Operand>& operands,
                                       const std::map<std::string, double>& constants) {
  const std::string& place = output.spec.formula_place;
  std::vector<std::string> known;
  known.reserve(constants.size());
  for (const auto& [name, value] : constants) known.push_back(name);
  for (const Operand& operand : operands) {
    if (operand.initial) known.push_back(operand.label);
  }

  std::vector<FormulaInput> inputs;
  for (const std::string& name : formula.names()) {
    const Operand* operand = operand_meant(name, output, operands);
    if (operand != nullptr && operand->initial) {
      inputs.push_back({&*operand->initial, walk_for(name, operand->initial->shape, output), &formula.variable(name)});
      if (name != operand->label) known.push_back(name);
    } else if (constants.contains(name)) {
      formula.variable(name) = constants.at(name);
    } else if (operand != nullptr) {
      reject(place, "the formula reads `{}`, which has no `fill` or `file`", name);
    }
  }
  formula.check_names(known);
  return inputs;
}

Tensor evaluate_formula(const Operand& output, const std::vector<Operand>& operands,
                        const std::map<std::string, double>& constants) {
  Formula formula(*output.spec.expect_formula, output.spec.formula_place);
  std::vector<FormulaInput> inputs = bind_formula(formula, output, operands, constants);
  Tensor expected(output.spec.type, *output.spec.shape);
  for (uint64_t index = 0, size = expected.size(); index < size; ++index) {
    for (FormulaInput& input : inputs) {
      *input.variable = input.tensor->type.load(input.tensor->at(input.walk.offset()));
      input.walk.advance();
    }
    const double value = formula.evaluate();
    if (!expected.type.holds(value)) {
      reject(output.spec.formula_place,
             "the formula gives {} for element {}, which {} cannot hold; round and bound it as the kernel should, with "
             "floor, trunc, min, max or %",
             value, index, expected.type.name());
    }
    expected.type.store(value, expected.at(index));
  }
  return expected;
}

}  // namespace

void check_formulas(const std::vector<Operand>& operands) {
  for (const Operand& output : operands) {
    if (!output.spec.expect_formula) continue;
    Formula formula(*output.spec.expect_formula, output.spec.formula_place);
    formula.check_syntax();
    for (const std::string& name : formula.names()) {
      const Operand* input = operand_meant(name, output, operands);
      if (input != nullptr && input->initial && output.spec.shape) walk_for(name, input->initial->shape, output);
    }
  }
}

void check_formula_names(const std::vector<Operand>& operands, std::set<std::string> constants) {
  for (const Operand& operand : operands) constants.insert({operand.name, operand.label});
  const std::vector<std::string> known(constants.begin(), constants.end());
  for (const Operand& output : operands) {
    if (output.spec.expect_formula) Formula(*output.spec.expect_formula, output.spec.formula_place).check_names(known);
  }
}

void compute_expected(std::vector<Operand>& operands, const std::map<std::string, double>& constants) {
  for (Operand& operand : operands) {
    if (operand.spec.expect_formula) operand.expected = evaluate_formula(operand, operands, constants);
  }
}

}  // namespace aivsim::launch
