#include "sim/learn/exercise.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "isa/input_error.h"
#include "sim/command/sources.h"
#include "sim/common/files.h"
#include "sim/common/process.h"
#include "sim/runtime/options.h"

namespace aivsim::learn {
namespace {

std::optional<std::string> shortfall(const Lesson& lesson, const nlohmann::json& report, Language language) {
  const auto say = [&](const char* english, const char* chinese, const auto&... values) {
    return fmt::format(fmt::runtime(language == Language::chinese ? chinese : english), values...);
  };
  uint64_t cycles = 0, vector_cycles = 0;
  for (const auto& launch : report.at("launches")) {
    for (const auto& finding : launch.at("findings")) {
      if (finding.at("severity") == "advice") continue;
      return say("the report has the finding {}", "报告中还有 {}", finding.at("code").get<std::string>());
    }
    for (const auto& core : launch.at("cores")) {
      cycles += core.at("cycles").get<uint64_t>();
      vector_cycles += core.at("pipes").at("V").at("busy").get<uint64_t>();
    }
  }
  if (report.at("launches").empty()) return say("no kernel was launched", "没有启动任何核函数");
  if (report.at("program_exit") != 0) return say("the result is wrong", "结果不正确");
  if (vector_cycles > lesson.most_vector_cycles) {
    return say("Vector is busy for {} cycles, and the goal is at most {}", "Vector 忙了 {} 个周期，目标是不超过 {}",
               vector_cycles, lesson.most_vector_cycles);
  }
  if (cycles > lesson.most_cycles) {
    return say("the kernel takes {} cycles, and the goal is at most {}", "核函数用了 {} 个周期，目标是不超过 {}",
               cycles, lesson.most_cycles);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> try_exercise(const Lesson& lesson, const std::filesystem::path& source,
                                        const std::string& html_file, Language language) {
  const TemporaryFolder scratch;
  SimulationOptions options;
  options.report.json_file = scratch.path() / "report.json";
  options.report.html_file = html_file;
  check_options(options);
  const std::filesystem::path program = command::build_checked({.sources = {source}}, options.report.outputs()).path;
  std::fflush(stdout);
  const CommandResult run =
      run_command({.words = {program}, .environment = environment_for(options), .capture = false});
  if (run.status == 2 || !std::filesystem::exists(options.report.json_file)) {
    throw InputError(fmt::format("{} could not be run", source.string()));
  }
  return shortfall(lesson, nlohmann::json::parse(read_file(options.report.json_file)), language);
}

}  // namespace aivsim::learn
