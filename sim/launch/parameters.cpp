#include "sim/launch/parameters.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sim/launch/formula.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

template <typename T, typename... Base>
std::optional<T> parse_all(std::string_view text, Base... base) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<Integer> parse_integer(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  const auto size = text.starts_with("0x") ? parse_all<uint64_t>(text.substr(2), 16) : parse_all<uint64_t>(text);
  if (!size) return std::nullopt;
  return is_negative ? -Integer{*size} : Integer{*size};
}

}  // namespace

Value value_of(Number number) {
  const auto whole = integer_of(number);
  if (!whole || *whole < INT64_MIN || *whole > UINT64_MAX) return real_of(number);
  return *whole > INT64_MAX ? Value(static_cast<uint64_t>(*whole)) : Value(static_cast<int64_t>(*whole));
}

Value parse_value(const std::string& text, bool wants_real) {
  if (text == "true" || text == "false") return text == "true";
  if (const auto integer = parse_integer(text)) return value_of(*integer);
  const auto real = parse_all<double>(text);
  if (!real) return text;
  const bool may_be_size = !wants_real && text.find_first_of("eE") != std::string::npos && *real == std::trunc(*real);
  return may_be_size ? value_of(as_written(*real)) : Value(*real);
}

std::string value_text(const Value& value) {
  if (const auto* real = std::get_if<double>(&value)) return real_text(*real);
  return std::visit([](const auto& held) { return fmt::format("{}", held); }, value);
}

std::string real_text(double value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::optional<Number> number_in(const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return int64_t{*truth};
  if (const auto* integer = std::get_if<int64_t>(&value)) return *integer;
  if (const auto* large = std::get_if<uint64_t>(&value)) return Integer{*large};
  if (const auto* real = std::get_if<double>(&value)) return as_written(*real);
  return std::nullopt;
}

std::string written_and_computed(const Value& written, Number computed) {
  const auto* formula = std::get_if<std::string>(&written);
  return formula != nullptr ? fmt::format("\"{}\" = {}", *formula, text_of(computed)) : text_of(computed);
}

Parameters::Parameters(std::vector<Parameter> parameters) : parameters_(std::move(parameters)) {
  std::vector<size_t> waiting;
  std::vector<bool> resolved(parameters_.size());
  for (size_t index = 0; index < parameters_.size(); ++index) resolve(index, waiting, resolved);
}

void Parameters::resolve(size_t index, std::vector<size_t>& waiting, std::vector<bool>& resolved) {
  Parameter& parameter = parameters_[index];
  const auto* text = std::get_if<std::string>(&parameter.value);
  if (text == nullptr || resolved[index]) return;
  if (std::find(waiting.begin(), waiting.end(), index) != waiting.end()) {
    reject(parameter.place, "the parameter `{}` depends on itself", parameter.name);
  }
  waiting.push_back(index);
  const Formula formula(*text, parameter.place);
  for (const std::string& name : formula.names()) {
    if (const Parameter* used = find(name)) resolve(used - parameters_.data(), waiting, resolved);
  }
  waiting.pop_back();
  parameter.value = number_or_text(parameter.value, parameter.place);
  resolved[index] = true;
}

std::vector<std::string> Parameters::names() const {
  std::vector<std::string> names;
  names.reserve(parameters_.size());
  for (const Parameter& parameter : parameters_) names.push_back(parameter.name);
  return names;
}

const Parameter* Parameters::find(std::string_view name) const {
  for (const Parameter& parameter : parameters_) {
    if (parameter.name == name) return &parameter;
  }
  return nullptr;
}

Number Parameters::number(const Value& value, const std::string& place) const {
  if (const auto plain = number_in(value)) return *plain;
  const auto& text = std::get<std::string>(value);
  const Parameter* alone = find(text);
  if (const auto exact = number_in(alone != nullptr ? alone->value : parse_value(text))) return *exact;

  Formula formula(text, place);
  formula.check_names(names());
  for (size_t index = 0; index < formula.names().size(); ++index) {
    const std::string& name = formula.names()[index];
    const Parameter* parameter = find(name);
    if (parameter == nullptr) continue;
    const auto held = number_in(parameter->value);
    if (!held) {
      reject(place, "a number is needed, but `{}` is the text \"{}\" ({})", name, value_text(parameter->value),
             parameter->place);
    }
    formula.values[index] = *held;
  }
  return formula.evaluate();
}

Integer Parameters::wide_integer(const Value& value, const std::string& place) const {
  const Number computed = number(value, place);
  if (const auto whole = integer_of(computed)) return *whole;
  const double size = std::abs(real_of(computed));
  reject(place, "an integer is needed, not {}{}", written_and_computed(value, computed),
         size >= first_inexact && std::isfinite(size) ? "; a real beyond 2^53 may have been rounded"
         : number_in(value)                           ? ""
                                                      : "; / is real division, so use floor() or ceil()");
}

int64_t Parameters::integer(const Value& value, const std::string& place) const {
  const Integer wide = wide_integer(value, place);
  if (const auto whole = whole_of(wide)) return *whole;
  reject(place, "{} does not fit in int64", written_and_computed(value, wide));
}

Value Parameters::number_or_text(const Value& value, const std::string& place, bool pi_is_plain) const {
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return value;
  if (const Parameter* alone = find(*text)) return alone->value;
  const Formula formula(*text, place);
  const std::vector<std::string>& mentioned = formula.names();
  if (std::any_of(mentioned.begin(), mentioned.end(), [&](const auto& name) { return find(name) != nullptr; })) {
    return value_of(number(value, place));
  }
  try {
    return (pi_is_plain ? formula.is_constant() : mentioned.empty()) ? value_of(number(value, place)) : value;
  } catch (const InputError&) {
    return value;
  }
}

}  // namespace aivsim::launch
