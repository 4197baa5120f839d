// A launch file's [params], and formulas over them.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/launch/element.h"

namespace aivsim::launch {

/// Only integers from 2^63 on are uint64_t.
using Value = std::variant<bool, int64_t, uint64_t, double, std::string>;

/// An integer where it is whole and has at most 64 bits.
Value value_of(Number number);
/// As typed after NAME= on a command line. A size may be typed as 1e6, so that is an integer unless `wants_real`.
Value parse_value(const std::string& text, bool wants_real = false);
/// `parse_value` with `wants_real` reads it back as it was.
std::string value_text(const Value& value);
/// Keeps the ".0" of a whole number, for a reader to which 2 is an integer.
std::string real_text(double value);
/// None for text.
std::optional<Number> number_in(const Value& value);

struct Parameter {
  std::string name;
  Value value;
  std::string place;
  /// If it comes from a command line.
  std::optional<std::string> typed;
};

/// Its functions throw InputError with the place and the cause.
class Parameters {
 public:
  Parameters() = default;
  /// Works out those that are formulas over others.
  explicit Parameters(std::vector<Parameter> parameters);

  const std::vector<Parameter>& all() const { return parameters_; }
  std::vector<std::string> names() const;
  const Parameter* find(std::string_view name) const;

  /// A string is a formula.
  Number number(const Value& value, const std::string& place) const;
  Integer wide_integer(const Value& value, const std::string& place) const;
  int64_t integer(const Value& value, const std::string& place) const;
  /// Where either can stand: a string is a formula if it mentions a parameter or is plain arithmetic, else text.
  Value number_or_text(const Value& value, const std::string& place, bool pi_is_plain = true) const;

 private:
  void resolve(size_t index, std::vector<size_t>& waiting, std::vector<bool>& resolved);

  std::vector<Parameter> parameters_;
};

/// "4.5", or for a formula "\"n / 2\" = 4.5".
std::string written_and_computed(const Value& written, Number computed);

}  // namespace aivsim::launch
