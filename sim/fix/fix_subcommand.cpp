// `aivsim fix`: adds syncs and runs the program again, until none is missing.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "isa/input_error.h"
#include "sim/command/subcommand.h"
#include "sim/fix/remedies.h"
#include "sim/report/terminal.h"

namespace aivsim::fix {
namespace {

constexpr int most_rounds = 64;
constexpr const char* other_launches =
    "the program did not make the same launches when it ran again, so that run confirms nothing";

bool lacks_sync(const Trial& trial) { return std::ranges::any_of(trial.errors, needs_sync); }

/// An error that the added syncs have caused.
const Finding* harm_done(const Trial& before, const Trial& after) {
  using enum isa::Code;
  const auto harm = std::ranges::find_if(after.errors, [&](const Finding& error) {
    if (before.has(error.code) || !error.fix_sync.empty() || error.code == stale_cache) return false;
    // A kernel that no longer hangs shows the errors of its later part.
    return !before.has(deadlock) || error.code == flag_set_twice;
  });
  return harm == after.errors.end() ? nullptr : &*harm;
}

bool has_mended_something(const Trial& before, const Trial& after) {
  return std::ranges::any_of(before.errors, [&](const Finding& error) {
    return needs_sync(error) && std::ranges::none_of(after.errors, [&](const Finding& left) {
             return is_same(error, left) && left.count >= error.count;
           });
  });
}

std::string one_line(const Finding& error) {
  return report::printable(fmt::format("{}:{}: {}: {}", error.at.source.file, error.at.source.line,
                                       isa::name_of(error.code), error.message));
}

void list_errors(std::string_view heading, const Trial& trial) {
  fmt::print(stderr, "{}:\n", heading);
  for (const Finding& error : trial.errors) {
    if (error.follows) continue;
    fmt::print(stderr, "  {}\n", one_line(error));
    if (!needs_sync(error) && !error.help.empty()) fmt::print(stderr, "    help: {}\n", report::printable(error.help));
  }
}

class FixSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    syntax.inputs("INPUT", "Ascend C sources with a main, or one launch file (.toml)", inputs_, 1);
    syntax.program_arguments(program_.arguments);
    syntax.compile_options(program_.compile);
    syntax.option(
        "--param", "NAME=VALUE", "Override an entry of a launch file's [params]",
        [this](const std::string& text) { program_.parameters.push_back(launch::parse_assignment("--param", text)); });
    syntax.simulation_options(program_.options);
    syntax.example("aivsim fix add.asc", "print the missing syncs as a patch");
    syntax.example("aivsim fix add.asc | patch -p0", "apply them");
  }

  int run() override {
    check_inputs();
    original_ = trial_ = run_trial(program_, {}, input_);
    if (trial_.launches.empty() && trial_.errors.empty()) {
      throw InputError(fmt::format(
          "the program launched no kernel and ended with status {}, so there is nothing to judge; give it its "
          "arguments after --, and its standard input",
          trial_.status));
    }
    for (int round = 0; lacks_sync(trial_); ++round) {
      if (round < most_rounds && advance()) continue;
      list_errors("no patch: adding flags and barriers does not mend these", trial_);
      fmt::print(stderr, "why: {}\n", obstacle_);
      return 1;
    }
    drop_needless();
    const Trial last = patch_.empty() || confirmed_ ? trial_ : run_patched(patch_, Layout::tidy);
    const int status = last.status;
    if (!repeats_launches(original_, last)) {
      fmt::print(stderr, "no patch: {}\n", other_launches);
      return 1;
    }
    if (status == 1 && trial_.errors.empty()) {
      fmt::print(stderr, "no patch: the errors come back when the added syncs stand on lines of their own\n");
      return 1;
    }
    fmt::print("{}", unified_diff(patch_));
    std::fflush(stdout);
    summarise(status);
    return status;
  }

 private:
  void check_inputs() {
    program_.compile.sources.assign(inputs_.begin(), inputs_.end());
    const bool has_launch_file = std::ranges::any_of(program_.compile.sources, launch::is_launch_file);
    if (has_launch_file && (inputs_.size() > 1 || !program_.arguments.empty())) {
      throw InputError("a launch file stands alone, without sources or program arguments");
    }
    if (!has_launch_file && !program_.parameters.empty()) throw InputError("--param needs a launch file");
    check_options(program_.options);
  }

  Trial run_patched(const Patch& patch, Layout layout) {
    Program program = program_;
    // An accepted finding may be known by its line, and that moves.
    std::vector<std::string>& allow = program.options.report.allow;
    if (layout == Layout::tidy) allow.insert(allow.end(), trial_.accepted.begin(), trial_.accepted.end());
    return run_trial(program, patched_texts(patch, layout), input_);
  }

  /// One sync often orders what another was added for. Tries the program without each, the last first.
  void drop_needless() {
    std::vector<std::pair<std::filesystem::path, Insertion>> additions;
    for (const auto& [path, insertions] : patch_) {
      for (const Insertion& insertion : insertions) {
        if (std::ranges::count(additions, std::pair(path, insertion)) == 0) additions.emplace_back(path, insertion);
      }
    }
    for (size_t left = additions.size(); left > 1 && !additions.empty(); additions.pop_back()) {
      const auto& [path, insertion] = additions.back();
      Patch smaller = patch_;
      std::erase(smaller[path], insertion);
      if (smaller[path].empty()) smaller.erase(path);
      if (keep_if_as_good(smaller)) --left;
    }
  }

  bool keep_if_as_good(const Patch& smaller) {
    Trial trial;
    try {
      trial = run_patched(smaller, Layout::same_lines);
    } catch (const InputError&) {
      return false;
    }
    const auto is_known = [&](const Finding& error) {
      return std::ranges::any_of(trial_.errors, [&](const Finding& known) { return is_same(known, error); });
    };
    if (trial.status != trial_.status || trial.launches != trial_.launches) return false;
    if (lacks_sync(trial) || !std::ranges::all_of(trial.errors, is_known)) return false;
    patch_ = smaller;
    trial_ = std::move(trial);
    confirmed_ = false;
    return true;
  }

  bool advance() {
    std::vector<Patch> remedies = remedies_for(trial_, patch_);
    obstacle_ = "there is no statement on that line beside which a sync could stand";
    for (Patch& remedy : remedies) {
      const std::optional<std::string> obstacle = attempt(remedy);
      if (!obstacle) return true;
      if (&remedy == &remedies.front()) obstacle_ = *obstacle;
    }
    return false;
  }

  /// Keeps a remedy that helps, or says why it does not.
  std::optional<std::string> attempt(Patch& remedy) {
    Trial trial;
    try {
      // The first remedy of all is usually the whole cure, and then one run is enough.
      if (!std::exchange(attempted_, true) && trial_.accepted.empty()) {
        trial = run_patched(remedy, Layout::tidy);
        confirmed_ = trial.errors.empty() && repeats_launches(original_, trial);
      }
      if (!confirmed_) trial = run_patched(remedy, Layout::same_lines);
    } catch (const InputError& error) {
      return fmt::format("with the sync added, {}", error.what());
    }
    if (const Finding* harm = harm_done(trial_, trial)) {
      return fmt::format("the sync causes {}\nhelp: {}", one_line(*harm), report::printable(harm->help));
    }
    // A step on the way may still end early, for the errors that it has left.
    if (trial.errors.empty() && !repeats_launches(original_, trial)) return other_launches;
    if (!has_mended_something(trial_, trial)) return "they remain with the sync added";
    patch_ = std::move(remedy);
    trial_ = std::move(trial);
    return std::nullopt;
  }

  void summarise(int status) const {
    if (!trial_.errors.empty()) {
      return list_errors(patch_.empty() ? "no patch: a missing sync is not the cause of these errors"
                                        : "the patch adds the missing syncs; these errors have other causes",
                         trial_);
    }
    fmt::print(stderr, "{}{}{}\n",
               patch_.empty() ? "nothing to fix: the run has no error finding"
                              : "confirmed: the patched program ran without an error finding",
               trial_.accepted.empty() ? "" : " beyond those that are accepted",
               status == 0 ? "" : ", but the program fails or its result is wrong");
  }

  std::vector<std::string> inputs_;
  Program program_;
  RepeatedInput input_;
  Trial original_;
  Patch patch_;
  /// Of the program with `patch_`.
  Trial trial_;
  bool attempted_ = false;
  bool confirmed_ = false;
  /// Why the likeliest remedy failed.
  std::string obstacle_;
};

const command::Registration<FixSubcommand> fix_registration("fix", "Print a patch that adds the missing syncs");

}  // namespace
}  // namespace aivsim::fix
