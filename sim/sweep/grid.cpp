#include "sim/sweep/grid.h"

#include <charconv>
#include <cmath>
#include <set>

#include "sim/launch/launch_file.h"
#include "sim/launch/messages.h"

namespace aivsim::sweep {
namespace {

using launch::reject;

/// Commas inside parentheses belong to a formula.
std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char character : text) {
    depth += (character == '(' ? 1 : 0) - (character == ')' ? 1 : 0);
    if (character == ',' && depth == 0) {
      items.emplace_back();
    } else if (character != ' ' || !items.back().empty()) {
      items.back() += character;
    }
  }
  for (std::string& item : items) item.erase(item.find_last_not_of(' ') + 1);
  return items;
}

/// NaN if there is none.
double take_number(std::string_view& text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  text.remove_prefix(end - text.data());
  return error == std::errc() && std::abs(value) < 0x1p53 ? value : NAN;
}

/// Makes 0.1 + 0.2 the 0.3 that was meant, and 0.3 less than that 0. `first` is where the range starts.
Value tidied(double value, double first) {
  if (const auto whole = launch::whole_of(value)) return *whole;
  const double magnitude = std::floor(std::log10(std::max(std::abs(value), std::abs(first))));
  const int decimals = std::max(0, 11 - static_cast<int>(magnitude));
  const double rounded = std::strtod(fmt::format("{:.{}f}", value, decimals).c_str(), nullptr);
  const auto whole = launch::whole_of(rounded);
  return whole ? Value(*whole) : Value(rounded);
}

void add_range(const std::string& item, Axis& axis) {
  std::string_view head = std::string_view(item).substr(0, item.find(".."));
  std::string_view tail = std::string_view(item).substr(head.size() + 2);
  const double first = take_number(head);
  const double last = tail.starts_with('.') ? NAN : take_number(tail);
  const bool multiplies = tail.starts_with('*');
  const bool has_step = multiplies || tail.starts_with('+');
  tail.remove_prefix(has_step ? 1 : 0);
  const double step = has_step ? take_number(tail) : 1.0;
  if (std::isnan(first + last + step) || !head.empty() || !tail.empty()) {
    reject(axis.place, "`{}` is no range; write A..B, A..B+STEP or A..B*FACTOR with numbers", item);
  }
  if (last < first) reject(axis.place, "the range `{}` is empty; put the lesser end first", item);
  if (multiplies ? step <= 1 || first <= 0 : step <= 0) {
    reject(axis.place, "the range `{}` never ends; it needs {}", item,
           multiplies ? "a start above 0 and a factor above 1" : "a step above 0");
  }
  for (double count = 0;; ++count) {
    const Value value = tidied(multiplies ? first * std::pow(step, count) : first + step * count, first);
    if (launch::real_of(launch::number_in(value).value_or(INFINITY)) > last) return;
    if (axis.values.size() == most_points) reject(axis.place, "that is more than {} values; give a step", most_points);
    axis.values.push_back(value);
  }
}

}  // namespace

Axis parse_axis(const std::string& text) {
  Axis axis{launch::parse_assignment("--vary", text).name, {}, "--vary " + text};
  for (const std::string& item : split_list(std::string_view(text).substr(axis.name.size() + 1))) {
    if (item.empty()) reject(axis.place, "a value is missing beside a comma");
    if (item.find("..") != std::string::npos) {
      add_range(item, axis);
    } else {
      axis.values.push_back(launch::parse_value(item));
    }
  }
  std::set<std::string> seen;
  std::erase_if(axis.values, [&](const Value& value) { return !seen.insert(launch::value_text(value)).second; });
  return axis;
}

Shard parse_shard(const std::string& text) {
  const size_t slash = text.find('/');
  const Value index = launch::parse_value(text.substr(0, slash));
  const Value count = launch::parse_value(slash == std::string::npos ? "" : text.substr(slash + 1));
  const auto* const whole_index = std::get_if<int64_t>(&index);
  const auto* const whole_count = std::get_if<int64_t>(&count);
  if (whole_index == nullptr || whole_count == nullptr || *whole_index < 1 || *whole_index > *whole_count) {
    reject("--shard " + text, "write I/N, where I counts from 1 to N");
  }
  return {static_cast<size_t>(*whole_index), static_cast<size_t>(*whole_count)};
}

std::vector<Combination> combinations_of(const std::vector<Axis>& axes) {
  std::vector<Combination> combinations(1);
  for (const Axis& axis : axes) {
    if (combinations.size() * axis.values.size() > most_points) {
      reject(axis.place, "with this the sweep has more than {} points", most_points);
    }
    std::vector<Combination> longer;
    for (const Combination& start : combinations) {
      for (const Value& value : axis.values) longer.emplace_back(start).push_back(value);
    }
    combinations = std::move(longer);
  }
  return combinations;
}

}  // namespace aivsim::sweep
