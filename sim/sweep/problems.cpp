#include "sim/sweep/problems.h"

#include <cmath>
#include <map>

#include "sim/launch/messages.h"

namespace aivsim::sweep {

std::string problem_of(const launch::LaunchFile& file) {
  std::vector<std::string> tensors;
  for (const launch::Argument& argument : file.arguments) {
    const auto* tensor = std::get_if<launch::TensorSpec>(&argument.spec);
    if (tensor == nullptr || launch::lower_case(argument.name) == "workspace") continue;
    if (!tensor->is_filled() && !tensor->output) continue;
    tensors.push_back(argument.name + " " + tensor->type.name() +
                      (tensor->shape ? launch::text_of(*tensor->shape) : ""));
  }
  return tensors.empty() ? "no tensors" : launch::joined(tensors);
}

std::vector<std::string> settle_problems(const std::vector<std::string>& names,
                                         const std::vector<Combination>& combinations,
                                         std::vector<std::string>& problems) {
  std::vector<std::string> deciding;
  std::vector<std::string> labels(combinations.size());
  for (size_t column = 0; column < names.size(); ++column) {
    std::map<std::string, std::string> value_for;
    std::set<std::string> values;
    bool follows_problem = true;
    for (size_t at = 0; at < combinations.size() && follows_problem; ++at) {
      if (problems[at].empty()) continue;
      const std::string value = launch::value_text(combinations[at][column]);
      follows_problem = value_for.emplace(problems[at], value).first->second == value;
      values.insert(value);
    }
    if (!follows_problem || values.size() < 2) continue;
    deciding.push_back(names[column]);
    for (size_t at = 0; at < combinations.size(); ++at)
      labels[at] += launch::value_text(combinations[at][column]) + " ";
  }
  std::map<std::string, std::string> problem_for;
  for (size_t at = 0; at < combinations.size(); ++at) {
    if (!problems[at].empty()) problem_for.emplace(labels[at], problems[at]);
  }
  for (size_t at = 0; at < combinations.size(); ++at) {
    if (problems[at].empty()) problems[at] = problem_for.emplace(labels[at], labels[at] + "(refused)").first->second;
  }
  return deciding;
}

std::vector<Problem> problems_in(const Results& results) {
  std::vector<Problem> problems;
  std::set<std::string> labels;
  for (auto first = results.points.begin(); first != results.points.end();) {
    const auto end =
        std::find_if(first, results.points.end(), [&](const Point& point) { return point.problem != first->problem; });
    problems.push_back({results.settings_of(*first, Settings::of_problem), {first, end}});
    labels.insert(problems.back().label);
    first = end;
  }
  if (labels.size() == problems.size()) return problems;
  for (Problem& problem : problems) problem.label = problem.points.front().problem;
  return problems;
}

std::optional<BestOverAll> best_over_all(const Results& results) {
  struct Tally {
    BestOverAll best;
    size_t problems = 0;
    double sum_of_logarithms = 0;
  };
  const std::vector<Problem> problems = problems_in(results);
  std::map<std::string, Tally> tilings;
  for (const Problem& problem : problems) {
    for (const Point& point : problem.points) {
      if (point.status != Status::ok) break;
      Tally& tally = tilings[results.settings_of(point, Settings::of_tiling)];
      const double ratio = problem.best()->task_us > 0 ? point.task_us / problem.best()->task_us : 1;
      tally.best.point = &point;
      tally.best.worst_ratio = std::max(tally.best.worst_ratio, ratio);
      tally.sum_of_logarithms += std::log(ratio);
      ++tally.problems;
    }
  }
  std::optional<BestOverAll> best;
  for (auto& [settings, tally] : tilings) {
    if (settings.empty() || tally.problems != problems.size()) continue;
    tally.best.mean_ratio = std::exp(tally.sum_of_logarithms / static_cast<double>(tally.problems));
    if (!best || tally.best.mean_ratio < best->mean_ratio) best = tally.best;
  }
  return best;
}

}  // namespace aivsim::sweep
