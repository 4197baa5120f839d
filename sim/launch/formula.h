// Arithmetic over named values, in doubles.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace mu {
class Parser;
}

namespace aivsim::launch {

/// Its functions throw InputError with the place, the formula and the cause.
class Formula {
 public:
  Formula(std::string text, std::string place);
  ~Formula();

  /// The variables that it mentions, each once.
  const std::vector<std::string>& names() const { return names_; }
  /// Whether it mentions nothing but constants such as `pi`.
  bool is_constant() const;
  /// Every name must be among `known`, or be a constant such as `pi`.
  void check_names(const std::vector<std::string>& known) const;
  /// Finds every fault but an unknown name.
  void check_syntax();

  /// Where to put the value of one of `names()`. Valid as long as the formula is.
  double& variable(const std::string& name);
  double evaluate();

 private:
  void check_no_module(const std::string& name) const;
  void compile();

  std::string text_;
  std::string place_;
  std::vector<std::string> names_;
  std::vector<double> values_;
  std::unique_ptr<mu::Parser> parser_;
};

}  // namespace aivsim::launch
