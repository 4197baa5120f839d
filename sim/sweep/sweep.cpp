#include "sim/sweep/sweep.h"

#include <algorithm>
#include <set>

#include "sim/common/files.h"
#include "sim/driver/cache.h"
#include "sim/launch/messages.h"
#include "sim/launch/run.h"
#include "sim/sweep/edges.h"
#include "sim/sweep/jobs.h"
#include "sim/sweep/problems.h"
#include "sim/sweep/ranking.h"
#include "sim/sweep/summary.h"

namespace aivsim::sweep {

using launch::reject;

Sweep::Sweep(SweepRequest request) : request_(std::move(request)), combinations_(combinations_of(request_.axes)) {
  PointRunner& runner = request_.runner;
  for (const Axis& axis : request_.axes) runner.names.push_back(axis.name);
  if (!request_.edges.empty()) runner.names.push_back(request_.edges);
  file_ = load_any_point();
  check_names();
  read_values_as_the_file_does();
  const models::ChipParameters chip = models::load_chip(options().chip, options().chip_overrides);
  chip_cores_ = chip.cores;
  results_ = {.launch_file = runner.shared.path,
              .chip = chip.name,
              .l2 = options().run.warm_l2 ? "warm" : "cold",
              .names = runner.names,
              .edges = !request_.edges.empty(),
              .fingerprint = fingerprint(),
              .shard = request_.shard};
}

launch::LaunchFile Sweep::load_point(const Combination& values) const {
  return launch::load_launch_file(request_.runner.shared.path, request_.runner.overrides_for(values));
}

/// The file's own values may be at fault where the varied ones are not.
launch::LaunchFile Sweep::load_any_point() const {
  try {
    return load_point({});
  } catch (const InputError&) {
    for (const Combination& values : {combinations_.front(), combinations_.back()}) {
      try {
        return load_point(values);
      } catch (const InputError&) {
        continue;
      }
    }
    throw;
  }
}

void Sweep::check_names() const {
  std::vector<Axis> axes = request_.axes;
  if (!request_.edges.empty()) axes.push_back({request_.edges, {}, "--edges " + request_.edges});
  std::set<std::string> seen;
  for (const Axis& axis : axes) {
    if (file_.parameters.find(axis.name) == nullptr) {
      reject(axis.place, "{} has no parameter `{}`{}", file_.path.string(), axis.name,
             launch::alternatives(axis.name, file_.parameters.names()));
    }
    if (!seen.insert(axis.name).second) reject(axis.place, "`{}` is varied already", axis.name);
  }
  if (!request_.edges.empty()) file_.parameters.integer(request_.edges, axes.back().place);
}

void Sweep::read_values_as_the_file_does() {
  for (Axis& axis : request_.axes) {
    std::set<std::string> seen;
    const Axis given = parse_axis(axis.typed, file_.real_parameters.contains(axis.name));
    axis.values.clear();
    for (const Value& value : given.values) {
      const Value own = file_.in_own_spelling(axis.name, value);
      if (seen.insert(launch::value_text(own)).second) axis.values.push_back(own);
    }
  }
  combinations_ = combinations_of(request_.axes);
}

/// Of what decides the points. The paths of the launch file and its sources may differ between machines.
/// Only the compiler knows the headers, so the points report those.
std::string Sweep::fingerprint() const {
  std::vector<std::string> parts = request_.runner.typed_options;
  parts.insert(parts.end(), {read_file(file_.path), request_.edges});
  for (const Axis& axis : request_.axes) {
    for (const Value& value : axis.values) parts.push_back(axis.name + "=" + launch::value_text(value));
  }
  std::error_code ignored;
  for (const std::string& path : {options().chip, options().report.baseline_file}) {
    if (std::filesystem::is_regular_file(path, ignored)) parts.push_back(read_file(path));
  }
  std::set<std::string> digests;
  for (const std::filesystem::path& path : file_.input_files()) {
    if (std::filesystem::is_regular_file(path, ignored)) digests.insert(digest_of(std::array{read_file(path)}));
  }
  parts.insert(parts.end(), digests.begin(), digests.end());
  return digest_of(parts).substr(0, 16);
}

void Sweep::stop_if_hopeless(const Point& failed, Worker& worker) const {
  if (failed.status != Status::not_run) return;
  // The last combination differs from the first in every value.
  for (const Combination& values : {Combination(), combinations_.back()}) {
    const Point other = request_.runner.run(values, worker).point;
    if (other.status != Status::not_run || other.message != failed.message) return;
  }
  throw InputError(failed.message);
}

/// Runs each combination at the file's own size, to learn its tile and its number of blocks.
void Sweep::add_edges() {
  std::vector<EdgeSizes> found(combinations_.size());
  for_each_in_parallel(combinations_.size(), request_.jobs, "trial run", [&](size_t index, Worker& worker) {
    const RunReport trial = request_.runner.run(combinations_[index], worker);
    if (index == 0) stop_if_hopeless(trial.point, worker);
    std::set<int64_t> cores{static_cast<int64_t>(std::max<uint64_t>(trial.point.block_dim, 1))};
    // A tiling function may use more cores for another size.
    if (!file_.project.empty()) cores.insert(chip_cores_);
    try {
      found[index] = edge_sizes(file_.path, request_.runner.overrides_for(combinations_[index]), request_.edges,
                                trial.tile_elements, cores);
    } catch (const InputError&) {
      found[index].sizes = {file_.parameters.integer(request_.edges, {})};  // its point says why the file refuses it
    }
  });

  std::vector<Combination> sized;
  for (size_t index = 0; index < found.size(); ++index) {
    for (const int64_t size : found[index].sizes) sized.emplace_back(combinations_[index]).emplace_back(size);
  }
  combinations_ = std::move(sized);
  if (std::any_of(found.begin(), found.end(), [](const EdgeSizes& edges) { return edges.capped; })) {
    const std::lock_guard lock(mutex_);
    results_.notes.push_back(note_on_capped_sizes());
  }
}

/// This shard's points. Problems are told apart over the whole sweep, so that all shards agree on them.
std::vector<Point> Sweep::plan(std::vector<std::string>& problem_names) const {
  std::vector<std::string> problems(combinations_.size());
  std::vector<bool> refused(combinations_.size());
  for (size_t index = 0; index < combinations_.size(); ++index) {
    try {
      problems[index] = problem_of(load_point(combinations_[index]));
    } catch (const InputError&) {
      refused[index] = true;  // its point will say why
    }
  }
  problem_names = settle_problems(request_.runner.names, combinations_, problems);
  std::vector<Point> planned;
  for (size_t index = request_.shard.index - 1; index < combinations_.size(); index += request_.shard.count) {
    planned.push_back({.index = index,
                       .values = combinations_[index],
                       .message = interrupted,
                       .command = request_.runner.command_for(combinations_[index]),
                       .problem = problems[index],
                       .declined = refused[index]});
  }
  return planned;
}

void Sweep::record(size_t at, RunReport report) {
  const std::lock_guard lock(mutex_);
  Point& point = report.point;
  const Point& planned = results_.points[at];
  point.index = planned.index;
  point.values = planned.values;
  point.command = planned.command;
  point.problem = planned.problem;
  point.declined = point.declined || planned.declined;
  results_.points[at] = std::move(point);
  ++finished_;
  const auto changed = results_.add_code(report.code);
  if (changed && std::ranges::count(results_.notes, note_on_changed_file(*changed)) == 0) {
    results_.notes.push_back(note_on_changed_file(*changed));
  }
}

void Sweep::run() {
  if (!request_.edges.empty()) add_edges();
  std::vector<std::string> problem_names;
  const std::vector<Point> planned = plan(problem_names);
  {
    const std::lock_guard lock(mutex_);
    results_.points = planned;
    results_.problem_names = problem_names;
    planned_ = true;
  }
  for_each_in_parallel(planned.size(), request_.jobs, "point", [&](size_t at, Worker& worker) {
    RunReport report = request_.runner.run(planned[at].values, worker);
    if (at == 0 && request_.edges.empty()) stop_if_hopeless(report.point, worker);
    record(at, std::move(report));
  });
}

Results Sweep::results() const {
  const std::lock_guard lock(mutex_);
  Results results = results_;
  if (!planned_ || finished_ < results.points.size()) {
    results.notes.push_back(note_on_interrupt(results.shard, finished_));
  }
  rank(results.points);
  return results;
}

}  // namespace aivsim::sweep
