#include "sim/sweep/series.h"

#include <cmath>

#include "isa/machine.h"
#include "sim/launch/messages.h"

namespace aivsim::sweep {
namespace {

/// Where UB is full, if the last point that fits fills it, or the last three lie on a line.
std::optional<double> where_full(const std::vector<const Point*>& fitting, const HorizontalAxis& axis) {
  const auto figure = [&](size_t back) { return axis.figure(*fitting.rbegin()[static_cast<ptrdiff_t>(back)]); };
  const auto bytes = [&](size_t back) {
    return static_cast<double>(fitting.rbegin()[static_cast<ptrdiff_t>(back)]->ub_bytes);
  };
  if (bytes(0) == isa::ub_capacity) return figure(0);
  if (fitting.size() < 3 || bytes(0) <= bytes(1)) return std::nullopt;
  const double slope = (bytes(0) - bytes(1)) / (figure(0) - figure(1));
  if (!(std::abs(bytes(1) - slope * (figure(1) - figure(2)) - bytes(2)) < 1)) return std::nullopt;
  return figure(0) + (isa::ub_capacity - bytes(0)) / slope;
}

}  // namespace

std::vector<Series> series_of(const Results& results, const HorizontalAxis& axis) {
  std::map<std::string, size_t> problems;
  std::map<std::pair<size_t, size_t>, const Point*> in_order;
  for (const Point& point : results.points) {
    in_order[{problems.emplace(point.problem, problems.size()).first->second, point.index}] = &point;
  }
  std::map<std::string, size_t> positions;
  std::vector<Series> all;
  for (const auto& [order, point] : in_order) {
    std::vector<std::string> others;
    for (size_t at = 0; at < results.names.size(); ++at) {
      if (at != axis.column()) others.push_back(results.names[at] + "=" + launch::value_text(point->values[at]));
    }
    const auto [position, is_new] = positions.emplace(launch::joined(others, " "), all.size());
    if (is_new) all.push_back({position->first, {}});
    all[position->second].points.push_back(point);
  }
  for (Series& series : all) {
    std::ranges::stable_sort(series.points, {}, [&](const Point* point) { return axis.figure(*point); });
  }
  return all;
}

std::optional<UbLimit> ub_limit_of(const Series& series, const HorizontalAxis& axis) {
  std::vector<const Point*> fitting, overflowing;
  for (const Point* point : series.points) {
    if (point->overflows()) overflowing.push_back(point);
    // A launch that an error ended may not have made all its buffers.
    if (point->status == Status::ok || point->status == Status::wrong) fitting.push_back(point);
  }
  if (overflowing.empty()) return std::nullopt;
  const double first_over = axis.figure(*overflowing.front());
  if (!axis.is_numeric() || fitting.empty() || axis.figure(*fitting.back()) > first_over) {
    constexpr size_t most_named = 4;
    std::vector<std::string> labels;
    labels.reserve(overflowing.size());
    for (const Point* point : overflowing) labels.push_back(labels.size() < most_named ? axis.label(*point) : "…");
    labels.resize(std::min(labels.size(), most_named + 1));
    return UbLimit{{}, bilingual("UB overflows at {}", "UB 在 {} 处溢出", launch::joined(labels))};
  }
  if (const auto full = where_full(fitting, axis); full && *full < first_over) {
    return UbLimit{full, bilingual("UB is full near {:g}", "UB 约在 {:g} 处用满", *full)};
  }
  return UbLimit{{},
                 bilingual("UB holds {}, and overflows at {}", "UB 能容纳 {}，在 {} 处溢出",
                           axis.label(*fitting.back()), axis.label(*overflowing.front()))};
}

}  // namespace aivsim::sweep
