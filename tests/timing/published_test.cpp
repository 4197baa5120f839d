// Simulated against published times. It prints the table of docs/timing.md.
#include <fmt/core.h>

#include <cmath>
#include <map>
#include <numeric>

#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"
#include "tests/support/split.h"

namespace aivsim::test {
namespace {

struct Point {
  std::string id, source, arguments, metric;
  double scale, published;
  bool judged;
  std::string allowed_error;
};
using Times = std::map<std::string, double>;

std::vector<Point> published_points() {
  std::vector<Point> points;
  for (const std::string& line : split(read_file(source_dir() / "tests/cases/timing/points.csv"), '\n')) {
    const auto cells = split(line + ",", ',');
    if (cells.at(0) == "id") continue;
    points.push_back({cells.at(0), cells.at(1), cells.at(2), cells.at(3), std::stod(cells.at(4)),
                      std::stod(cells.at(5)), cells.at(6) == "yes", cells.at(7)});
  }
  return points;
}

Times simulated_times(const Point& point) {
  auto arguments = split(point.arguments, ' ');
  arguments.push_back(source_dir() / "tests/cases/timing" / point.source);
  const Simulated run = simulate(Workspace(), arguments);
  CAPTURE(point.id, run.errors);
  REQUIRE(run.report["program_exit"].integer() == 0);
  for (const Json& finding : run.findings()) {
    if (finding["severity"].text() == "error") REQUIRE(finding["code"].text() == point.allowed_error);
  }

  const Json launch = run.report["launches"].items().back();
  const double cycles_per_mean_us = run.report["clock_mhz"].number() * static_cast<double>(launch["cores"].size());
  Times times{{"task_us", launch["task_us"].number()}};
  for (const Json& core : launch["cores"].items()) {
    times["aiv_us"] += core["cycles"].number() / cycles_per_mean_us;
    times["vec_us"] += core["pipes"]["V"]["busy"].number() / cycles_per_mean_us;
    times["mte2_us"] += core["pipes"]["MTE2"]["busy"].number() / cycles_per_mean_us;
  }
  return times;
}

void check_errors(const char* kind, const std::vector<double>& errors, double mean_limit, double worst_limit) {
  const double mean = std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size());
  const double worst = *std::max_element(errors.begin(), errors.end());
  fmt::print("{}: {} figures, mean error {:.1f}%, worst {:.1f}%\n", kind, errors.size(), mean, worst);
  CHECK(mean <= mean_limit);
  CHECK(worst <= worst_limit);
}

TEST_CASE("Simulated times follow those published for real chips") {
  std::map<std::string, Times> runs;
  std::vector<double> whole_kernels, pipes;
  for (const Point& point : published_points()) {
    if (!runs.contains(point.id)) runs[point.id] = simulated_times(point);
    const double simulated = runs[point.id].at(point.metric) * point.scale;
    const double error = 100 * (simulated / point.published - 1);
    fmt::print("{:<10}{:<8}{:13.3f}{:13.3f}{:+7.1f}%{}\n", point.id, point.metric, point.published, simulated, error,
               point.judged ? "" : "  not judged");
    if (point.judged)
      (point.metric == "task_us" || point.metric == "aiv_us" ? whole_kernels : pipes).push_back(std::abs(error));
  }
  check_errors("whole kernels", whole_kernels, 6, 15);
  check_errors("pipes", pipes, 12, 30);

  // The vendor's steps in tuning an Add, where silicon gained more than 3%.
  const auto gains = [&](const char* before, const char* after, const char* metric) {
    return runs.at(after).at(metric) < 0.97 * runs.at(before).at(metric);
  };
  CHECK(gains("add_1", "add_2", "task_us"));
  CHECK(gains("add_2", "add_3", "task_us"));
  CHECK(gains("add_4", "add_5", "task_us"));
  CHECK(gains("add_5", "add_6", "vec_us"));
  CHECK(gains("nd2nz_1", "nd2nz_2", "vec_us"));
}

}  // namespace
}  // namespace aivsim::test
