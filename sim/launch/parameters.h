// A launch file's [params], and formulas over them.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/launch/element.h"

namespace aivsim::launch {

using Value = std::variant<bool, int64_t, double, std::string>;

/// As typed after NAME= on a command line.
Value parse_value(const std::string& text);
/// Decimal or with 0x, and up to 2^64 - 1, which a Value cannot hold.
std::optional<uint64_t> parse_unsigned(std::string_view text);
std::string value_text(const Value& value);
/// Keeps the ".0" of a whole number, for a reader to which 2 is an integer.
std::string real_text(double value);
/// None for text.
std::optional<Number> number_in(const Value& value);

struct Parameter {
  std::string name;
  Value value;
  std::string place;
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
