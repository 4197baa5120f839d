#include "sim/sweep/summary.h"

#include <map>
#include <regex>

#include "sim/launch/messages.h"
#include "sim/sweep/problems.h"
#include "sim/sweep/ranking.h"

namespace aivsim::sweep {
namespace {

using launch::joined;
using Lines = std::vector<Bilingual>;

Bilingual tally_of(const Results& results) {
  std::vector<std::string> english, chinese;
  for (const Status status : {Status::ok, Status::error, Status::wrong, Status::not_run}) {
    const auto count = std::ranges::count(results.points, status, &Point::status);
    if (count == 0) continue;
    english.push_back(fmt::format("{} {}", count, name_of(status)));
    chinese.push_back(fmt::format("{} 个{}", count, status_phrase(status).chinese));
  }
  return {fmt::format("{} on {}, L2 {}{}{}.", counted(results.points.size(), "point"), results.chip, results.l2,
                      english.empty() ? "" : ": ", joined(english)),
          fmt::format("在 {} 上共 {} 个点，L2 {}{}{}。", results.chip, results.points.size(),
                      results.l2 == "warm" ? "已预热" : "未预热", chinese.empty() ? "" : "：", joined(chinese, "，"))};
}

void summarise_edges(const Results& results, Lines& lines) {
  const Point* failing = smallest_failing(results);
  if (failing != nullptr) {
    lines.push_back(bilingual("The smallest size that fails is {}: {}", "失败的最小尺寸是 {}：{}",
                              results.settings_of(*failing), failing->message.substr(0, failing->message.find('\n'))));
    lines.push_back(verbatim("  " + failing->command));
  }
  const std::vector<const Point*> rows = rows_of(results);
  const auto skipped = std::ranges::find_if(rows, [](auto* row) { return row->status != Status::ok && !row->fails(); });
  if (skipped != rows.end()) {
    lines.push_back(bilingual("The smallest size that did not run is {}.", "未运行的最小尺寸是 {}。",
                              results.settings_of(**skipped)));
  } else if (failing == nullptr && !rows.empty()) {
    lines.push_back({"Every size that was tried is ok.", "试过的尺寸全部通过。"});
  }
}

void summarise_problem(const Results& results, const Problem& problem, Lines& lines) {
  const Point* best = problem.best();
  if (best == nullptr) return lines.push_back({"No point is ok.", "没有通过的点。"});
  lines.push_back(bilingual("The fastest is {}, at {:.2f} µs.", "最快的是 {}，耗时 {:.2f} µs。",
                            results.settings_of(*best), best->task_us));
  lines.push_back(verbatim("  " + best->command));
  if (const size_t others = best->sharing_rank - 1; others > 0) {
    double margin = 0;
    for (const Point& tied : problem.points.first(others + 1)) margin = std::max(margin, tie_margin(*best, tied));
    lines.push_back(bilingual("It ties with {0} (=1): the model cannot order times within {2:.0f}%.",
                              "它与另外 {1} 个点并列（=1）：耗时相差不到 {2:.0f}% 时，模型无法分出先后。",
                              counted(others, "other"), others, 100 * margin));
  }
}

void summarise_problems(const Results& results, const std::vector<Problem>& problems, Lines& lines) {
  if (problems.size() == results.points.size()) {
    return lines.push_back({"Each point has shapes or types of its own, so none is ranked against another.",
                            "每个点的形状或类型都不相同，因此不互相排名。"});
  }
  lines.push_back(bilingual("Points are ranked within each of {} problems: sets of shapes and types.",
                            "共有 {} 组形状与类型，排名只在组内进行。", problems.size()));
  for (const Problem& problem : problems) {
    const Point* best = problem.best();
    if (best == nullptr) {
      lines.push_back(bilingual("For {}, no point is ok.", "{}：没有通过的点。", problem.label));
      continue;
    }
    lines.push_back(
        bilingual("For {0}, the fastest is {1}, at {2:.2f} µs{3}.", "{0}：最快的是 {1}，耗时 {2:.2f} µs{4}。",
                  problem.label, results.settings_of(*best, Settings::of_tiling), best->task_us,
                  best->sharing_rank > 1 ? ", tied with " + counted(best->sharing_rank - 1, "other") : "",
                  best->sharing_rank > 1 ? fmt::format("，与另外 {} 个点并列", best->sharing_rank - 1) : ""));
    lines.push_back(verbatim("  " + best->command));
  }
  const auto best = best_over_all(results);
  if (!best) return lines.push_back({"No tiling is ok for every problem.", "没有在每一组中都通过的切分。"});
  lines.push_back(
      bilingual("The best over all problems is {}: {:.1f}% slower than the fastest on average, and {:.1f}% at most.",
                "总体最优的切分是 {}：比各组最快的平均慢 {:.1f}%，最多慢 {:.1f}%。",
                results.settings_of(*best->point, Settings::of_tiling), 100 * (best->mean_ratio - 1),
                100 * (best->worst_ratio - 1)));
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

Bilingual translated(const std::string& note) {
  const std::pair<const char*, const char*> forms[]{
      {"Sizes whose tensors .*", "张量既超过 64 MiB、又超过启动文件自身两倍的尺寸已略去。"},
      {"Incomplete: the sweep was interrupted after (\\S+) .*", "结果不完整：扫描在完成 $1 个点后被中断。"},
      {"Incomplete: shard (\\d+) was interrupted after (\\S+) .*", "结果不完整：分片 $1 在完成 $2 个点后被中断。"},
      {"Incomplete: of (\\d+) shards, these are missing: (.*)\\.", "结果不完整：$1 个分片中缺少 $2。"},
      {"(.*) changed during the sweep.*", "$1 在扫描期间被修改，各点运行的代码并不相同。"}};
  // std::regex recurses for each character.
  constexpr size_t longest = 1000;
  for (const auto& [english, chinese] : forms) {
    std::smatch match;
    if (note.size() < longest && std::regex_match(note, match, std::regex(english)))
      return {note, match.format(chinese)};
  }
  return verbatim(note);
}

}  // namespace

Bilingual status_phrase(Status status) {
  constexpr std::array chinese{"通过", "报错", "结果有误", "未运行"};
  return {std::string(name_of(status)), chinese[static_cast<size_t>(status)]};
}

std::string note_on_capped_sizes() {
  return "Sizes whose tensors would pass both 64 MiB and twice the file's own were left out.";
}

std::string note_on_interrupt(const Shard& shard, size_t finished) {
  return fmt::format("Incomplete: {} was interrupted after {}.",
                     shard.count > 1 ? fmt::format("shard {}", shard.index) : "the sweep", counted(finished, "point"));
}

std::string note_on_missing_shards(size_t count, const std::string& missing) {
  return fmt::format("Incomplete: of {} shards, these are missing: {}.", count, missing);
}

std::string note_on_changed_file(const std::string& file) {
  return file + " changed during the sweep, so its points did not all run the same code.";
}

bool is_incomplete(const Results& results) {
  return std::ranges::any_of(results.notes, [](const std::string& note) { return note.starts_with("Incomplete"); });
}

Lines summary_of(const Results& results) {
  Lines lines{tally_of(results)};
  const std::vector<Problem> problems = problems_in(results);
  if (results.edges) {
    summarise_edges(results, lines);
  } else if (problems.size() > 1) {
    summarise_problems(results, problems, lines);
  } else if (!problems.empty()) {
    summarise_problem(results, problems.front(), lines);
  }
  for (size_t column = 0; column < results.names.size(); ++column) {
    if (results.sets_problem(column) || !has_no_effect(results, column)) continue;
    lines.push_back(bilingual("`{}` changes neither time nor UB; does the launch file pass it on?",
                              "`{}` 既不影响耗时也不影响 UB；启动文件把它传给核函数了吗？", results.names[column]));
  }
  if (results.shard.count > 1) {
    lines.push_back(bilingual("This is shard {0} of {1}; --merge joins them.",
                              "这是 {1} 个分片中的第 {0} 个；可用 --merge 合并。", results.shard.index,
                              results.shard.count));
  }
  if (!std::ranges::all_of(results.points, &Point::compared)) {
    lines.push_back({"An output has no expected values, so ok does not say that it is right.",
                     "有的输出没有期望值，因此“通过”不代表它正确。"});
  }
  for (const std::string& note : results.notes) lines.push_back(translated(note));
  return lines;
}

}  // namespace aivsim::sweep
