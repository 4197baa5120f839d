#include "sim/sweep/axes.h"

#include <cmath>
#include <set>

#include "sim/sweep/edges.h"

namespace aivsim::sweep {
namespace {

std::optional<double> figure_of(const Value& value) {
  const auto number = launch::number_in(value);
  return number && std::abs(launch::real_of(*number)) <= 0x1p64 ? std::optional(launch::real_of(*number))
                                                                : std::nullopt;
}

size_t choose_column(const Results& results) {
  if (results.edges) return results.names.size() - 1;
  const auto merit = [&](size_t column) {
    std::set<double> figures;
    for (const Point& point : results.points) figures.insert(figure_of(point.values[column]).value_or(0));
    const bool varies = figures.size() > 1;
    return std::tuple(varies && names_tile_size(results.names[column]), varies && !results.sets_problem(column),
                      figures.size());
  };
  size_t best = 0;
  for (size_t column = 1; column < results.names.size(); ++column) best = merit(column) > merit(best) ? column : best;
  return best;
}

}  // namespace

HorizontalAxis::HorizontalAxis(const Results& results) : column_(choose_column(results)) {
  for (const Point& point : results.points) {
    figures_.emplace(label(point), figure_of(point.values[column_]).value_or(0));
    is_numeric_ = is_numeric_ && figure_of(point.values[column_]);
  }
  std::set<double> all;
  for (auto& [label, figure] : figures_) {
    if (!is_numeric_) figure = static_cast<double>(all.size());
    all.insert(figure);
  }
  low_ = *all.begin();
  high_ = *all.rbegin();
  is_logarithmic_ = low_ > 0 && high_ >= 8 * low_;
}

double HorizontalAxis::x(double figure) const {
  constexpr double margin = 26;
  const double share = high_ == low_     ? 0.5
                       : is_logarithmic_ ? std::log(figure / low_) / std::log(high_ / low_)
                                         : (figure - low_) / (high_ - low_);
  return plot_left + margin + share * (plot_right - plot_left - 2 * margin);
}

std::map<double, std::string> HorizontalAxis::ticks() const {
  std::map<double, std::string> ticks;
  for (const auto& [label, figure] : figures_) ticks[x(figure)] = label;
  double free_from = 0;
  for (auto tick = ticks.begin(); tick != ticks.end();) {
    const double half_width = 3.8 * static_cast<double>(tick->second.size()) + 2;
    const bool has_room = tick->first - half_width >= free_from;
    if (has_room) free_from = tick->first + half_width;
    tick = has_room ? std::next(tick) : ticks.erase(tick);
  }
  return ticks;
}

VerticalAxis::VerticalAxis(double least, double greatest) {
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

double VerticalAxis::y(double figure) const {
  const double share = is_logarithmic_ ? std::log(figure / ticks_.front()) / std::log(ticks_.back() / ticks_.front())
                                       : figure / ticks_.back();
  return plot_bottom - share * (plot_bottom - plot_top);
}

}  // namespace aivsim::sweep
