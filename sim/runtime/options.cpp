#include "sim/runtime/options.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <set>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/report/window.h"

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

constexpr std::array<OptionRow, 8> simulation_rows{{
    {"--chip", "NAME|FILE", "910B1, 910B2 (the default), 910B2C, 910B3, 910B4, or a chip file",
     [](SimulationOptions& options, Text value) { options.chip = value; }},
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
    {"--advise", nullptr, "Also look for needless syncs and other lost time",
     [](SimulationOptions& options, Text) { options.advise = true; }},
}};

constexpr std::array<OptionRow, 5> report_rows{{
    {"--json", "FILE", "Write the report as JSON",
     [](SimulationOptions& options, Text value) { options.report.json_file = file_name("--json", value); }},
    {"--html", "FILE", "Write the timeline page",
     [](SimulationOptions& options, Text value) { options.report.html_file = file_name("--html", value); }},
    {"--trace", "FILE", "Write a Perfetto trace",
     [](SimulationOptions& options, Text value) { options.report.trace_file = file_name("--trace", value); }},
    {"--msprof", "DIR", "Write CSV files in the manner of the vendor's profiler",
     [](SimulationOptions& options, Text value) { options.report.msprof_folder = file_name("--msprof", value); }},
    {"--window", "RANGES",
     "The part of a long run that --html and --trace keep, e.g. launch=2,core=0..3,cycles=5000..9000",
     [](SimulationOptions& options, Text value) { options.report.window = value; }},
}};

const OptionRow& option_named(const std::string& name) {
  for (const auto rows : {simulation_option_rows(), report_option_rows()}) {
    for (const OptionRow& row : rows) {
      if (name == row.name) return row;
    }
  }
  throw InputError(fmt::format("'{}' is not an option of a simulation", name));
}

/// Splits as a shell does: at white space, except inside quotes or after a backslash.
std::vector<std::string> split_option_words(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char character = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(character)) != 0) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (character == quote) {
      quote = 0;
    } else if (quote == 0 && (character == '\'' || character == '"')) {
      quote = character;
    } else {
      if (character == '\\' && quote != '\'' && i + 1 < text.size()) ++i;
      words.back() += text[i];
    }
  }
  if (quote != 0) throw InputError("a quote is not closed");
  return words;
}

std::string quoted_option_word(const std::string& word) {
  std::string quoted = "\"";
  for (const char character : word) {
    if (character == '"' || character == '\\') quoted += '\\';
    quoted += character;
  }
  return quoted + '"';
}

SimulationOptions parse_option_words(const std::vector<std::string>& words) {
  SimulationOptions options;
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

/// It need not exist yet.
void check_writable_folder(const std::string& folder) {
  std::error_code ignored;
  std::filesystem::path nearest = std::filesystem::absolute(folder);
  while (!std::filesystem::exists(nearest, ignored)) nearest = nearest.parent_path();
  if (::access((nearest / ".").c_str(), W_OK) != 0) {
    throw InputError(fmt::format("cannot write {}: {}", folder, std::strerror(errno)));
  }
}

/// The program may change its folder before it reports.
void make_paths_absolute(SimulationOptions& options) {
  ReportOptions& report = options.report;
  for (std::string* path : {&report.json_file, &report.html_file, &report.trace_file, &report.msprof_folder}) {
    if (!path->empty()) *path = std::filesystem::absolute(*path);
  }
  if (options.chip.ends_with(".toml")) options.chip = std::filesystem::absolute(options.chip);
}

}  // namespace

std::span<const OptionRow> simulation_option_rows() { return simulation_rows; }
std::span<const OptionRow> report_option_rows() { return report_rows; }

void check_options(const SimulationOptions& options) {
  models::load_chip(options.chip, options.chip_overrides);
  const ReportOptions& report = options.report;
  report::Window::parse(report.window);
  if (!report.msprof_folder.empty()) check_writable_folder(report.msprof_folder);
  std::set<std::filesystem::path> outputs;
  std::error_code ignored;
  for (const std::string& file : {report.json_file, report.html_file, report.trace_file}) {
    if (file.empty()) continue;
    check_writable(file);
    const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(file), ignored);
    if (!outputs.insert(path).second && path != "/dev/null")
      throw InputError(fmt::format("two reports are named {}", file));
  }
}

std::string to_environment(const SimulationOptions& given) {
  SimulationOptions options = given;
  make_paths_absolute(options);
  std::string text = "--chip " + quoted_option_word(options.chip);
  const auto add = [&](const char* name, const std::string& value) {
    if (!value.empty()) text += fmt::format(" {} {}", name, quoted_option_word(value));
  };
  for (const std::string& setting : options.chip_overrides) add("--set", setting);
  if (options.run.warm_l2) add("--l2", "warm");
  if (!options.run.auto_sync) text += " --no-auto-sync";
  if (options.run.jitter_seed) add("--jitter", std::to_string(*options.run.jitter_seed));
  if (options.run.max_cycles) add("--max-cycles", std::to_string(*options.run.max_cycles));
  if (options.zero_gm) text += " --zero-gm";
  if (options.advise) text += " --advise";
  add("--json", options.report.json_file);
  add("--html", options.report.html_file);
  add("--trace", options.report.trace_file);
  add("--msprof", options.report.msprof_folder);
  add("--window", options.report.window);
  return text;
}

SimulationOptions options_from_environment() {
  const char* text = std::getenv("AIVSIM_OPTIONS");
  try {
    SimulationOptions options = parse_option_words(split_option_words(text != nullptr ? text : ""));
    make_paths_absolute(options);
    return options;
  } catch (const InputError& error) {
    throw InputError(fmt::format("AIVSIM_OPTIONS: {}", error.what()));
  }
}

}  // namespace aivsim
