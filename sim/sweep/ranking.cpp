#include "sim/sweep/ranking.h"

#include <algorithm>
#include <map>
#include <span>

#include "sim/launch/messages.h"
#include "sim/sweep/summary.h"

namespace aivsim::sweep {
namespace {

using launch::joined;

double edge_size_of(const Point& point) {
  return launch::real_of(launch::number_in(point.values.back()).value_or(int64_t{0}));
}

/// They are the ok points of one problem, fastest first.
void give_ranks(std::span<Point> points) {
  for (auto leader = points.begin(); leader != points.end();) {
    const auto end = std::find_if(leader, points.end(), [&](const Point& point) {
      return point.task_us > leader->task_us * (1 + tie_margin(*leader, point));
    });
    for (Point& point : std::span(leader, end)) {
      point.rank = leader - points.begin() + 1;
      point.sharing_rank = end - leader;
      if (&point != points.data() && points[0].task_us > 0) point.time_ratio = point.task_us / points[0].task_us;
    }
    leader = end;
  }
}

}  // namespace

std::string Results::settings_of(const Point& point, Settings which) const {
  std::vector<std::string> settings;
  for (size_t at = 0; at < names.size(); ++at) {
    if (includes(which, at)) settings.push_back(names[at] + "=" + launch::value_text(point.values[at]));
  }
  return joined(settings, " ");
}

std::optional<std::string> Results::add_code(const CodeDigests& more) {
  std::optional<std::string> changed;
  for (const auto& [file, digest] : more) {
    if (code.emplace(file, digest).first->second != digest) changed = file;
  }
  return changed;
}

// Two points of one kind share much of their error.
double tie_margin(const Point& one, const Point& other) {
  const double error = std::max(one.typical_error, other.typical_error);
  return std::max(least_tie_margin, one.kind == other.kind ? error / 2 : error);
}

void rank(std::vector<Point>& points) {
  std::map<std::string, size_t> first_index;
  for (Point& point : points) {
    size_t& first = first_index.emplace(point.problem, point.index).first->second;
    first = std::min(first, point.index);
    point.rank = point.sharing_rank = 0;
    point.time_ratio.reset();
  }
  const auto group = [&](const Point& point) {
    return std::pair(first_index.at(point.problem), point.status != Status::ok);
  };
  std::ranges::stable_sort(points, {}, [&](const Point& point) {
    return std::tuple(group(point), point.status == Status::ok ? point.task_us : 0, point.index);
  });
  for (auto first = points.begin(); first != points.end();) {
    const auto end =
        std::find_if(first, points.end(), [&](const Point& point) { return group(point) != group(*first); });
    if (first->status == Status::ok) give_ranks({first, end});
    first = end;
  }
}

const Point* smallest_failing(const Results& results) {
  for (const Point* row : rows_of(results)) {
    if (results.edges && row->fails()) return row;
  }
  return nullptr;
}

std::vector<const Point*> rows_of(const Results& results) {
  std::vector<const Point*> rows;
  rows.reserve(results.points.size());
  for (const Point& point : results.points) rows.push_back(&point);
  if (!results.edges) return rows;
  std::sort(rows.begin(), rows.end(), [](const Point* a, const Point* b) {
    return std::pair(edge_size_of(*a), a->index) < std::pair(edge_size_of(*b), b->index);
  });
  return rows;
}

std::string rank_text(const Point& point) {
  return point.rank == 0 ? "" : fmt::format("{}{}", point.sharing_rank > 1 ? "=" : "", point.rank);
}

int exit_status_of(const Results& results) {
  if (results.edges && (smallest_failing(results) != nullptr || is_incomplete(results))) return 1;
  // There may be more shards than points, and an idle one has not failed.
  if (results.points.empty() && results.shard.count > 1) return 0;
  return std::ranges::count(results.points, Status::ok, &Point::status) > 0 ? 0 : 1;
}

Results merge(const std::vector<std::pair<std::string, Results>>& shards) {
  const auto& [first_file, first] = shards.front();
  Results merged = first;
  merged.points.clear();
  merged.notes.clear();
  merged.shard = {};
  std::map<size_t, std::string> seen;
  for (const auto& [file, shard] : shards) {
    if (shard.fingerprint != first.fingerprint || shard.names != first.names ||
        shard.shard.count != first.shard.count) {
      launch::reject(file,
                     "it is not a shard of the same sweep as {}: the launch file, a source, an input, the chip, an "
                     "option or N differs",
                     first_file);
    }
    if (const auto changed = merged.add_code(shard.code)) {
      launch::reject(file, "it ran other code than the shards before it: {} differs", *changed);
    }
    if (!seen.emplace(shard.shard.index, file).second) {
      launch::reject(file, "it holds shard {}, as {} does", shard.shard.index, seen[shard.shard.index]);
    }
    merged.points.insert(merged.points.end(), shard.points.begin(), shard.points.end());
    for (const std::string& note : shard.notes) {
      if (std::find(merged.notes.begin(), merged.notes.end(), note) == merged.notes.end()) merged.notes.push_back(note);
    }
  }
  constexpr size_t most_named = 20;
  std::vector<std::string> missing;
  for (size_t index = 1; index <= first.shard.count && missing.size() <= most_named; ++index) {
    if (!seen.contains(index)) missing.push_back(missing.size() == most_named ? "..." : std::to_string(index));
  }
  if (!missing.empty()) merged.notes.push_back(note_on_missing_shards(first.shard.count, joined(missing)));
  rank(merged.points);
  return merged;
}

}  // namespace aivsim::sweep
