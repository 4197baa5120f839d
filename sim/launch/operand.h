// A launch's tensors: their values before the kernel runs, and those expected after it.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/launch/launch_file.h"

namespace aivsim::launch {

/// The numbers that formulas see, by name.
using Constants = std::map<std::string, Number>;

struct Operand {
  std::string name;
  /// The name, or in a dynamic list NAME_0, NAME_1 and so on.
  std::string label;
  /// Its place in a dynamic list.
  size_t ordinal = 0;
  std::string place;
  TensorSpec spec;

  std::optional<Tensor> initial;
  std::optional<Tensor> expected;
  uint8_t* address = nullptr;
  /// If `expected` comes from a formula: how far one rounding of each sum's terms usually moves it.
  std::optional<double> formula_rounding;
  /// How its user gives it initial values, if not in a launch file.
  std::string how_to_fill;

  uint64_t bytes() const { return spec.shape ? element_count(*spec.shape) * spec.type.bytes : 0; }
};

/// An output that is named like an input becomes one operand with it.
std::vector<Operand> operands_of(const LaunchFile& file);

/// Throws InputError unless the chip and the host have room for all of them.
void check_room(const std::vector<Operand>& operands, uint64_t chip_bytes);

/// Sets `initial` from each fill, and `expected` from each file, where the shape is known and they are not set yet.
/// Where it is not known, only checks that the files can be read.
void fill_operands(std::vector<Operand>& operands);

/// These two find faults early, where the values must wait for a project's host code. The first needs no names but
/// the operands', and the second takes those of the parameters and attributes.
void check_formulas(const std::vector<Operand>& operands);
void check_formula_names(const std::vector<Operand>& operands, std::set<std::string> constants);

/// Sets `expected` for each output that has a formula.
void compute_expected(std::vector<Operand>& operands, const Constants& constants);

/// Throws InputError if the file has a reference command whose program cannot start.
void check_reference(const LaunchFile& file);

/// Runs the file's reference command, and sets `expected` from what it wrote.
void run_reference(const LaunchFile& file, std::vector<Operand>& operands, const std::string& params_json);

}  // namespace aivsim::launch
