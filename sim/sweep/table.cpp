#include <algorithm>

#include "isa/machine.h"
#include "sim/common/escape.h"
#include "sim/launch/messages.h"
#include "sim/report/terminal.h"
#include "sim/sweep/formats.h"
#include "sim/sweep/ranking.h"
#include "sim/sweep/summary.h"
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
  Row row;
  if (!results.edges) row.push_back({"rank", "名次"});
  for (const std::string& name : results.names) row.push_back(verbatim(name));
  row.insert(row.end(), {{"status", "状态"}, {"time (µs)", "耗时（µs）"}});
  if (!results.edges) row.push_back({"slower", "慢于最快"});
  row.insert(row.end(),
             {{"blocks", "block 数"}, {"UB bytes", "UB 字节数"}, {"UB full", "UB 占用"}, {"findings", "问题"}});
  return row;
}

Row row_for(const Results& results, const Point& point) {
  Row row;
  if (!results.edges) row.push_back(verbatim(rank_text(point)));
  for (const Value& value : point.values) row.push_back(verbatim(launch::value_text(value)));
  row.push_back(status_phrase(point.status));
  row.push_back(verbatim(point.status == Status::ok ? fmt::format("{:.2f}", point.task_us) : ""));
  if (!results.edges)
    row.push_back(verbatim(point.time_ratio ? fmt::format("{:.1f}%", 100 * (*point.time_ratio - 1)) : ""));
  const bool ran = point.block_dim > 0;
  row.push_back(verbatim(ran ? std::to_string(point.block_dim) : ""));
  // What was allocated before an overflow would look like room to spare.
  const bool fits = ran && !point.overflows();
  const double percent = 100.0 * static_cast<double>(point.ub_bytes) / isa::ub_capacity;
  row.push_back(verbatim(fits ? std::to_string(point.ub_bytes) : ""));
  row.push_back(fits ? verbatim(fmt::format("{:.0f}%", percent)) : ran ? Bilingual{"over", "溢出"} : Bilingual());
  const bool codes_explain = point.status == Status::error && ran;
  std::vector<std::string> findings = point.codes;
  if (!codes_explain && !point.message.empty()) findings.push_back(gist_of(point.message));
  row.push_back(verbatim(joined(findings)));
  return row;
}

bool starts_problem(const Results& results, const Point& point) {
  // The rank of a problem's only point needs no setting apart.
  const Point* const first = results.points.data();
  if (results.edges || &point == first || (&point)[-1].problem == point.problem) return false;
  return &point - 1 != first && (&point)[-2].problem == (&point)[-1].problem;
}

std::string table_of(const Results& results) {
  std::vector<std::pair<Row, bool>> rows{{heading_row(results), false}};
  for (const Point* point : rows_of(results)) {
    if (point->message != interrupted) rows.emplace_back(row_for(results, *point), starts_problem(results, *point));
  }
  std::vector<size_t> widths(rows[0].first.size() - 1);
  for (const auto& [row, stands_apart] : rows) {
    for (size_t column = 0; column < widths.size(); ++column) {
      widths[column] = std::max(widths[column], report::width_of(row[column].english));
    }
  }
  std::string text;
  for (const auto& [row, stands_apart] : rows) {
    if (stands_apart) text += "\n";
    for (size_t column = 0; column < widths.size(); ++column) {
      const std::string& cell = row[column].english;
      text.append(widths[column] - report::width_of(cell), ' ').append(cell).append("  ");
    }
    text += report::printable(row.back().english);
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  text += "\n";
  for (const Bilingual& line : summary_of(results)) text += line.english + "\n";
  return text;
}

std::string csv_of(const Results& results) {
  std::string text;
  const auto add = [&](std::vector<std::string> row) {
    for (std::string& cell : row) cell = csv_cell(cell);
    text += joined(row, ",") + "\n";
  };
  std::vector<std::string> heading = results.names;
  heading.insert(heading.end(), {"status", "rank", "task_us", "ub_bytes", "block_dim", "codes", "message", "command"});
  add(heading);
  for (const Point& point : results.points) {
    std::vector<std::string> row;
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
