#include "sim/sweep/ranking.h"

#include <algorithm>
#include <map>

#include "sim/launch/messages.h"

namespace aivsim::sweep {
namespace {

using launch::joined;

double edge_size_of(const Point& point) {
  return launch::real_of(launch::number_in(point.values.back()).value_or(int64_t{0}));
}

size_t sharing_rank(const Results& results, size_t rank) {
  // Ranks count the points before them, so a tie ends where the next rank starts.
  const auto first = results.points.begin() + static_cast<ptrdiff_t>(rank - 1);
  return std::partition_point(first, results.points.end(), [&](const Point& point) { return point.rank == rank; }) -
         first;
}

std::string tally_of(const Results& results) {
  std::vector<std::string> counts;
  for (const std::string_view status : status_names) {
    const auto count = std::count_if(results.points.begin(), results.points.end(),
                                     [&](const Point& point) { return name_of(point.status) == status; });
    if (count > 0) counts.push_back(fmt::format("{} {}", count, status));
  }
  return fmt::format("{} on {}, L2 {}{}{}.", counted(results.points.size(), "point"), results.chip, results.l2,
                     counts.empty() ? "" : ": ", joined(counts));
}

void summarise_edges(const Results& results, std::vector<std::string>& lines) {
  const Point* failing = smallest_failing(results);
  if (failing != nullptr) {
    lines.push_back(fmt::format("The smallest size that fails is {}: {}", results.settings_of(*failing),
                                failing->message.substr(0, failing->message.find('\n'))));
    lines.push_back("  " + failing->command);
  }
  const std::vector<const Point*> rows = rows_of(results);
  const auto skipped = std::find_if(rows.begin(), rows.end(), [](auto* row) { return row->status == Status::not_run; });
  if (skipped != rows.end()) {
    lines.push_back(fmt::format("The smallest size that did not run is {}.", results.settings_of(**skipped)));
  } else if (failing == nullptr && !rows.empty()) {
    lines.emplace_back("Every size that was tried is ok.");
  }
}

void summarise_ranking(const Results& results, std::vector<std::string>& lines) {
  const Point* best = best_point(results);
  if (best == nullptr) {
    lines.emplace_back("No point is ok.");
    return;
  }
  lines.push_back(fmt::format("The fastest is {}, at {:.2f} µs.", results.settings_of(*best), best->task_us));
  lines.push_back("  " + best->command);
  if (const size_t others = sharing_rank(results, 1) - 1; others > 0) {
    lines.push_back(fmt::format("It ties with {} (=1): the model cannot order times within {:.0f}%.",
                                counted(others, "other"), 100 * tie_margin));
  }
}

/// Whether points that differ only in this column exist, are ok, and always come out the same.
bool has_no_effect(const Results& results, size_t column) {
  std::map<Combination, const Point*> by_other_values;
  for (const Point& point : results.points) {
    Combination others = point.values;
    others[column] = {};
    const Point& first = *by_other_values.emplace(others, &point).first->second;
    const bool is_same = first.task_us == point.task_us && first.ub_bytes == point.ub_bytes;
    if (point.status != Status::ok || !is_same) return false;
  }
  return by_other_values.size() < results.points.size();
}

}  // namespace

std::string Results::settings_of(const Point& point) const {
  std::vector<std::string> settings;
  for (size_t at = 0; at < names.size(); ++at)
    settings.push_back(names[at] + "=" + launch::value_text(point.values[at]));
  return joined(settings, " ");
}

void rank(std::vector<Point>& points) {
  const auto order = [](const Point& point) {
    return std::tuple(point.status != Status::ok, point.status == Status::ok ? point.task_us : 0, point.index);
  };
  std::stable_sort(points.begin(), points.end(), [&](const Point& a, const Point& b) { return order(a) < order(b); });
  size_t leader = 0;
  for (size_t at = 0; at < points.size(); ++at) {
    if (points[at].task_us > points[leader].task_us * (1 + tie_margin)) leader = at;
    points[at].rank = points[at].status == Status::ok ? leader + 1 : 0;
  }
}

const Point* best_point(const Results& results) {
  return !results.points.empty() && results.points[0].status == Status::ok ? results.points.data() : nullptr;
}

const Point* smallest_failing(const Results& results) {
  for (const Point* row : rows_of(results)) {
    if (results.edges && (row->status == Status::error || row->status == Status::wrong)) return row;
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

std::string rank_text(const Results& results, const Point& point) {
  if (point.rank == 0) return {};
  return fmt::format("{}{}", sharing_rank(results, point.rank) > 1 ? "=" : "", point.rank);
}

std::vector<std::string> summary_of(const Results& results) {
  std::vector<std::string> lines{tally_of(results)};
  results.edges ? summarise_edges(results, lines) : summarise_ranking(results, lines);
  for (size_t column = 0; column < results.names.size(); ++column) {
    if (!has_no_effect(results, column)) continue;
    lines.push_back(
        fmt::format("`{}` changes neither time nor UB; does the launch file pass it on?", results.names[column]));
  }
  if (results.shard.count > 1) {
    lines.push_back(
        fmt::format("This is shard {} of {}; --merge joins them.", results.shard.index, results.shard.count));
  }
  if (std::any_of(results.points.begin(), results.points.end(), [](const Point& point) { return !point.compared; })) {
    lines.emplace_back("An output has no expected values, so ok does not say that it is right.");
  }
  lines.insert(lines.end(), results.notes.begin(), results.notes.end());
  return lines;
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
      launch::reject(
          file,
          "it is not a shard of the same sweep as {}: the launch file, a source, the chip, an option or N differs",
          first_file);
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
  if (!missing.empty()) {
    merged.notes.push_back(
        fmt::format("Incomplete: of {} shards, these are missing: {}.", first.shard.count, joined(missing)));
  }
  rank(merged.points);
  return merged;
}

}  // namespace aivsim::sweep
