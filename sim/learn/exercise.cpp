#include "sim/learn/exercise.h"

#include <fmt/core.h>

#include "isa/input_error.h"
#include "sim/command/sources.h"
#include "sim/common/files.h"
#include "sim/common/process.h"
#include "sim/learn/judgement.h"
#include "sim/runtime/options.h"
#include "sim/source/source.h"

namespace aivsim::learn {
namespace {

/// With `is_shown` false, the learner sees nothing of the run.
RunRecord run_program(const CompileRequest& request, const std::string& html_file, bool is_shown) {
  const TemporaryFolder scratch;
  SimulationOptions options;
  options.report.json_file = scratch.path() / "report.json";
  options.report.trace_file = scratch.path() / "trace.json";
  options.report.html_file = html_file;
  check_options(options);
  const Product program = is_shown ? command::build_checked(request, options.report.outputs()) : build(request);
  std::fflush(stdout);
  const CommandResult run =
      run_command({.words = {program.path}, .environment = environment_for(options), .capture = !is_shown});
  if (run.status == 2 || !std::filesystem::exists(options.report.json_file)) {
    throw InputError(fmt::format("{} could not be run", request.sources.front().string()));
  }
  return {read_file(options.report.json_file), read_file(options.report.trace_file)};
}

}  // namespace

std::optional<Bilingual> try_exercise(const Lesson& lesson, const std::filesystem::path& source,
                                      const std::string& html_file) {
  CompileRequest request{.sources = {source}};
  if (auto problem = shortfall(lesson.goal, run_program(request, html_file, true))) return problem;

  // The result is checked by `main`, so a learner who has changed that is judged again with the lesson's own.
  std::string text;
  for (const std::string& line : lines_of_file(source)) text += line + "\n";
  const std::string handed_out = kernel_of(lesson, false);
  const std::string own_main = handed_out.substr(handed_out.find(main_start));
  const std::filesystem::path header = source.parent_path() / host_header_name;
  if (text.ends_with(own_main) && read_file(header) == host_header()) return std::nullopt;
  request.replaced_files = {
      {std::filesystem::canonical(source), "#define main learners_main\n" + text + "\n#undef main" + own_main},
      {std::filesystem::canonical(header), std::string(host_header())}};
  try {
    return shortfall(lesson.goal, run_program(request, {}, false));
  } catch (const InputError&) {
    return Bilingual{"the lesson's own main cannot run it; keep the names and the parameters that it uses",
                     "本课自带的 main 无法运行它，请保留 main 用到的名称和参数"};
  }
}

}  // namespace aivsim::learn
