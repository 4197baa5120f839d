#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "sim/report/accounts.h"
#include "sim/report/accuracy.h"
#include "sim/report/quote.h"
#include "sim/report/text_report.h"
#include "sim/report/verdict.h"
#include "sim/report/wording.h"

namespace aivsim::report {
namespace {

constexpr size_t most_ranked_lines = 4;

std::string paragraph(std::string_view text, Painter paint, Ink ink = Ink::plain) {
  std::string lines;
  for (const std::string& line : wrapped(text, report_width - 2)) lines += "  " + paint(ink, line) + "\n";
  return lines;
}

std::string cores_sentence(const LaunchSummary& launch, const Conditions& conditions) {
  std::string text =
      fmt::format("{} on {}: ", counted(launch.info.settings.block_dim, "block"), counted(launch.cores.size(), "core"));
  Cycle fewest = launch.cycles();
  for (const CoreSummary& core : launch.cores) fewest = std::min(fewest, core.cycles);
  if (!launch.result.completed) return text + fmt::format("stopped after {}", counted(launch.cycles(), "cycle"));
  if (fewest != launch.cycles()) text += grouped(fewest) + " to ";
  const double kernel_us = conditions.microseconds(launch.cycles());
  return text + fmt::format("{} ({}), and {} to launch", counted(launch.cycles(), "cycle"), duration(kernel_us),
                            duration(std::max(0.0, launch.result.task_us - kernel_us)));
}

/// "xQueue 2×4096": buffers with one name and size are counted together.
std::vector<std::string> buffer_items(const LaunchSummary& launch) {
  std::vector<std::pair<std::string, uint32_t>> buffers;
  for (const isa::Buffer& buffer : launch.buffers) {
    std::string name = printable(buffer_name(buffer));
    if (buffer.slots > 1) name = name.substr(0, name.rfind('['));
    buffers.emplace_back(std::move(name), buffer.bytes);
  }
  std::vector<std::string> items;
  while (!buffers.empty()) {
    const auto first = buffers.front();
    const size_t count = std::erase(buffers, first);
    items.push_back(fmt::format("{} {}{}", first.first, count > 1 ? fmt::format("{}×", count) : "", first.second));
  }
  return items;
}

std::string ub_line(const LaunchSummary& launch) {
  uint64_t peak = 0;
  for (const CoreSummary& core : launch.cores) peak = std::max(peak, core.ub_bytes);
  std::string text =
      fmt::format("UB: {} of {} bytes ({})", grouped(peak), grouped(isa::ub_capacity), percent(peak, isa::ub_capacity));
  const std::vector<std::string> items = buffer_items(launch);
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string item = (i == 0 ? ": " : ", ") + items[i];
    const std::string rest =
        i == 0 ? " in " + counted(items.size(), "buffer") : fmt::format(", {} more", items.size() - i);
    const size_t reserve = i + 1 < items.size() ? rest.size() : 0;
    if (width_of(text + item) + reserve > report_width - 2) return text + rest;
    text += item;
  }
  return text;
}

/// A bar as high as the pipe was busy; where it was not at all, whether it was mostly stalled or idle.
std::string activity_row(const std::vector<ActivityColumn>& columns, Ink ink, Painter paint) {
  constexpr std::array<std::string_view, 8> bars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string row;
  std::string run;
  bool run_is_busy = false;
  for (const ActivityColumn& column : columns) {
    const bool busy = column.busy > 1e-6;
    if (busy != run_is_busy) row += paint(run_is_busy ? ink : Ink::faint, std::exchange(run, {}));
    run_is_busy = busy;
    if (busy) {
      run += bars[std::clamp<long>(std::lround(column.busy * 8) - 1, 0, 7)];
    } else {
      run += column.stalled >= 0.5 ? "░" : "·";
    }
  }
  return row + paint(run_is_busy ? ink : Ink::faint, run);
}

std::string pipe_table(const LaunchSummary& launch, Painter paint) {
  const CoreSummary& core = launch.cores[launch.slowest];
  const std::string title = launch.cores.size() > 1 ? fmt::format("core {}", core.id) : "";
  const std::string end = counted(core.cycles, "cycle");
  const std::string axis = fmt::format("{:<8}{:>5}{:>9}{:>6}   {}{}", title, "busy", "stalled", "idle",
                                       padded("0", text_timeline_columns - end.size()), end);
  std::string table = "  " + paint(Ink::faint, axis) + "\n";
  constexpr std::array inks{Ink::scalar, Ink::mte2, Ink::vector, Ink::mte3};
  for (const isa::Pipe pipe : isa::all_pipes) {
    const PipeAccount& account = core.pipe(pipe);
    const size_t index = isa::index_of(pipe);
    table += fmt::format("  {:<8}{:>5}{:>9}{:>6}   {}\n", title_of(pipe), percent(account.busy, core.cycles),
                         percent(account.stalled(), core.cycles), percent(account.idle, core.cycles),
                         activity_row(launch.activity[index], inks[index], paint));
  }
  const std::string legend =
      padded(launch.cores.size() > 1 ? "(the last to end)" : "", 31) + "█ busy   ▄ partly busy   ░ stalled   · idle";
  return table + "  " + paint(Ink::faint, legend) + "\n";
}

struct RankedLine {
  Cycle cycles;
  std::string what;
  SourceLine source;
};

struct Ranking {
  std::string_view title;
  std::vector<RankedLine> lines;
};

Ranking ranked_stalls(const LaunchSummary& launch) {
  Ranking ranking{"Longest stalls"};
  for (const LineStall& stall : stalls_by_line(launch)) {
    if (ranking.lines.size() == most_ranked_lines || stall.cycles * 100 < launch.cycles()) break;
    ranking.lines.push_back({stall.cycles, describe(stall.reason), stall.source});
  }
  return ranking;
}

Ranking ranked_path(const LaunchSummary& launch) {
  Ranking ranking{"Critical path"};
  for (const LineOnPath& line : path_by_line(launch)) {
    if (ranking.lines.size() == most_ranked_lines || line.cycles * 100 < launch.cycles()) break;
    ranking.lines.push_back({line.cycles, describe(line.pipe, line.main_kind()), line.source});
  }
  return ranking;
}

std::string statement_at(const SourceLine& source) {
  std::string statement(statement_in(quoted_line(source).value_or("")));
  constexpr std::string_view prefix = "AscendC::";
  for (size_t at = statement.find(prefix); at != std::string::npos; at = statement.find(prefix, at)) {
    statement.erase(at, prefix.size());
  }
  return statement;
}

/// Empty if they name several.
std::string only_file_of(const std::array<Ranking, 2>& rankings) {
  std::set<std::string> files;
  for (const Ranking& ranking : rankings) {
    for (const RankedLine& line : ranking.lines) files.insert(line.source.file);
  }
  return files.size() == 1 ? *files.begin() : "";
}

/// The rankings share their columns. One file is named only in the headings, which leaves more room for its source.
std::string ranking_tables(const std::array<Ranking, 2>& rankings, Cycle cycles, Painter paint) {
  const std::string file = only_file_of(rankings);
  const auto place = [&](const SourceLine& source) {
    return file.empty() ? short_place(source) : fmt::format("line {}", source.line);
  };
  const std::string units = file.empty() ? ", in cycles" : fmt::format(" in {}, in cycles", file_name(file));
  size_t number_width = 0;
  size_t what_width = 0;
  size_t place_width = 0;
  for (const Ranking& ranking : rankings) {
    for (const RankedLine& line : ranking.lines) {
      number_width = std::max(number_width, grouped(line.cycles).size());
      what_width = std::max(what_width, width_of(line.what));
      place_width = std::max(place_width, width_of(place(line.source)));
    }
  }
  std::string text;
  for (const Ranking& ranking : rankings) {
    if (ranking.lines.empty()) continue;
    text += fmt::format("  {}{}\n", paint(Ink::strong, ranking.title), paint(Ink::faint, units));
    for (const RankedLine& line : ranking.lines) {
      const std::string row =
          fmt::format("    {:>{}} {:>4}  {}  {}", grouped(line.cycles), number_width, percent(line.cycles, cycles),
                      padded(line.what, what_width), padded(place(line.source), place_width));
      const size_t room = report_width - std::min(width_of(row) + 2, report_width - 20);
      const std::string statement = clipped(statement_at(line.source), room);
      text += row + (statement.empty() ? "" : "  " + paint(Ink::faint, statement)) + "\n";
    }
  }
  return text.empty() ? text : "\n" + text;
}

std::string estimate_note(const std::vector<std::string_view>& apis) {
  std::string names;
  for (const std::string_view api : apis) names.append(names.empty() ? "" : ", ").append(api);
  return fmt::format("The time is an estimate: the instructions of {} are aivsim's own, and may differ on the device.",
                     names);
}

}  // namespace

std::string launch_text(const LaunchSummary& launch, const Conditions& conditions, Painter paint) {
  const std::string outcome = launch.result.completed ? paint(Ink::strong, duration(launch.result.task_us))
                                                      : paint(Ink::error, "did not finish");
  std::string text = fmt::format("{}: {} on {}\n", paint(Ink::strong, printable(launch.info.kernel)), outcome,
                                 printable(describe(conditions)));
  text += fmt::format("  {}\n  {}\n", cores_sentence(launch, conditions), ub_line(launch));
  const std::optional<Verdict> verdict = verdict_on(launch, conditions);
  // What a launch did before it was cut off would only push its finding off the screen.
  if (!verdict) return text;

  text += "\n" + pipe_table(launch, paint);
  text += ranking_tables({ranked_stalls(launch), ranked_path(launch)}, launch.cycles(), paint);
  text += "\n" + paragraph(verdict->sentence.english, paint, Ink::strong);
  if (const auto accuracy = accuracy_of(launch)) text += paragraph(accuracy->sentence.english, paint);
  if (!launch.composite_apis.empty()) text += paragraph(estimate_note(launch.composite_apis), paint);
  return text;
}

}  // namespace aivsim::report
