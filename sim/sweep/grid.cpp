#include "sim/sweep/grid.h"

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

/// What stands before the next + or *, if it is a finite number. A + may also be an exponent's.
std::optional<Value> take_number(std::string_view& text, bool wants_real) {
  size_t end = std::min(text.find_first_of("+*"), text.size());
  if (end > 0 && text.substr(end).starts_with('+') && std::tolower(text[end - 1]) == 'e' && !text.starts_with("0x")) {
    end = std::min(text.find_first_of("+*", end + 1), text.size());
  }
  const Value value = launch::parse_value(std::string(text.substr(0, end)), wants_real);
  text.remove_prefix(end);
  const auto number = std::holds_alternative<bool>(value) ? std::nullopt : launch::number_in(value);
  return number && std::isfinite(launch::real_of(*number)) ? std::optional(value) : std::nullopt;
}

/// Makes 0.1 + 0.2 the 0.3 that was meant, and 0.3 less than that 0. `first` is where the range starts.
double tidied(double value, double first) {
  if (value == std::trunc(value)) return value;
  const double magnitude = std::floor(std::log10(std::max(std::abs(value), std::abs(first))));
  const int decimals = std::max(0, 11 - static_cast<int>(magnitude));
  return std::strtod(fmt::format("{:.{}f}", value, decimals).c_str(), nullptr) + 0.0;
}

struct ValueRange {
  Value first;
  Value last;
  Value step;
  bool multiplies = false;
};

bool is_real(const Value& value) { return std::holds_alternative<double>(value); }
double real_in(const Value& value) { return launch::real_of(launch::number_in(value).value()); }
launch::Integer integer_in(const Value& value) { return launch::integer_of(launch::number_in(value).value()).value(); }

ValueRange parse_range(const std::string& item, const std::string& place, bool wants_real) {
  std::string_view head = std::string_view(item).substr(0, item.find(".."));
  std::string_view tail = std::string_view(item).substr(head.size() + 2);
  const auto first = take_number(head, wants_real);
  const auto last = tail.starts_with('.') ? std::nullopt : take_number(tail, wants_real);
  const bool multiplies = tail.starts_with('*');
  const bool has_step = !tail.empty();
  tail.remove_prefix(has_step ? 1 : 0);
  const auto step = has_step ? take_number(tail, wants_real) : Value(int64_t{1});
  if (!first || !last || !step || !head.empty() || !tail.empty()) {
    reject(place, "`{}` is no range; write A..B, A..B+STEP or A..B*FACTOR with numbers", item);
  }
  if (is_real(*first) || is_real(*last) ? real_in(*last) < real_in(*first) : integer_in(*last) < integer_in(*first)) {
    reject(place, "the range `{}` is empty; put the lesser end first", item);
  }
  if (multiplies ? real_in(*step) <= 1 || real_in(*first) <= 0 : real_in(*step) <= 0) {
    reject(place, "the range `{}` never ends; it needs {}", item,
           multiplies ? "a start above 0 and a factor above 1" : "a step above 0");
  }
  return {*first, *last, *step, multiplies};
}

void add_range(const ValueRange& range, Axis& axis) {
  const auto add = [&](const Value& value) {
    if (axis.values.size() == most_points) reject(axis.place, "that is more than {} values; give a step", most_points);
    axis.values.push_back(value);
  };
  const bool has_real_end = is_real(range.first) || is_real(range.last);
  if (!has_real_end && !is_real(range.step)) {
    const launch::Integer last = integer_in(range.last), step = integer_in(range.step);
    for (launch::Integer value = integer_in(range.first);; value = range.multiplies ? value * step : value + step) {
      add(launch::value_of(value));
      if (value > (range.multiplies ? last / step : last - step)) return;
    }
  }
  const double first = real_in(range.first), step = real_in(range.step), last = real_in(range.last);
  for (double count = 0;; ++count) {
    const double value = tidied(range.multiplies ? first * std::pow(step, count) : first + step * count, first);
    if (value > last) return;
    // Sizes may grow by a factor such as 1.5.
    add(range.multiplies && !has_real_end ? launch::value_of(value) : Value(value));
  }
}

}  // namespace

Axis parse_axis(const std::string& text, bool wants_real) {
  Axis axis{launch::parse_assignment("--vary", text).name, {}, "--vary " + text, text};
  for (const std::string& item : split_list(std::string_view(text).substr(axis.name.size() + 1))) {
    if (item.empty()) reject(axis.place, "a value is missing beside a comma");
    if (item.find("..") != std::string::npos) {
      add_range(parse_range(item, axis.place, wants_real), axis);
    } else {
      axis.values.push_back(launch::parse_value(item, wants_real));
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
