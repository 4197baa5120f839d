#include <fmt/core.h>

#include <cmath>
#include <optional>

#include "isa/input_error.h"
#include "sim/command/subcommand.h"
#include "sim/compare/comparison_text.h"
#include "sim/report/terminal.h"

namespace aivsim::compare {
namespace {

double percentage_in(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  const std::string_view rest = end;
  if (end == text.c_str() || (!rest.empty() && rest != "%") || !std::isfinite(value) || value < 0) {
    throw InputError(
        fmt::format("--fail-if-slower takes a percentage such as 5 or 0.5%, not '{}'", report::printable(text)));
  }
  return value;
}

/// Why the new run does not pass, if it does not.
std::optional<std::string> regression(const StoredReport& before, const StoredReport& after, double percent) {
  const auto is_slower = [&](double old_us, double new_us) { return new_us > old_us * (1 + percent / 100); };
  size_t number = 0;
  for (const auto& [was, is] : match_launches(before, after)) {
    if (is == nullptr) return fmt::format("a launch of {} is missing from the new report", was->kernel);
    ++number;
    if (!is->completed) return fmt::format("launch {} ({}) did not finish", number, is->kernel);
    if (was != nullptr && was->completed && is_slower(was->task_us, is->task_us)) {
      return fmt::format("launch {} ({}) got slower: {}", number, is->kernel, change_text(was->task_us, is->task_us));
    }
  }
  if (after.launches.size() == before.launches.size() || !is_slower(total_us(before), total_us(after)))
    return std::nullopt;
  return fmt::format("with the new launches, all together got slower: {}",
                     change_text(total_us(before), total_us(after)));
}

class Compare final : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    syntax.inputs("REPORT", "The old report that --json wrote, and the new one", files_, 2, 2);
    syntax.option("--fail-if-slower", "PERCENT",
                  "Exit with 1 if a launch got slower by more than this, is missing or did not finish",
                  [this](const std::string& text) { most_percent_ = percentage_in(text); });
    syntax.example("aivsim compare old.json new.json", "What an edit has changed");
    syntax.example("aivsim compare main.json branch.json --fail-if-slower 3", "Guard a kernel's speed in CI");
  }

  int run() override {
    if (files_.size() != 2) throw InputError("compare takes two reports: OLD.json NEW.json");
    const StoredReport before = StoredReport::read(files_[0]), after = StoredReport::read(files_[1]);
    fmt::print("{}", comparison_text(before, after));
    const std::optional<std::string> failure = most_percent_ ? regression(before, after, *most_percent_) : std::nullopt;
    if (!failure) return 0;
    std::fflush(stdout);
    fmt::print(stderr, "aivsim: {}\n", *failure);
    return 1;
  }

 private:
  std::vector<std::string> files_;
  std::optional<double> most_percent_;
};

const command::Registration<Compare> compare_command("compare", "Show what changed between two JSON reports");

}  // namespace
}  // namespace aivsim::compare
