#include "sim/report/window.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "isa/input_error.h"

namespace aivsim::report {
namespace {

[[noreturn]] void refuse_window(std::string_view part, std::string_view why) {
  throw InputError(
      fmt::format("--window: '{}' {}; write for example --window launch=2,core=0..3,cycles=5000..9000", part, why));
}

NumberRange window_range(std::string_view text, std::string_view part) {
  const std::optional<NumberRange> range = NumberRange::parse(text);
  if (!range) refuse_window(part, "needs a whole number N, or a range A..B, A.. or ..B");
  if (range->first > range->last) refuse_window(part, "ends before it starts");
  return *range;
}

}  // namespace

std::optional<NumberRange> NumberRange::parse(std::string_view text) {
  const auto read = [](std::string_view digits, uint64_t& number) {
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    return error == std::errc{} && end == digits.end() && number <= NumberRange{}.last;
  };
  const size_t dots = text.find("..");
  const std::string_view first = text.substr(0, dots),
                         last = dots == std::string_view::npos ? text : text.substr(dots + 2);
  NumberRange range;
  const bool is_good =
      !text.empty() && (first.empty() || read(first, range.first)) && (last.empty() || read(last, range.last));
  return is_good ? std::optional(range) : std::nullopt;
}

Window Window::parse(std::string_view text) {
  Window window;
  while (!text.empty()) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    const std::string_view part = text.substr(0, text.find(','));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    const std::string_view name = part.substr(0, part.find('='));
    const std::string_view value = part.substr(std::min(name.size() + 1, part.size()));
    if (name == "launch") {
      window.launches = window_range(value, part);
      if (window.launches.last == 0) refuse_window(part, "holds no launch, since they count from 1");
    } else if (name == "core") {
      window.cores = window_range(value, part);
    } else if (name == "cycles") {
      window.cycles = window_range(value, part);
      if (window.cycles.first == window.cycles.last) refuse_window(part, "needs a range of cycles");
    } else {
      refuse_window(part, "does not start with launch=, core= or cycles=");
    }
  }
  return window;
}

}  // namespace aivsim::report
