#include "sim/runtime/options.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstring>
#include <filesystem>

#include "isa/input_error.h"
#include "sim/common/shell_words.h"
#include "sim/report/dump_request.h"
#include "sim/report/window.h"
#include "sim/runtime/accept/acceptance.h"

namespace aivsim {
namespace {

uint64_t whole_number(const char* option, const std::string& text, uint64_t least) {
  uint64_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || value < least) {
    throw InputError(fmt::format("{} takes a whole number from {} up, not '{}'", option, least, text));
  }
  return value;
}

const std::string& file_name(const char* option, const std::string& text) {
  if (text.empty() || text.starts_with("--")) throw InputError(fmt::format("{} needs a path, not '{}'", option, text));
  return text;
}

using Text = const std::string&;

constexpr std::array<OptionRow, 11> simulation_rows{{
    {"--chip", "NAME|FILE", "910B1, 910B2 (the default), 910B2C, 910B3, 910B4, or a chip file",
     [](SimulationOptions& options, Text value) {
       options.chip = value;
       options.is_chip_chosen = true;
     }},
    {"--set", "KEY=VALUE", "Override one chip parameter, e.g. clock_mhz=1650",
     [](SimulationOptions& options, Text value) { options.chip_overrides.push_back(value); }},
    {"--l2", "cold|warm", "L2 at each launch: emptied (the default), or as earlier work left it",
     [](SimulationOptions& options, Text value) {
       if (value != "cold" && value != "warm") throw InputError("--l2 takes cold or warm, not '" + value + "'");
       options.run.warm_l2 = value == "warm";
     }},
    {"--no-auto-sync", nullptr, "As the device compiler's --cce-auto-sync=off",
     [](SimulationOptions& options, Text) { options.run.auto_sync = false; }},
    {"--jitter", "SEED", "Add random delays, so that a hidden race changes the result",
     [](SimulationOptions& options, Text value) { options.run.jitter_seed = whole_number("--jitter", value, 0); }},
    {"--max-cycles", "N", "End a launch when a core has run this many cycles",
     [](SimulationOptions& options, Text value) { options.run.max_cycles = whole_number("--max-cycles", value, 1); }},
    {"--zero-gm", nullptr, "Fill what aclrtMalloc returns with zeros instead of a poison pattern",
     [](SimulationOptions& options, Text) { options.zero_gm = true; }},
    {"--advise", nullptr, "Look for lost time, and try each remedy in a replay",
     [](SimulationOptions& options, Text) { options.advise = true; }},
    {"--trace-nan", nullptr, "Say where each NaN or infinity that reaches GM arose",
     [](SimulationOptions& options, Text) { options.trace_nan = true; }},
    {"--allow", "CODE[@FILE[:LINE]]", "Accept such findings: they are listed, and do not fail the run",
     [](SimulationOptions& options, Text value) { options.report.allow.push_back(Allowance::parse(value).text); }},
    {"--baseline", "REPORT.json", "Accept the findings of an earlier report, also where their lines have moved",
     [](SimulationOptions& options, Text value) { options.report.baseline_file = file_name("--baseline", value); }},
}};

constexpr std::array<OptionRow, 8> report_rows{{
    {"--json", "FILE", "Write the report as JSON",
     [](SimulationOptions& options, Text value) { options.report.json_file = file_name("--json", value); }},
    {"--html", "FILE", "Write the timeline page",
     [](SimulationOptions& options, Text value) { options.report.html_file = file_name("--html", value); }},
    {"--trace", "FILE", "Write a Perfetto trace",
     [](SimulationOptions& options, Text value) { options.report.trace_file = file_name("--trace", value); }},
    {"--vcd", "FILE", "Write a waveform for GTKWave or Surfer",
     [](SimulationOptions& options, Text value) { options.report.vcd_file = file_name("--vcd", value); }},
    {"--msprof", "DIR", "Write CSV files in the manner of the vendor's profiler",
     [](SimulationOptions& options, Text value) { options.report.msprof_folder = file_name("--msprof", value); }},
    {"--window", "RANGES",
     "The part of a long run that --html, --trace and --vcd keep, e.g. launch=2,core=0..3,cycles=5000..9000",
     [](SimulationOptions& options, Text value) { options.report.window = value; }},
    {"--dump", "FILE:LINE[,RANGES]",
     "Show the values that this line reads and writes, e.g. add.asc:26,block=3,round=5..8",
     [](SimulationOptions& options, Text value) { options.dumps.push_back(report::DumpRequest::parse(value).text); }},
    {"--dump-to", "DIR", "Also save what --dump shows, whole, as .npy files",
     [](SimulationOptions& options, Text value) { options.dump_folder = file_name("--dump-to", value); }},
}};

const OptionRow& option_named(const std::string& name) {
  for (const auto rows : {simulation_option_rows(), report_option_rows()}) {
    for (const OptionRow& row : rows) {
      if (name == row.name) return row;
    }
  }
  throw InputError(fmt::format("'{}' is not an option of a simulation", name));
}

/// It need not exist yet.
void check_writable_folder(const std::string& folder) {
  std::error_code ignored;
  std::filesystem::path nearest = std::filesystem::absolute(folder);
  while (!std::filesystem::exists(nearest, ignored)) nearest = nearest.parent_path();
  if (::access((nearest / ".").c_str(), W_OK) != 0) {
    throw InputError(fmt::format("cannot write {}: {}", folder, std::strerror(errno)));
  }
}

}  // namespace

std::span<const OptionRow> simulation_option_rows() { return simulation_rows; }
std::span<const OptionRow> report_option_rows() { return report_rows; }

void check_options(const SimulationOptions& options) {
  models::load_chip(options.chip, options.chip_overrides);
  const ReportOptions& report = options.report;
  report::Window::parse(report.window);
  if (!report.msprof_folder.empty()) check_writable_folder(report.msprof_folder);
  if (!options.dump_folder.empty()) {
    if (options.dumps.empty()) throw InputError("--dump-to needs --dump FILE:LINE");
    check_writable_folder(options.dump_folder);
  }
  for (const Output& output : report.outputs()) {
    if (report.msprof_folder.empty() || output.path.empty() || !is_same_file(output.path, report.msprof_folder))
      continue;
    throw InputError(fmt::format("{}: {} is also written by --msprof", output.place, output.path.string()));
  }
  check_outputs(report.outputs(), {options.chip, report.baseline_file});
  const Acceptance readable(report.allow, report.baseline_file);
}

SimulationOptions parse_options(const std::string& text) {
  SimulationOptions options;
  const std::vector<std::string> words = split_shell_words(text);
  for (size_t i = 0; i < words.size(); ++i) {
    const size_t equals = words[i].find('=');
    const OptionRow& row = option_named(words[i].substr(0, equals));
    if (row.value_name == nullptr) {
      if (equals != std::string::npos) throw InputError(fmt::format("{} takes no value", row.name));
      row.apply(options, "");
    } else if (equals != std::string::npos) {
      row.apply(options, words[i].substr(equals + 1));
    } else if (++i < words.size()) {
      row.apply(options, words[i]);
    } else {
      throw InputError(fmt::format("{} needs {}", row.name, row.value_name));
    }
  }
  return options;
}

}  // namespace aivsim
