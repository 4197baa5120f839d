#include "sim/compare/comparison_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "sim/report/quote.h"
#include "sim/report/terminal.h"
#include "sim/report/wording.h"

namespace aivsim::compare {
namespace {

using report::grouped;

std::string time_text(const StoredLaunch* launch) {
  if (launch == nullptr) return "-";
  return launch->completed ? fmt::format("{:.2f}", launch->task_us) : "cut off";
}

bool has_both_times(const Match<StoredLaunch>& match) {
  return match.before != nullptr && match.after != nullptr && match.before->completed && match.after->completed;
}

std::string old_and_new(const std::string& before, const std::string& after) {
  return before == after ? after : before + " -> " + after;
}

std::string kernel_text(const Match<StoredLaunch>& match) {
  return old_and_new((match.before != nullptr ? match.before : match.after)->kernel, match.latest().kernel);
}

std::string launch_row(const Match<StoredLaunch>& match) {
  const bool has_both = has_both_times(match);
  return fmt::format("{:>11} {:>11} {:>8}  {}{}", time_text(match.before), time_text(match.after),
                     has_both ? change_text(match.before->task_us, match.after->task_us) : "", kernel_text(match),
                     has_both ? ", bound by " + old_and_new(match.before->bound, match.after->bound) : "");
}

/// Launches that follow each other with the same row share it.
std::string launch_table(const std::vector<Match<StoredLaunch>>& matches, const StoredReport& before,
                         const StoredReport& after) {
  std::string text = fmt::format("{:>9} {:>11} {:>11} {:>8}  kernel\n", "launch", "old, µs", "new, µs", "change");
  for (size_t first = 0, end = 0; first < matches.size(); first = end) {
    const std::string row = launch_row(matches[first]);
    while (end < matches.size() && launch_row(matches[end]) == row) ++end;
    const std::string numbers = matches[first].after == nullptr ? fmt::format("{} gone", end - first)
                                : end == first + 1              ? std::to_string(end)
                                                                : fmt::format("{}-{}", first + 1, end);
    text += fmt::format("{:>9} {}\n", numbers, row);
  }
  if (matches.size() < 2) return text;
  return text + fmt::format("{:>9} {:>11.2f} {:>11.2f} {:>8}\n", "all", total_us(before), total_us(after),
                            change_text(total_us(before), total_us(after)));
}

int64_t cycles_of(const PathLine* line) { return line != nullptr ? line->cycles : 0; }
int64_t change_of(const Match<PathLine>& match) { return cycles_of(match.after) - cycles_of(match.before); }

std::string line_row(const Match<PathLine>& match, bool names_files) {
  const PathLine& line = match.latest();
  const std::string place =
      fmt::format("{}{}{}", match.after == nullptr ? "old " : "", names_files ? line.file + ":" : "line ", line.line);
  const std::string& text = line.text.empty() && match.before != nullptr ? match.before->text : line.text;
  const auto cycles = [](const PathLine* each) { return each != nullptr ? grouped(each->cycles) : "-"; };
  const std::string change = (change_of(match) < 0 ? "-" : "+") + grouped(std::abs(change_of(match)));
  const std::string row = fmt::format("{:>11} {:>11} {:>11}  {:<12}  {}", cycles(match.before), cycles(match.after),
                                      change, place, report::statement_in(text));
  return report::clipped(row.substr(0, row.find_last_not_of(' ') + 1), 120) + "\n";
}

std::string lines_text(const StoredLaunch& before, const StoredLaunch& after, bool by_text) {
  constexpr ptrdiff_t most_rows = 5;
  std::vector<Match<PathLine>> lines = match_lines(before, after, by_text);
  const int64_t least = std::max(before.cycles, after.cycles) / 200;
  std::erase_if(lines, [&](auto& match) { return std::abs(change_of(match)) <= least; });
  std::ranges::stable_sort(lines, {},
                           [](auto& match) { return std::pair(change_of(match) > 0, -std::abs(change_of(match))); });
  const auto losses = std::ranges::find_if(lines, [](auto& match) { return change_of(match) > 0; });
  std::set<std::string> old_files, new_files;
  for (const Match<PathLine>& match : lines)
    (match.after != nullptr ? new_files : old_files).insert(match.latest().file);

  std::string text;
  const auto add = [&](const char* title, auto first, auto end) {
    if (first != end) text += fmt::format("  {} on the critical path, in cycles\n", title);
    for (auto match = first; match != end && match - first < most_rows; ++match) {
      text += line_row(*match, old_files.size() > 1 || new_files.size() > 1);
    }
  };
  add("Lines that take less", lines.begin(), losses);
  add("Lines that take more", losses, lines.end());
  return text;
}

std::string launch_details(const Match<StoredLaunch>& match, size_t number, bool by_text) {
  const StoredLaunch &before = *match.before, &after = *match.after;
  std::string text = fmt::format("\nLaunch {}, {}, on its slowest core\n{:>11} {:>11} {:>11}\n", number,
                                 kernel_text(match), "old", "new", "change");
  const auto row = [&](int64_t old_value, int64_t new_value, const std::string& what) {
    text += fmt::format("{:>11} {:>11} {:>11}  {}\n", grouped(old_value), grouped(new_value),
                        change_text(static_cast<double>(old_value), static_cast<double>(new_value)), what);
  };
  row(before.cycles, after.cycles, "cycles");
  for (const isa::Pipe pipe : isa::all_pipes) {
    const int64_t was = before.busy[isa::index_of(pipe)], is = after.busy[isa::index_of(pipe)];
    row(was, is,
        fmt::format("{} busy ({})", report::title_of(pipe),
                    old_and_new(report::percent(was, before.cycles), report::percent(is, after.cycles))));
  }
  if (before.ub_bytes != after.ub_bytes) row(before.ub_bytes, after.ub_bytes, "bytes of UB");
  if (before.blocks != after.blocks) row(before.blocks, after.blocks, "blocks in the launch");
  text += lines_text(before, after, by_text);
  for (const auto& [name, verdict] : {std::pair{"Old: ", &before.verdict}, {"New: ", &after.verdict}}) {
    for (const std::string& line : report::wrapped(name + *verdict, report::report_width - 2))
      text += "  " + line + "\n";
  }
  return text;
}

/// The launches that changed most, one for each kernel.
std::string details_text(const std::vector<Match<StoredLaunch>>& matches, bool by_text) {
  constexpr size_t most_kernels = 3;
  std::vector<const Match<StoredLaunch>*> changed;
  for (const Match<StoredLaunch>& match : matches) {
    if (has_both_times(match) && match.before->task_us != match.after->task_us) changed.push_back(&match);
  }
  std::ranges::stable_sort(changed, {},
                           [](auto* match) { return -std::abs(match->after->task_us - match->before->task_us); });
  std::string text;
  std::set<std::string> kernels;
  for (const Match<StoredLaunch>* match : changed) {
    if (kernels.size() == most_kernels) break;
    if (kernels.insert(match->after->kernel).second)
      text += launch_details(*match, match - matches.data() + 1, by_text);
  }
  return text;
}

std::string findings_text(const StoredReport& before, const StoredReport& after, bool by_text) {
  std::string rows;
  size_t unchanged = 0;
  for (const Match<StoredFinding>& match : match_findings(before, after, by_text)) {
    const StoredFinding& finding = match.latest();
    if (match.before != nullptr && match.after != nullptr) {
      ++unchanged;
    } else {
      rows += fmt::format("  {:<4}  {}:{}: {}[{}]: {}\n", match.after != nullptr ? "new" : "gone", finding.at.file,
                          finding.at.line, finding.severity, finding.code, finding.message);
    }
  }
  if (rows.empty() && unchanged == 0) return "\nFindings: none in either\n";
  return fmt::format("\nFindings: {} in both\n{}", unchanged, rows);
}

}  // namespace

std::string change_text(double before, double after) {
  if (before == after) return "same";
  return before > 0 ? fmt::format("{:+.1f}%", 100 * (after / before - 1)) : "";
}

double total_us(const StoredReport& report) {
  double total = 0;
  for (const StoredLaunch& launch : report.launches) total += launch.task_us;
  return total;
}

std::string comparison_text(const StoredReport& before, const StoredReport& after) {
  const bool by_text = before.has_texts && after.has_texts;
  const std::vector<Match<StoredLaunch>> matches = match_launches(before, after);
  std::string text = before.conditions == after.conditions
                         ? after.conditions + "\n"
                         : fmt::format("The conditions differ: {}, against {}\n", before.conditions, after.conditions);
  const std::string details = details_text(matches, by_text);
  text += "\n" + launch_table(matches, before, after) + details + findings_text(before, after, by_text);
  if (before.has_failed || after.has_failed) {
    text += fmt::format("{} failed, or had a wrong output.\n", !after.has_failed   ? "The old run"
                                                               : before.has_failed ? "Both runs"
                                                                                   : "The new run");
  }
  if (!by_text && !details.empty())
    text += "A report lacks the text of its lines, so they are matched by number, and may have moved.\n";
  return text;
}

}  // namespace aivsim::compare
