#include "sim/launch/formula.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

constexpr std::string_view pi_name = "pi";

/// The names in `text` that no parenthesis follows.
std::vector<std::string> variables_in(std::string_view text) {
  std::vector<std::string> names;
  for (size_t start = 0, end = 0; start < text.size(); start = std::max(end, start + 1)) {
    const bool is_number = text[start] >= '0' && text[start] <= '9';
    for (end = start; end < text.size() && (is_name_character(text[end]) || (is_number && text[end] == '.'));) ++end;
    if (end == start || is_number) continue;
    const size_t next = text.find_first_not_of(" \t\r\n", end);
    const std::string name(text.substr(start, end - start));
    if (next != std::string_view::npos && text[next] == '(') continue;
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
  }
  return names;
}

}  // namespace

Formula::Formula(std::string text, std::string place)
    : text_(std::move(text)), place_(std::move(place)), names_(variables_in(text_)) {
  for (const std::string& name : names_) values.emplace_back(name == pi_name ? std::numbers::pi : 0.0);
}

bool Formula::is_constant() const { return names_.empty() || (names_.size() == 1 && names_[0] == pi_name); }

/// As in np.exp(x).
void Formula::check_no_module(const std::string& name) const {
  if (text_.find(name + ".") != std::string::npos)
    reject(place_, "write the formula \"{}\" without `{}.`", text_, name);
}

void Formula::check_names(const std::vector<std::string>& known) const {
  for (const std::string& name : names_) {
    if (name == pi_name || std::find(known.begin(), known.end(), name) != known.end()) continue;
    check_no_module(name);
    reject(place_, "unknown name `{}` in the formula \"{}\"{}", name, text_, alternatives(name, known));
  }
}

Steps Formula::steps() const {
  try {
    return parse_formula(text_, names_, place_);
  } catch (const InputError&) {
    for (const std::string& name : names_) check_no_module(name);
    throw;
  }
}

Number Formula::evaluate() const {
  const Steps parsed = steps();
  BlockEvaluator in_doubles(parsed, values.size());
  for (size_t index = 0; index < values.size(); ++index) in_doubles.variable(index)[0] = real_of(values[index]);
  const double real = in_doubles.evaluate(1, true)[0];
  if (!in_doubles.grew_large(0)) return real;
  const auto [value, lost_bits] = evaluate_exactly(parsed, values);
  const double rounded = real_of(value);
  if (lost_bits && std::abs(rounded) <= 0x1p64 && integer_of(as_written(rounded))) refuse_rounded();
  return value;
}

void Formula::refuse_rounded(std::string_view where) const {
  reject(place_,
         "the formula \"{}\" gives no exact integer{}: integers beyond 2^53 stay exact only below 2^127, and without "
         "real functions or fractions that are left over",
         text_, where);
}

}  // namespace aivsim::launch
