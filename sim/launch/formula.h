// Arithmetic over named values.
#pragma once

#include <string>
#include <vector>

#include "sim/launch/formula_steps.h"

namespace aivsim::launch {

/// Its functions throw InputError with the place, the formula and the cause.
class Formula {
 public:
  Formula(std::string text, std::string place);

  /// The variables that it mentions, each once.
  const std::vector<std::string>& names() const { return names_; }
  /// Whether it mentions nothing but constants such as `pi`.
  bool is_constant() const;
  /// Every name must be among `known`, or be a constant such as `pi`.
  void check_names(const std::vector<std::string>& known) const;
  /// Finds every fault but an unknown name.
  Steps steps() const;

  /// One for each of `names()`, for the caller to set. Constants such as `pi` start with their value.
  std::vector<Number> values;
  /// An integer that comes out is exact.
  Number evaluate() const;
  [[noreturn]] void refuse_rounded(std::string_view where = {}) const;

 private:
  void check_no_module(const std::string& name) const;

  std::string text_;
  std::string place_;
  std::vector<std::string> names_;
};

}  // namespace aivsim::launch
