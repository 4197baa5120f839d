#include <fmt/core.h>

#include <algorithm>

#include "sim/report/quote.h"
#include "sim/report/text_report.h"
#include "sim/report/verdict.h"
#include "sim/report/wording.h"

namespace aivsim::report {
namespace {

constexpr size_t most_listed_kernels = 10;
constexpr size_t most_drawn_findings = 8;
constexpr size_t most_listed_findings = 40;

std::string kernel_row(const KernelSummary& kernel, size_t name_width, const Conditions& conditions) {
  const LaunchSummary& slowest = kernel.slowest;
  const std::optional<Verdict> verdict = verdict_on(slowest, slowest.conditions(conditions));
  const std::string outcome = kernel.cut_off != 0 ? fmt::format("{} did not finish", grouped(kernel.cut_off))
                                                  : std::string(verdict ? name_of(verdict->bound) : "latency");
  return fmt::format("  {}{:>8}{:>10}{:>12}{:>12}{:>12}  {}\n",
                     padded(clipped(printable(slowest.info.kernel), name_width), name_width),
                     slowest.info.settings.block_dim, grouped(kernel.launches), duration(kernel.total_us),
                     duration(kernel.least_us), duration(slowest.result.task_us), outcome);
}

/// A table of the kernels, and one screen on the one that took most time.
std::string many_launches_text(const RunSummary& run, const Conditions& conditions, Painter paint) {
  std::vector<const KernelSummary*> kernels;
  size_t name_width = 6;
  for (const KernelSummary& kernel : run.kernels()) {
    kernels.push_back(&kernel);
    name_width = std::clamp<size_t>(width_of(printable(kernel.slowest.info.kernel)), name_width, 28);
  }
  std::stable_sort(kernels.begin(), kernels.end(), [](auto* a, auto* b) { return a->total_us > b->total_us; });

  std::string text = fmt::format(
      "{}: {} on {}\n", paint(Ink::strong, counted(run.launch_count(), "launch", "launches")),
      paint(Ink::strong, duration(run.total_us())),
      printable(describe(conditions)) + (run.has_other_conditions() ? ", and some in other conditions" : ""));
  text += paint(Ink::faint, fmt::format("  {:<{}}{:>8}{:>10}{:>12}{:>12}{:>12}  bound by", "kernel", name_width,
                                        "blocks", "launches", "total", "fastest", "slowest"));
  text += "\n";
  const size_t listed = std::min(kernels.size(), most_listed_kernels);
  for (size_t i = 0; i < listed; ++i) text += kernel_row(*kernels[i], name_width, conditions);
  if (listed < kernels.size()) text += fmt::format("  and {} more; --json lists all\n", kernels.size() - listed);

  const LaunchSummary& shown = kernels.front()->slowest;
  const std::string lead = fmt::format("Launch {}, the slowest{}:", grouped(shown.number),
                                       kernels.size() == 1 ? "" : " of the kernel that took most time");
  return text + "\n" + paint(Ink::faint, lead) + "\n" + launch_text(shown, shown.conditions(conditions), paint);
}

std::string context_of(const MergedFinding& merged, const RunSummary& run) {
  const uint64_t count = merged.first.finding.count;
  const bool name_launch = merged.first_launch != 0 && run.launch_count() > 1;
  const std::string launch = fmt::format("launch {} ({})", grouped(merged.first_launch), merged.kernel);
  if (count == 1) return name_launch ? "in " + launch : "";
  const std::string seen = fmt::format("seen {} times", grouped(count));
  if (!name_launch) return seen + "; this is the first";
  if (merged.launches == 1) return fmt::format("{} in {}; this is the first", seen, launch);
  return fmt::format("{} in {} launches; this is the first, in {}", seen, grouped(merged.launches), launch);
}

std::vector<const MergedFinding*> gravest_first(const RunSummary& run, bool allowed) {
  std::vector<const MergedFinding*> findings;
  for (const MergedFinding& merged : run.findings()) {
    if (!merged.first.finding.follows && merged.first.finding.allowed == allowed) findings.push_back(&merged);
  }
  std::stable_sort(findings.begin(), findings.end(),
                   [](auto* a, auto* b) { return a->first.finding.severity() < b->first.finding.severity(); });
  return findings;
}

std::string finding_line(const Finding& finding) {
  return fmt::format("{}: {}[{}]: {}\n", full_place(finding.at.source),
                     finding.allowed ? "allowed" : isa::name_of(finding.severity()), isa::name_of(finding.code),
                     printable(finding.message.substr(0, finding.message.find('\n'))));
}

/// Those after the first `drawn` take one line each.
std::string findings_text(const std::vector<const MergedFinding*>& findings, size_t drawn, const RunSummary& run,
                          Painter paint) {
  std::string text;
  const size_t listed = std::min(findings.size(), most_listed_findings);
  for (size_t i = 0; i < listed; ++i) {
    const MergedFinding& merged = *findings[i];
    text += i < drawn ? finding_text(merged.first, context_of(merged, run), paint) + "\n"
                      : finding_line(merged.first.finding);
  }
  if (listed < findings.size()) text += fmt::format("and {} more; --json lists all\n", findings.size() - listed);
  return listed > drawn ? text + "\n" : text;
}

std::string tally_line(const RunSummary& run, std::optional<int> program_exit, Painter paint,
                       const std::optional<std::string>& outputs) {
  std::string text;
  const auto add = [&](Ink ink, const std::string& part) { text += (text.empty() ? "" : ", ") + paint(ink, part); };
  if (run.launch_count() == 0) add(Ink::strong, "no kernel was launched");
  if (const size_t count = run.count_of(isa::Severity::error)) add(Ink::error, counted(count, "error"));
  if (const size_t count = run.count_of(isa::Severity::warning)) add(Ink::warning, counted(count, "warning"));
  if (const size_t count = run.count_of(isa::Severity::advice)) {
    add(Ink::advice, counted(count, "piece of advice", "pieces of advice"));
  }
  if (const size_t count = gravest_first(run, true).size()) add(Ink::strong, counted(count, "allowed finding"));
  if (text.empty()) add(Ink::strong, "no findings");
  if (run.has_cut_off_launch() && run.count_of(isa::Severity::error) == 0) text += "; a launch did not finish";
  if (!program_exit) text += "; the program did not reach its end";
  if (const int status = program_exit.value_or(0); status != 0 && !outputs) {
    text += fmt::format("; the program failed with status {}", status);
  } else if (status != 0 && !outputs->empty()) {
    text += "; " + paint(Ink::error, "an output is wrong");
  }
  return "aivsim: " + text + "\n";
}

}  // namespace

std::string run_text(const RunSummary& run, const Conditions& conditions, const std::vector<std::string>& notes,
                     std::optional<int> program_exit, Painter paint, const std::optional<std::string>& outputs) {
  std::string text = "\n";
  if (run.launch_count() > std::min(RunSummary::most_shown, run.kernels().size())) {
    text += many_launches_text(run, conditions, paint) + "\n";
  } else {
    for (const LaunchSummary& launch : run.first_launches()) {
      text += launch_text(launch, launch.conditions(conditions), paint) + "\n";
    }
  }
  const std::vector<const MergedFinding*> findings = gravest_first(run, false);
  text += findings_text(gravest_first(run, true), 0, run, paint);
  text += findings_text(findings, most_drawn_findings, run, paint) + outputs.value_or("");
  for (const std::string& note : notes) {
    for (const std::string& line : wrapped(note, report_width)) text += line + "\n";
  }
  if (!findings.empty()) {
    const std::string_view code = isa::name_of(findings.front()->first.finding.code);
    text += paint(Ink::faint, fmt::format("For the full lesson, run `aivsim explain {}`.", code)) + "\n";
  }
  return text + tally_line(run, program_exit, paint, outputs);
}

}  // namespace aivsim::report
