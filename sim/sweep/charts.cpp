#include "sim/sweep/charts.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "isa/machine.h"
#include "sim/common/escape.h"
#include "sim/launch/messages.h"
#include "sim/sweep/edges.h"
#include "sim/sweep/ranking.h"

namespace aivsim::sweep {
namespace {

constexpr double plot_left = 70, plot_right = 860, plot_top = 44, plot_bottom = 270, failure_lane = 22;
constexpr size_t series_colours = 8;

std::optional<double> figure_of(const Value& value) {
  const auto number = launch::number_in(value);
  return number && std::abs(launch::real_of(*number)) < 0x1p64 ? std::optional(launch::real_of(*number)) : std::nullopt;
}

/// The parameter along the bottom, and where its values go.
class HorizontalAxis {
 public:
  explicit HorizontalAxis(const Results& results) : column_(choose_column(results)) {
    std::set<double> figures;
    for (const Point& point : results.points) {
      const Value& value = point.values[column_];
      labels_.emplace(launch::value_text(value), 0);
      is_numeric_ = is_numeric_ && figure_of(value);
      figures.insert(figure_of(value).value_or(0));
    }
    double position = 0;
    for (auto& [label, figure] : labels_) {
      figure = is_numeric_ ? figure_of(launch::parse_value(label)).value_or(0) : position++;
    }
    low_ = is_numeric_ ? *figures.begin() : 0;
    high_ = is_numeric_ ? *figures.rbegin() : position - 1;
    is_logarithmic_ = low_ > 0 && high_ >= 16 * low_;
  }

  size_t column() const { return column_; }
  double figure(const Point& point) const { return labels_.at(launch::value_text(point.values[column_])); }

  double x(double figure) const {
    const double share = high_ == low_     ? 0.5
                         : is_logarithmic_ ? std::log(figure / low_) / std::log(high_ / low_)
                                           : (figure - low_) / (high_ - low_);
    return plot_left + 20 + share * (plot_right - plot_left - 40);
  }

  std::string svg(const std::string& name) const {
    std::map<double, std::string> ticks;
    for (const auto& [label, figure] : labels_) ticks[x(figure)] = label;
    std::string text;
    double free_from = 0;
    for (const auto& [position, label] : ticks) {
      const double half_width = 4.0 * static_cast<double>(label.size()) + 4;
      if (position - half_width < free_from) continue;
      free_from = position + half_width;
      text += fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", position, plot_bottom + 18, html_text(label));
    }
    return text + fmt::format(R"(<text x="{}" y="{}">{}{}</text>)", (plot_left + plot_right) / 2, plot_bottom + 40,
                              html_text(name), is_logarithmic_ ? " (logarithmic)" : "");
  }

 private:
  static size_t choose_column(const Results& results) {
    if (results.edges) return results.names.size() - 1;
    const auto merit = [&](size_t column) {
      std::set<double> figures;
      for (const Point& point : results.points) figures.insert(figure_of(point.values[column]).value_or(0));
      return std::pair(names_tile_size(results.names[column]) && figures.size() > 1, figures.size());
    };
    size_t best = 0;
    for (size_t column = 1; column < results.names.size(); ++column) best = merit(column) > merit(best) ? column : best;
    return best;
  }

  size_t column_;
  std::map<std::string, double> labels_;
  bool is_numeric_ = true;
  bool is_logarithmic_ = false;
  double low_ = 0;
  double high_ = 0;
};

/// The points that differ only along the bottom, from left to right.
struct Series {
  std::string label;
  std::vector<const Point*> points;
};

std::vector<Series> series_of(const Results& results, const HorizontalAxis& axis) {
  std::map<size_t, const Point*> in_order;
  for (const Point& point : results.points) in_order[point.index] = &point;
  std::map<std::string, size_t> positions;
  std::vector<Series> all;
  for (const auto& [index, point] : in_order) {
    std::vector<std::string> others;
    for (size_t at = 0; at < results.names.size(); ++at) {
      if (at != axis.column()) others.push_back(results.names[at] + "=" + launch::value_text(point->values[at]));
    }
    const auto [position, is_new] = positions.emplace(launch::joined(others, " "), all.size());
    if (is_new) all.push_back({position->first, {}});
    all[position->second].points.push_back(point);
  }
  for (Series& series : all) {
    std::stable_sort(series.points.begin(), series.points.end(),
                     [&](const Point* a, const Point* b) { return axis.figure(*a) < axis.figure(*b); });
  }
  return all;
}

/// Between the last point that fits and the first that does not, where the line through the last two reaches the limit.
std::optional<double> ub_limit_of(const Series& series, const HorizontalAxis& axis) {
  std::array<double, 2> figures{}, bytes{};
  for (const Point* point : series.points) {
    if (point->overflows()) {
      if (bytes[1] <= bytes[0]) return axis.figure(*point);
      const double slope = (figures[1] - figures[0]) / (bytes[1] - bytes[0]);
      return std::clamp(figures[1] + slope * (isa::ub_capacity - bytes[1]), figures[1], axis.figure(*point));
    }
    if (point->ub_bytes == 0) continue;
    figures = {figures[1], axis.figure(*point)};
    bytes = {bytes[1], static_cast<double>(point->ub_bytes)};
  }
  return std::nullopt;
}

/// Round figures from 0, or where that would flatten the fastest points, 1, 2 and 5 times the powers of ten.
class VerticalAxis {
 public:
  VerticalAxis(double least, double greatest) {
    greatest = std::clamp(greatest, 1e-3, 1e18);
    is_logarithmic_ = least >= 1e-3 && greatest > 5 * least;
    double step = std::pow(10, std::floor(std::log10(is_logarithmic_ ? least : greatest / 2)));
    if (!is_logarithmic_) step *= greatest / step > 12 ? 5 : greatest / step > 6 ? 2 : 1;
    for (int count = 0; ticks_.empty() || ticks_.back() <= greatest; ++count) {
      const int decade = count / 3;
      const double tick = step * (is_logarithmic_ ? std::array{1, 2, 5}[count % 3] * std::pow(10, decade) : count);
      if (is_logarithmic_ && tick <= least) ticks_.clear();
      ticks_.push_back(tick);
    }
  }

  const std::vector<double>& ticks() const { return ticks_; }
  bool is_logarithmic() const { return is_logarithmic_; }

  double y(double figure) const {
    const double share = is_logarithmic_ ? std::log(figure / ticks_.front()) / std::log(ticks_.back() / ticks_.front())
                                         : figure / ticks_.back();
    return plot_bottom - share * (plot_bottom - plot_top);
  }

 private:
  std::vector<double> ticks_;
  bool is_logarithmic_ = false;
};

class Chart {
 public:
  using Measure = double (*)(const Point&);

  Chart(const Results& results, const HorizontalAxis& axis, Measure measure, VerticalAxis vertical)
      : results_(results), axis_(axis), measure_(measure), vertical_(std::move(vertical)) {}

  double y(double figure) const { return vertical_.y(figure); }

  std::string svg(const std::string& unit, const std::vector<Series>& all, const std::string& limits) const {
    std::string text = fmt::format(R"(<svg viewBox="0 0 880 320" role="img" aria-label="{} against {}">)", unit,
                                   html_text(results_.names[axis_.column()]));
    for (const double tick : vertical_.ticks()) {
      text += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/><text class="end" x="{}" y="{:.1f}">{:g}</text>)",
                          plot_left, y(tick), plot_right, plot_left - 8, y(tick) + 4, tick);
    }
    text += fmt::format(R"svg(<text transform="translate(14 {}) rotate(-90)">{}{}</text>)svg",
                        (plot_top + plot_bottom) / 2, unit, vertical_.is_logarithmic() ? ", logarithmic" : "");
    if (results_.points.back().status != Status::ok) {
      text += fmt::format(R"(<text class="end" x="{}" y="{}">not ok</text>)", plot_left - 8, failure_lane + 4);
    }
    text += axis_.svg(results_.names[axis_.column()]) + limits;
    for (size_t index = 0; index < all.size(); ++index) text += series_svg(all[index], index);
    return text + "</svg>\n";
  }

 private:
  std::string series_svg(const Series& series, size_t index) const {
    std::string line, marks;
    for (const Point* point : series.points) {
      const double x = axis_.x(axis_.figure(*point));
      // Failures of different series would hide each other.
      std::string mark = fmt::format(R"(<path class="cross" d="M{:.1f} {}l8 8m0 -8l-8 8"/>)", x - 4,
                                     failure_lane - 10 + 6 * static_cast<double>(index % 4));
      if (point->status == Status::ok) {
        line += fmt::format("{:.1f},{:.1f} ", x, y(measure_(*point)));
        mark = fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", x, y(measure_(*point)),
                           point->rank == 1 && !results_.edges ? 6 : 3.5);
      }
      const std::string verdict = point->status == Status::ok
                                      ? fmt::format("{:.2f} µs, {} bytes of UB", point->task_us, point->ub_bytes)
                                      : fmt::format("{} {}", name_of(point->status), launch::joined(point->codes));
      marks += fmt::format(R"(<a href="#point-{}"><title>{}: {}</title>{}</a>)", point->index,
                           html_text(results_.settings_of(*point)), html_text(verdict), mark);
    }
    return fmt::format("<g class=\"series{}\"><polyline points=\"{}\"/>{}</g>\n", index % series_colours, line, marks);
  }

  const Results& results_;
  const HorizontalAxis& axis_;
  Measure measure_;
  VerticalAxis vertical_;
};

std::string limit_lines(const std::vector<Series>& all, const HorizontalAxis& axis) {
  std::string text;
  for (size_t index = 0; index < all.size(); ++index) {
    const auto limit = ub_limit_of(all[index], axis);
    if (!limit) continue;
    text += fmt::format(
        R"(<g class="series{}"><title>UB is full near {:g}</title><path class="limit" d="M{:.1f} {}V{}"/>)"
        R"(<text class="end" x="{:.1f}" y="{}">UB limit</text></g>)",
        index % series_colours, *limit, axis.x(*limit), plot_top, plot_bottom, axis.x(*limit) - 4, plot_top + 14);
  }
  return text;
}

}  // namespace

std::string charts_of(const Results& results) {
  if (results.points.empty()) return {};
  const HorizontalAxis axis(results);
  const std::vector<Series> all = series_of(results, axis);
  const Point* best = best_point(results);
  double slowest = 0;
  for (const Point& point : results.points) slowest = std::max(slowest, point.status == Status::ok ? point.task_us : 0);
  constexpr double capacity_kib = isa::ub_capacity / 1024.0;
  const Chart time(results, axis, [](const Point& point) { return point.task_us; },
                   {best != nullptr ? best->task_us : 0, slowest});
  const Chart room(results, axis, [](const Point& point) { return static_cast<double>(point.ub_bytes) / 1024; },
                   {0, capacity_kib});

  std::string legend;
  for (size_t index = 0; index < all.size() && results.names.size() > 1; ++index) {
    legend += fmt::format("<li class=\"series{}\">{}</li>", index % series_colours, html_text(all[index].label));
  }
  const std::string capacity_line = fmt::format(
      R"(<path class="limit" d="M{0} {1:.1f}H{2}"/><text class="start" x="{0}" y="{3:.1f}">UB limit: {4} bytes</text>)",
      plot_left, room.y(capacity_kib), plot_right, room.y(capacity_kib) + 15, isa::ub_capacity);
  return fmt::format("<h2>Time against {}</h2>\n<ul class=\"legend\">{}</ul>\n{}<h2>UB in use</h2>\n{}",
                     html_text(results.names[axis.column()]), legend,
                     time.svg("time (µs)", all, limit_lines(all, axis)), room.svg("UB (KiB)", all, capacity_line));
}

}  // namespace aivsim::sweep
