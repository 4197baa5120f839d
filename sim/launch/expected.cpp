#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/launch/comparison.h"
#include "sim/launch/formula.h"
#include "sim/launch/messages.h"
#include "sim/launch/operand.h"

namespace aivsim::launch {
namespace {

constexpr size_t block = BlockEvaluator::block;

/// An input that a formula reads, a block at a time.
struct FormulaInput {
  const Tensor* tensor;
  size_t variable;
  /// None if its elements lie as the output's do.
  std::optional<StridedWalk> walk;
  /// Those of the current block.
  std::vector<std::byte> gathered;
  const std::byte* elements = nullptr;

  void move_to(uint64_t first, size_t count) {
    const size_t width = tensor->type.bytes;
    gathered.resize(walk ? count * width : 0);
    for (size_t at = 0; walk && at < count; ++at, walk->advance()) {
      std::copy_n(tensor->at(walk->offset()), width, &gathered[at * width]);
    }
    elements = walk ? gathered.data() : tensor->at(first);
  }
};

/// NumPy's broadcasting; or none, where the sizes are equal.
std::optional<StridedWalk> walk_for(const std::string& name, const Shape& input, const Operand& output) {
  const Shape& shape = output.spec.shape.value();
  if (element_count(input) == element_count(shape)) return std::nullopt;
  if (auto walk = broadcast(input, shape)) return walk;
  reject(output.spec.formula_place,
         "`{}` {} does not broadcast to `{}` {}; use `reference` for what is not elementwise", name, text_of(input),
         output.label, text_of(shape));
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
                                       const Constants& constants) {
  std::vector<std::string> known;
  known.reserve(constants.size());
  for (const auto& [name, value] : constants) known.push_back(name);
  for (const Operand& operand : operands) {
    if (operand.initial) known.push_back(operand.label);
  }

  std::vector<FormulaInput> inputs;
  for (size_t index = 0; index < formula.names().size(); ++index) {
    const std::string& name = formula.names()[index];
    const Operand* operand = operand_meant(name, output, operands);
    if (operand != nullptr && operand->initial) {
      inputs.push_back({&*operand->initial, index, walk_for(name, operand->initial->shape, output)});
      if (name != operand->label) known.push_back(name);
    } else if (constants.contains(name)) {
      formula.values[index] = constants.at(name);
    } else if (operand != nullptr) {
      reject(output.spec.formula_place, "the formula reads `{}`, which has no `fill` or `file`", name);
    }
  }
  formula.check_names(known);
  return inputs;
}

/// Works out an output's formula in doubles, and again exactly for the elements that doubles may get wrong.
class Expectation {
 public:
  Expectation(Operand& output, const std::vector<Operand>& operands, const Constants& constants)
      : output_(output),
        type_(output.spec.type),
        formula_(output.spec.expect_formula.value(), output.spec.formula_place),
        inputs_(bind_formula(formula_, output, operands, constants)),
        steps_(formula_.steps()),
        doubles_(steps_, formula_.values.size()) {
    for (size_t index = 0; index < formula_.values.size(); ++index) {
      std::ranges::fill(doubles_.variable(index), real_of(formula_.values[index]));
    }
    has_integers_ = !type_.is_real() || std::ranges::any_of(inputs_, [](const FormulaInput& input) {
      return !input.tensor->type.is_real();
    });
  }

  void compute() {
    constexpr uint64_t sampled_blocks = 8;
    Tensor expected(type_, output_.spec.shape.value());
    const uint64_t sample_gap = (expected.size() / block / sampled_blocks + 1) * block;
    for (uint64_t first = 0; first < expected.size(); first += block) {
      const size_t count = std::min<uint64_t>(block, expected.size() - first);
      for (FormulaInput& input : inputs_) {
        input.move_to(first, count);
        input.tensor->type.load(input.elements, doubles_.variable(input.variable).first(count));
      }
      if (type_.is_real() && first % sample_gap == 0) sample_rounding(count);
      store_block(expected, first, count);
    }
    output_.expected = std::move(expected);
    output_.formula_rounding = typical_size(std::move(deviations_));
  }

 private:
  void sample_rounding(size_t count) {
    const std::span<double> noisy = doubles_.evaluate(count, false, type_.epsilon());
    const size_t start = deviations_.size();
    deviations_.insert(deviations_.end(), noisy.begin(), noisy.end());
    const std::span<double> clean = doubles_.evaluate(count, false);
    for (size_t at = 0; at < count; ++at) deviations_[start + at] -= clean[at];
  }

  void store_block(Tensor& expected, uint64_t first, size_t count) {
    const std::span<double> values = doubles_.evaluate(count, has_integers_);
    std::vector<std::pair<size_t, double>> doubtful;
    const bool is_real = type_.is_real();
    const auto lowest = static_cast<double>(type_.lowest());
    const auto limit = static_cast<double>(type_.limit());
    for (size_t at = 0; has_integers_ && at < count; ++at) {
      const double value = values[at];
      const bool fits = is_real || (value >= lowest && value < limit && value == std::trunc(value));
      if (!fits || doubles_.grew_large(at)) doubtful.emplace_back(at, std::exchange(values[at], 0));
    }
    type_.store(values, expected.at(first));
    for (const auto& [at, value] : doubtful) {
      const Number settled = doubles_.grew_large(at) ? exact_value(first, at) : value;
      if (!type_.holds(settled)) {
        reject(output_.spec.formula_place,
               "the formula gives {} for element {}, which {} cannot hold; round and bound it as the kernel should, "
               "with floor, trunc, min, max or %",
               text_of(settled), first + at, type_.name());
      }
      type_.store(settled, expected.at(first + at));
    }
  }

  Number exact_value(uint64_t first, size_t at) {
    for (const FormulaInput& input : inputs_) {
      const ElementType type = input.tensor->type;
      formula_.values[input.variable] = type.load_exact(input.elements + at * type.bytes);
    }
    const auto [value, lost_bits] = evaluate_exactly(steps_, formula_.values);
    const bool is_rounded = std::holds_alternative<double>(value) && std::abs(real_of(value)) >= first_inexact;
    if (!type_.is_real() && (lost_bits || is_rounded) && std::abs(real_of(value)) <= 0x1p64) {
      formula_.refuse_rounded(fmt::format(" for element {} of {}", first + at, type_.name()));
    }
    return value;
  }

  Operand& output_;
  ElementType type_;
  Formula formula_;
  std::vector<FormulaInput> inputs_;
  Steps steps_;
  BlockEvaluator doubles_;
  bool has_integers_ = false;
  std::vector<double> deviations_;
};

}  // namespace

void check_formulas(const std::vector<Operand>& operands) {
  for (const Operand& output : operands) {
    if (!output.spec.expect_formula) continue;
    const Formula formula(*output.spec.expect_formula, output.spec.formula_place);
    formula.steps();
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

void compute_expected(std::vector<Operand>& operands, const Constants& constants) {
  for (Operand& operand : operands) {
    if (operand.spec.expect_formula) Expectation(operand, operands, constants).compute();
  }
}

}  // namespace aivsim::launch
