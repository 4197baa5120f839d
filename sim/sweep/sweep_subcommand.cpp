#include <cstdio>

#include "sim/command/subcommand.h"
#include "sim/common/files.h"
#include "sim/common/interrupt.h"
#include "sim/common/outputs.h"
#include "sim/launch/messages.h"
#include "sim/launch/run.h"
#include "sim/sweep/jobs.h"
#include "sim/sweep/ranking.h"
#include "sim/sweep/sweep.h"

namespace aivsim::sweep {
namespace {

using Text = const std::string&;

double positive_amount(Text option, Text text, bool whole) {
  const auto number = launch::number_in(launch::parse_value(text));
  if (!number || !(launch::real_of(*number) > 0) || (whole && !launch::whole_of(*number))) {
    launch::reject(option + " " + text, "it needs a {}number above 0", whole ? "whole " : "");
  }
  return launch::real_of(*number);
}

class SweepSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    request_.jobs = usable_processors();
    syntax.inputs("LAUNCH.toml", "A launch file", inputs_, 0);
    syntax.option("--vary", "NAME=VALUES", "A parameter's values: A,B,C or A..B or A..B+STEP or A..B*FACTOR",
                  [this](Text text) { request_.axes.push_back(parse_axis(text)); });
    syntax.text("--edges", "NAME", "Try the awkward sizes for this parameter", request_.edges);
    syntax.option("-j,--jobs", "N", "Run this many points at once; by default, one for each processor",
                  [this](Text text) { request_.jobs = static_cast<size_t>(positive_amount("-j", text, true)); });
    syntax.option("--timeout", "SECONDS", "Stop a point after this long; by default 300",
                  [this](Text text) { request_.runner.timeout_seconds = positive_amount("--timeout", text, false); });
    syntax.option("--shard", "I/N", "Run only the I-th of N shares, counting from 1",
                  [this](Text text) { request_.shard = parse_shard(text); });
    syntax.list("--merge", "FILE...", "Run nothing, and join the shards' JSON files", shard_files_);
    syntax.text("--json", "FILE", "Write the results as JSON", json_file_);
    syntax.text("--csv", "FILE", "Write the results as CSV", csv_file_);
    syntax.text("--html", "FILE", "Write a page with charts", html_file_);
    declare_run_options(syntax);
    syntax.example("aivsim sweep launch.toml --vary 'tile=256..16384*2' --vary buffers=1,2", "rank the tilings");
    syntax.example("aivsim sweep launch.toml --edges n", "find the smallest size that fails");
    syntax.example("aivsim sweep --merge shard-*.json --html sweep.html", "join what --shard wrote");
  }

  int run() override { return shard_files_.empty() ? run_points() : merge_shards(); }

 private:
  /// The options of `aivsim run`, for every point.
  void declare_run_options(command::Syntax& syntax) {
    launch::RunRequest& shared = request_.runner.shared;
    std::vector<std::string>& words = request_.runner.typed_options;
    syntax.option("--param", "NAME=VALUE", "Set a parameter for all points", [&](Text text) {
      shared.overrides.push_back(launch::parse_assignment("--param", text));
      words.insert(words.end(), {"--param", text});
    });
    syntax.option("-D", "NAME[=VALUE]", "Define a macro", [&](Text text) {
      shared.compile.defines.push_back(text);
      words.push_back("-D" + text);
    });
    syntax.option("-I", "DIR", "Look for headers in this folder too", [&](Text text) {
      shared.compile.include_folders.emplace_back(text);
      words.push_back("-I" + text);
    });
    for (const OptionRow& row : simulation_option_rows()) {
      const auto given = [&](Text value) {
        row.apply(shared.options, value);
        words.emplace_back(row.name);
        if (row.value_name != nullptr) words.push_back(value);
      };
      if (row.value_name == nullptr) {
        syntax.flag(row.name, row.help, [given] { given(""); });
      } else {
        syntax.option(row.name, row.value_name, row.help, given);
      }
    }
  }

  void guard_outputs(const std::vector<std::filesystem::path>& inputs) const {
    check_outputs({{json_file_, OutputKind::sweep_json, "--json"},
                   {csv_file_, OutputKind::csv, "--csv"},
                   {html_file_, OutputKind::html, "--html"}},
                  inputs);
  }

  int publish(const Results& results) const {
    // Only the points could tell what else they include.
    std::vector<std::filesystem::path> compiled;
    const std::filesystem::path home = std::filesystem::path(results.launch_file).parent_path();
    for (const auto& [file, digest] : results.code) compiled.push_back(home / file);
    guard_outputs(compiled);
    if (!json_file_.empty()) write_file(json_file_, json_of(results));
    if (!csv_file_.empty()) write_file(csv_file_, csv_of(results));
    if (!html_file_.empty()) write_file(html_file_, page_of(results));
    std::fputs(table_of(results).c_str(), stdout);
    std::fflush(stdout);
    return exit_status_of(results);
  }

  int run_points() {
    if (inputs_.size() != 1 || !launch::is_launch_file(inputs_[0])) {
      throw InputError("sweep takes one launch file (.toml); `aivsim init` prints one to start from");
    }
    if (request_.axes.empty() && request_.edges.empty())
      throw InputError("sweep needs --vary NAME=A,B,C or --edges NAME");
    request_.runner.shared.path = inputs_[0];
    Sweep sweep(request_);
    std::vector<std::filesystem::path> inputs = sweep.file().input_files();
    const SimulationOptions& options = request_.runner.shared.options;
    inputs.insert(inputs.end(), {options.chip, options.report.baseline_file});
    guard_outputs(inputs);

    const InterruptCleanup keep_what_is_finished([&] {
      try {
        std::fputs("\n", stderr);
        publish(sweep.results());
      } catch (const InputError& error) {
        fmt::print(stderr, "error: {}\n", error.what());
      }
    });
    sweep.run();
    return publish(sweep.results());
  }

  int merge_shards() const {
    if (request_.shard.count > 1) throw InputError("--merge runs nothing, so it takes no --shard");
    std::vector<std::filesystem::path> files(shard_files_.begin(), shard_files_.end());
    files.insert(files.end(), inputs_.begin(), inputs_.end());
    guard_outputs(files);
    std::vector<std::pair<std::string, Results>> shards;
    for (const std::filesystem::path& file : files) {
      if (!launch::is_launch_file(file)) shards.emplace_back(file, parse_results(read_file(file), file));
    }
    if (shards.empty()) throw InputError("--merge needs the JSON files that the shards wrote");
    return publish(merge(shards));
  }

  SweepRequest request_;
  std::vector<std::string> inputs_;
  std::vector<std::string> shard_files_;
  std::string json_file_;
  std::string csv_file_;
  std::string html_file_;
};

const command::Registration<SweepSubcommand> sweep_registration("sweep",
                                                                "Run a launch file for many values, and rank them");

}  // namespace
}  // namespace aivsim::sweep
