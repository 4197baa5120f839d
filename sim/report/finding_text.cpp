#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/report/quote.h"
#include "sim/report/text_report.h"
#include "sim/report/wording.h"

namespace aivsim::report {
namespace {

constexpr size_t widest_quote = 140;
constexpr Cycle race_picture_columns = 40;

struct MarkedLine {
  SourceLine source;
  std::string label;
  bool primary = false;
};

/// By file, the finding's own first, and then by line.
std::vector<MarkedLine> marked_lines(const Finding& finding) {
  std::vector<MarkedLine> marks;
  marks.reserve(finding.related.size() + 2);
  for (const RelatedLine& related : finding.related) marks.push_back({related.source, related.label});
  if (finding.other) marks.push_back({finding.other->source, finding.other->label});
  marks.push_back({finding.at.source, finding.at.label, true});
  const std::string& home = finding.at.source.file;
  std::stable_sort(marks.begin(), marks.end(), [&home](const MarkedLine& a, const MarkedLine& b) {
    const bool a_is_home = a.source.file == home;
    return a_is_home != (b.source.file == home) ? a_is_home : a.source < b.source;
  });
  return marks;
}

std::string saving_text(const Saving& saving) {
  const double share = std::min(0.99, 1 - saving.new_us / saving.old_us);
  return fmt::format("{} {:.0f}%, from {} to {}",
                     saving.is_bound ? "a bound: this saves at most" : "tried in a replay: this saves", 100 * share,
                     duration(saving.old_us), duration(saving.new_us));
}

Ink ink_of(isa::Severity severity) {
  return std::array{Ink::error, Ink::warning, Ink::advice}[static_cast<size_t>(severity)];
}

class FindingDrawing {
 public:
  FindingDrawing(const Finding& finding, Painter paint)
      : finding_(finding), marks_(marked_lines(finding)), paint_(paint), ink_(ink_of(finding.severity())) {
    for (const MarkedLine& mark : marks_) gutter_ = std::max(gutter_, std::to_string(mark.source.line).size());
  }

  std::string draw(const std::optional<FindingTimes>& times, const std::string& context) {
    heading();
    source_lines();
    if (times && finding_.other) race_picture(*times, *finding_.other);
    callers("reached", finding_.at);
    if (finding_.other && finding_.other->callers != finding_.at.callers) {
      callers(line_name(finding_.other->source) + " was reached", *finding_.other);
    }
    for (const std::string& fact : finding_.notes) note(fact);
    if (finding_.saving) note(saving_text(*finding_.saving));
    note(context);
    help();
    return text_;
  }

 private:
  /// With its file, if the finding shows several.
  std::string line_name(const SourceLine& source) const {
    const bool one_file = marks_.front().source.file == marks_.back().source.file;
    return one_file ? fmt::format("line {}", source.line) : short_place(source);
  }

  /// Later lines of `body` are indented by `indent`.
  void hang(const std::string& lead, size_t indent, std::string_view body, Ink ink = Ink::plain) {
    std::string before = lead;
    for (const std::string& line : wrapped(body, report_width - indent)) {
      text_ += std::exchange(before, std::string(indent, ' ')) + paint_(ink, line) + "\n";
    }
  }

  void row(std::string_view number, std::string_view contents) {
    text_ += paint_(Ink::margin, fmt::format("{:>{}} |", number, gutter_));
    text_.append(contents.empty() ? "" : " ").append(contents).append("\n");
  }

  void place(std::string_view arrow, const SourceLine& source) {
    text_ += fmt::format("{:{}}{} {}\n", "", gutter_, paint_(Ink::margin, arrow), full_place(source));
  }

  void heading() {
    const std::string title = fmt::format("{}[{}]", isa::name_of(finding_.severity()), isa::name_of(finding_.code));
    // One line however long, so that it can be searched for.
    std::string before = paint_(ink_, title) + ": ";
    for (const std::string& line : wrapped(finding_.message, std::string::npos)) {
      text_ += std::exchange(before, "  ") + paint_(Ink::strong, line) + "\n";
    }
    if (finding_.at.source.line > 0) place("-->", finding_.at.source);
  }

  void source_lines() {
    const SourceLine* previous = nullptr;
    for (const MarkedLine& mark : marks_) {
      const std::optional<std::string> line = quoted_line(mark.source);
      if (!line) {
        if (!mark.label.empty()) note(mark.source.line > 0 ? full_place(mark.source) + ": " + mark.label : mark.label);
        continue;
      }
      if (previous == nullptr || *previous != mark.source) {
        lead_up_to(mark.source, previous);
        row(std::to_string(mark.source.line), clipped(*line, widest_quote));
      }
      underline(clipped(*line, widest_quote), mark);
      previous = &mark.source;
    }
    if (previous != nullptr) row("", "");
  }

  void lead_up_to(const SourceLine& source, const SourceLine* previous) {
    if (previous == nullptr || previous->file != source.file) {
      if (source.file != finding_.at.source.file) place(":::", source);
      row("", "");
    } else if (source.line == previous->line + 2) {
      const SourceLine between{source.file, source.line - 1};
      row(std::to_string(between.line), clipped(quoted_line(between).value_or(""), widest_quote));
    } else if (source.line > previous->line + 2) {
      text_ += paint_(Ink::margin, "...") + "\n";
    }
  }

  void underline(std::string_view line, const MarkedLine& mark) {
    const std::string_view statement = statement_in(line);
    const std::string indent(statement.data() - line.data(), ' ');
    const std::string marks(std::max<size_t>(width_of(statement), 1), mark.primary ? '^' : '-');
    const std::string label = printable(mark.label);
    const Ink ink = mark.primary ? ink_ : Ink::margin;
    const bool fits = gutter_ + 4 + indent.size() + marks.size() + width_of(label) <= report_width;
    row("", indent + paint_(ink, fits && !label.empty() ? marks + " " + label : marks));
    if (!fits && !label.empty()) row("", indent + paint_(ink, label));
  }

  void race_picture(const FindingTimes& times, const FindingPlace& other) {
    const Cycle from = std::min(times.at.from, times.other.from);
    const Cycle length = std::max({times.at.to, times.other.to, from + 1}) - from;
    const auto lane = [&](const FindingPlace& side, Span span, Ink ink) {
      const Cycle first = std::min((span.from - from) * race_picture_columns / length, race_picture_columns - 1);
      const Cycle last = std::max(first + 1, (span.to - from) * race_picture_columns / length);
      std::array<std::string, 3> parts;
      for (Cycle column = 0; column < race_picture_columns; ++column) {
        const size_t part = static_cast<size_t>(column >= first) + static_cast<size_t>(column >= last);
        parts[part] += part == 1 ? "█" : "·";
      }
      const std::string core = other.core == finding_.at.core ? "" : fmt::format("core {:<2} ", side.core);
      row("",
          fmt::format("  {}{:<7}{}{}{}  {}, cycles {}..{}", core, title_of(side.pipe), paint_(Ink::faint, parts[0]),
                      paint_(ink, parts[1]), paint_(Ink::faint, parts[2]), line_name(side.source), span.from, span.to));
    };
    lane(other, times.other, Ink::margin);
    lane(finding_.at, times.at, ink_);
    row("", "");
    if (other.core == finding_.at.core && times.other.to <= times.at.from) {
      note("they ran in order this time, but only by luck of timing");
    }
  }

  void callers(const std::string& lead, const FindingPlace& side) {
    std::string chain;
    for (const SourceLine& caller : side.callers) chain += (chain.empty() ? " from " : ", from ") + full_place(caller);
    if (!chain.empty()) note(lead + chain);
  }

  void note(std::string_view fact) {
    hang(fmt::format("{:{}} {} {}: ", "", gutter_, paint_(Ink::margin, "="), paint_(Ink::strong, "note")), gutter_ + 9,
         fact);
  }

  void help() {
    hang(paint_(Ink::advice, "help") + ": ", 6, finding_.help);
    for (const std::string& line : finding_.suggested_lines) {
      text_ += fmt::format("{:{}} {}     {}\n", "", gutter_, paint_(Ink::advice, "+"), printable(line));
    }
  }

  const Finding& finding_;
  std::vector<MarkedLine> marks_;
  Painter paint_;
  Ink ink_;
  size_t gutter_ = 2;
  std::string text_;
};

}  // namespace

std::string finding_text(const TimedFinding& timed, const std::string& context, Painter paint) {
  return FindingDrawing(timed.finding, paint).draw(timed.times, context);
}

}  // namespace aivsim::report
