#include "sim/learn/judgement.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

namespace aivsim::learn {
namespace {

using nlohmann::json;

/// An instruction of the trace.
struct Slice {
  std::string pipe;
  bool is_work = false;
  /// "wait_flag MTE2_V id 0"
  std::string name;
  std::string origin;
  double from = 0;
  double to = 0;
};

std::vector<Slice> instructions_of(const json& trace) {
  std::map<std::pair<int, int>, std::string> threads;
  std::vector<Slice> slices;
  for (const json& event : trace.at("traceEvents")) {
    const std::pair thread(event.value("pid", 0), event.value("tid", 0));
    if (event.at("name") == "thread_name") threads[thread] = event.at("args").at("name");
    const std::string category = event.value("cat", "");
    if (event.at("ph") != "X" || (category != "work" && category != "sync")) continue;
    const double from = event.at("ts");
    slices.push_back({threads[thread].substr(0, threads[thread].find(' ')), category == "work", event.at("name"),
                      event.at("args").value("origin", ""), from, from + event.at("dur").get<double>()});
  }
  return slices;
}

/// Over all launches and cores.
uint64_t total(const json& report, const std::string& pointer) {
  uint64_t sum = 0;
  for (const json& launch : report.at("launches")) {
    for (const json& core : launch.at("cores")) sum += core.value(json::json_pointer(pointer), uint64_t{0});
  }
  return sum;
}

std::optional<Bilingual> fault_in(const json& report) {
  std::vector<json> findings = report.at("findings");
  for (const json& launch : report.at("launches")) {
    findings.insert(findings.end(), launch.at("findings").begin(), launch.at("findings").end());
  }
  for (const json& finding : findings) {
    if (finding.at("severity") == "advice") continue;
    return bilingual("the report has the finding {}", "报告中还有 {}", finding.at("code").get<std::string>());
  }
  if (report.at("launches").empty()) return Bilingual{"no kernel was launched", "没有启动任何核函数"};
  if (report.at("program_exit") != 0) return Bilingual{"the result is wrong", "结果不正确"};
  return std::nullopt;
}

std::optional<Bilingual> missing_work(const Goal& goal, const json& report, const std::vector<Slice>& slices) {
  const auto accesses =
      std::ranges::count_if(slices, [](const Slice& one) { return one.is_work && one.pipe == "Scalar"; });
  if (std::cmp_greater(accesses, goal.most_scalar_accesses)) {
    return bilingual("Scalar reads or writes {} single elements, and the goal is at most {}",
                     "Scalar 逐个读写了 {} 次元素，目标是不超过 {} 次", accesses, goal.most_scalar_accesses);
  }
  if (total(report, "/pipes/V/busy") == 0) return Bilingual{"Vector computes nothing", "Vector 没有做任何计算"};
  if (const uint64_t stored = total(report, "/pipes/MTE3/bytes") / sizeof(float); stored != goal.elements) {
    return bilingual("MTE3 stores {} floats, and the exercise has {}", "MTE3 搬出了 {} 个 float，而练习要求 {} 个",
                     stored, goal.elements);
  }
  const json& cores = report.at("launches").front().at("cores");
  const auto storing =
      std::ranges::count_if(cores, [](const json& core) { return core.at("pipes").at("MTE3").contains("bytes"); });
  if (std::cmp_not_equal(storing, goal.cores)) {
    return bilingual("the exercise shares the work among {} cores, not {}", "练习要求由 {} 个核分担，而不是 {} 个",
                     goal.cores, storing);
  }
  return std::nullopt;
}

std::optional<Bilingual> missing_flags(const Goal& goal, const std::vector<Slice>& slices) {
  if (goal.flags.front().empty()) return std::nullopt;
  double last_start = 0;
  for (const Slice& one : slices) last_start = one.is_work ? std::max(last_start, one.from) : last_start;
  if (std::ranges::any_of(slices,
                          [&](const Slice& one) { return one.name.ends_with("PIPE_ALL") && one.to <= last_start; })) {
    return Bilingual{"PIPE_ALL stops every pipe, so here it may stand only at the kernel's end",
                     "PIPE_ALL 会让所有流水都停下来，本课只允许在核函数末尾使用它"};
  }
  for (const std::string_view flag : goal.flags) {
    const auto waits = [&](const Slice& one) {
      return one.name.starts_with(fmt::format("wait_flag {} ", flag)) &&
             (!goal.flags_from_queue || one.origin == "queue");
    };
    if (flag.empty() || std::ranges::any_of(slices, waits)) continue;
    return goal.flags_from_queue ? bilingual("no queue makes a pipe wait for {}", "没有哪个队列发出对 {} 的等待", flag)
                                 : bilingual("no pipe waits for the flag {}", "没有流水等待标志 {}", flag);
  }
  return std::nullopt;
}

/// During at least half of Vector's instructions.
bool loads_while_computing(const std::vector<Slice>& slices) {
  constexpr double rounding_us = 0.002;
  int balance = 0;
  for (const Slice& vector : slices) {
    if (!vector.is_work || vector.pipe != "Vector") continue;
    const auto meets = [&](const Slice& load) {
      return load.is_work && load.pipe == "MTE2" &&
             std::min(load.to, vector.to) - std::max(load.from, vector.from) > rounding_us;
    };
    balance += std::ranges::any_of(slices, meets) ? 1 : -1;
  }
  return balance >= 0;
}

std::optional<Bilingual> missing_speed(const Goal& goal, const json& report, const std::vector<Slice>& slices) {
  if (goal.loads_while_computing && !loads_while_computing(slices)) {
    return Bilingual{"MTE2 does not load while Vector computes", "Vector 计算时，MTE2 并没有同时搬入"};
  }
  if (const uint64_t busy = total(report, "/pipes/V/busy"); busy > goal.most_vector_cycles) {
    return bilingual("Vector is busy for {} cycles, and the goal is at most {}",
                     "Vector 忙了 {} 个周期，目标是不超过 {}", busy, goal.most_vector_cycles);
  }
  if (const uint64_t cycles = total(report, "/cycles"); cycles > goal.most_cycles) {
    return bilingual("the kernel takes {} cycles, and the goal is at most {}", "核函数用了 {} 个周期，目标是不超过 {}",
                     cycles, goal.most_cycles);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Bilingual> shortfall(const Goal& goal, const RunRecord& run) {
  const json report = json::parse(run.report);
  if (auto fault = fault_in(report)) return fault;
  const std::vector<Slice> slices = instructions_of(json::parse(run.trace));
  if (auto missing = missing_work(goal, report, slices)) return missing;
  if (auto missing = missing_flags(goal, slices)) return missing;
  return missing_speed(goal, report, slices);
}

}  // namespace aivsim::learn
