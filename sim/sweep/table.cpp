#include <algorithm>

#include "isa/machine.h"
#include "sim/common/escape.h"
#include "sim/launch/messages.h"
#include "sim/report/terminal.h"
#include "sim/sweep/formats.h"
#include "sim/sweep/ranking.h"
#include "sim/sweep/table.h"

namespace aivsim::sweep {
namespace {

using launch::joined;

/// The line of a message that says the most: a compiler's error follows a line or two of introduction.
std::string gist_of(const std::string& message) {
  const size_t error = message.find("error: ");
  const size_t start = error == std::string::npos ? 0 : message.rfind('\n', error) + 1;
  return message.substr(start, message.find('\n', start) - start);
}

}  // namespace

Row heading_row(const Results& results) {
  Row row = results.names;
  if (!results.edges) row.insert(row.begin(), "rank");
  row.insert(row.end(), {"status", "time (µs)"});
  if (!results.edges) row.emplace_back("slower");
  row.insert(row.end(), {"blocks", "UB bytes", "UB full", "findings"});
  return row;
}

Row row_for(const Results& results, const Point& point) {
  const bool is_ok = point.status == Status::ok;
  Row row;
  if (!results.edges) row.push_back(rank_text(results, point));
  for (const Value& value : point.values) row.push_back(launch::value_text(value));
  row.emplace_back(name_of(point.status));
  row.push_back(is_ok ? fmt::format("{:.2f}", point.task_us) : "");
  if (!results.edges) {
    const double best = is_ok ? best_point(results)->task_us : 0;
    row.push_back(best > 0 && &point != best_point(results) ? fmt::format("{:.1f}%", 100 * (point.task_us / best - 1))
                                                            : "");
  }
  const bool ran = point.block_dim > 0;
  row.push_back(ran ? std::to_string(point.block_dim) : "");
  // What was allocated before an overflow would look like room to spare.
  const bool fits = ran && !point.overflows();
  const double percent = 100.0 * static_cast<double>(point.ub_bytes) / isa::ub_capacity;
  row.push_back(fits ? std::to_string(point.ub_bytes) : "");
  row.push_back(fits ? fmt::format("{:.0f}%", percent) : ran ? "over" : "");
  const bool codes_explain = point.status == Status::error && ran;
  std::vector<std::string> findings = point.codes;
  if (!codes_explain && !point.message.empty()) findings.push_back(gist_of(point.message));
  row.push_back(joined(findings));
  return row;
}

std::string table_of(const Results& results) {
  std::vector<Row> rows{heading_row(results)};
  for (const Point* point : rows_of(results)) {
    if (point->message != interrupted) rows.push_back(row_for(results, *point));
  }
  std::vector<size_t> widths(rows[0].size() - 1);
  for (const Row& row : rows) {
    for (size_t column = 0; column < widths.size(); ++column) {
      widths[column] = std::max(widths[column], report::width_of(row[column]));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    for (size_t column = 0; column < widths.size(); ++column) {
      text.append(widths[column] - report::width_of(row[column]), ' ').append(row[column]).append("  ");
    }
    text += report::printable(row.back());
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text + "\n" + joined(summary_of(results), "\n") + "\n";
}

std::string csv_of(const Results& results) {
  std::string text;
  const auto add = [&](Row row) {
    for (std::string& cell : row) cell = csv_cell(cell);
    text += joined(row, ",") + "\n";
  };
  Row heading = results.names;
  heading.insert(heading.end(), {"status", "rank", "task_us", "ub_bytes", "block_dim", "codes", "message", "command"});
  add(heading);
  for (const Point& point : results.points) {
    Row row;
    for (const Value& value : point.values) row.push_back(launch::value_text(value));
    const auto if_ran = [&](auto figure) { return point.block_dim > 0 ? fmt::format("{}", figure) : ""; };
    row.insert(row.end(), {std::string(name_of(point.status)), point.rank > 0 ? std::to_string(point.rank) : "",
                           if_ran(point.task_us), if_ran(point.ub_bytes), if_ran(point.block_dim),
                           joined(point.codes, " "), gist_of(point.message), point.command});
    add(row);
  }
  return text;
}

}  // namespace aivsim::sweep
