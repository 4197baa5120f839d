// Where figures go on a small chart.
#pragma once

#include <map>

#include "sim/sweep/results.h"

namespace aivsim::sweep {

inline constexpr double chart_width = 300, chart_height = 196;
inline constexpr double plot_left = 50, plot_right = 294, plot_top = 26, plot_bottom = 156;

/// The parameter along the bottom: the tile size, or else the one with the most values.
class HorizontalAxis {
 public:
  explicit HorizontalAxis(const Results& results);

  size_t column() const { return column_; }
  bool is_numeric() const { return is_numeric_; }
  bool is_logarithmic() const { return is_logarithmic_; }
  std::string label(const Point& point) const { return launch::value_text(point.values[column_]); }
  double figure(const Point& point) const { return figures_.at(label(point)); }
  double x(double figure) const;
  /// The labels that have room, by their x.
  std::map<double, std::string> ticks() const;

 private:
  size_t column_;
  std::map<std::string, double> figures_;
  bool is_numeric_ = true;
  bool is_logarithmic_ = false;
  double low_ = 0;
  double high_ = 0;
};

/// Round figures from 0, or where that would flatten the fastest points, 1, 2 and 5 times the powers of ten.
class VerticalAxis {
 public:
  VerticalAxis(double least, double greatest);

  const std::vector<double>& ticks() const { return ticks_; }
  bool is_logarithmic() const { return is_logarithmic_; }
  double y(double figure) const;

 private:
  std::vector<double> ticks_;
  bool is_logarithmic_ = false;
};

}  // namespace aivsim::sweep
