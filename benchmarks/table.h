#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

namespace aivsim::benchmarks {

/// Something of aivsim's, and its baseline from the same seconds.
struct Pair {
  double measured;
  double baseline;

  double ratio() const { return measured / baseline; }
};

/// Rows are measured in turn, round after round, since a shared host is slower in some seconds than in others.
class Table {
 public:
  void add(const std::string& work, Pair pair, const char* unit, const char* target) {
    auto row = std::ranges::find(rows_, work, &Row::work);
    if (row == rows_.end()) row = rows_.insert(row, {work, unit, target});
    row->rounds.push_back(pair);
  }
  void add_times(const std::string& work, double seconds, double baseline_seconds, const char* target) {
    add(work, {1000 * seconds, 1000 * baseline_seconds}, "ms", target);
  }

  void print() {
    fmt::print("| Work | aivsim | Baseline | Ratio | Range | Target |\n|-|-|-|-|-|-|\n");
    for (Row& row : rows_) {
      std::ranges::sort(row.rounds, {}, &Pair::ratio);
      const Pair median = row.rounds[row.rounds.size() / 2];
      fmt::print("| {0} | {1:.4g} {3} | {2:.4g} {3} | {4:.2f} | {5:.2f} to {6:.2f} | {7} |\n", row.work,
                 median.measured, median.baseline, row.unit, median.ratio(), row.rounds.front().ratio(),
                 row.rounds.back().ratio(), row.target);
    }
  }

 private:
  struct Row {
    std::string work;
    const char* unit;
    const char* target;
    std::vector<Pair> rounds;
  };
  std::vector<Row> rows_;
};

}  // namespace aivsim::benchmarks
