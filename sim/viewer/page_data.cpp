#include <algorithm>
#include <cmath>
#include <set>

#include "sim/explain/explanation.h"
#include "sim/report/accuracy.h"
#include "sim/report/json_report.h"
#include "sim/report/verdict.h"
#include "sim/report/wording.h"
#include "sim/viewer/page.h"

namespace aivsim::viewer {
namespace {

using report::JsonWriter;
using report::LaunchTimeline;

/// Numbers equal values alike, in order of first use.
template <typename Value>
struct Numbering {
  std::map<Value, size_t> numbers;
  std::vector<Value> values;

  size_t of(const Value& value) {
    const auto [known, is_new] = numbers.try_emplace(value, values.size());
    if (is_new) values.push_back(value);
    return known->second;
  }
};

/// The page draws one step for each instruction on the critical path, and one for each stretch of Scalar.
bool continues(const report::PathStep& step, const report::PathStep& next) {
  const bool starts_work = next.cause.kind == report::PathKind::work && next.cause.pipe != isa::Pipe::scalar;
  return next.core == step.core && next.cause.pipe == step.cause.pipe && !starts_work;
}

class PageDataWriter {
 public:
  explicit PageDataWriter(const PageContents& contents) : contents_(contents) {}

  std::string write() {
    json_.object([&] {
      report::write_run(json_, contents_.run, contents_.conditions, contents_.program_exit);
      described("conditions", contents_.conditions);
      json_.key("notes").objects(contents_.notes, [&](const Bilingual& note) { languages(note); });
      if (contents_.outputs) json_.member("outputs", *contents_.outputs);
      run_totals();
      json_.key("launches").objects(contents_.launches, [&](const LaunchTimeline& timeline) { launch(timeline); });
      json_.key("sources").objects(files_, [&](const std::string& file) {
        json_.member("file", file);
        json_.key("lines").values(lines_of_file(file));
      });
    });
    return json_.take_text();
  }

 private:
  template <typename... Values>
  void tuple(const Values&... values) {
    json_.array([&] { (json_.value(values), ...); });
  }

  void languages(const Bilingual& text) {
    json_.member("en", text.english);
    json_.member("zh", text.chinese);
  }

  void bilingual_member(std::string_view name, const Bilingual& text) {
    json_.key(name).object([&] { languages(text); });
  }

  template <typename... Subject>
  void described(std::string_view name, const Subject&... subject) {
    bilingual_member(name, {report::describe(subject...), report::describe(subject..., Language::chinese)});
  }

  void note_file(const SourceLine& source) {
    if (source.line > 0) files_.insert(source.file);
  }

  void line(const SourceLine& source) {
    note_file(source);
    json_.member("file", source.file);
    json_.member("line", source.line);
  }

  void call(isa::SiteId site, const report::LaunchSummary& summary) {
    line(summary.line_at(site));
    json_.key("callers").objects(callers_of(site), [&](const SourceLine& caller) { line(caller); });
  }

  void run_totals() {
    const report::RunSummary& run = contents_.run;
    json_.member("launch_count", run.launch_count());
    json_.member("total_us", run.total_us());
    json_.key("kernels").objects(run.kernels(), [&](const report::KernelSummary& kernel) {
      json_.member("kernel", kernel.slowest.info.kernel);
      json_.member("block_dim", kernel.slowest.info.settings.block_dim);
      json_.member("launches", kernel.launches);
      json_.member("total_us", kernel.total_us);
    });
    std::set<isa::Code> codes;
    json_.key("run_findings").objects(run.findings(), [&](const report::MergedFinding& merged) {
      const Finding& finding = merged.first.finding;
      json_.member("launch", merged.first_launch);
      report::write_finding(json_, finding);
      note_file(finding.at.source);
      if (finding.other) note_file(finding.other->source);
      codes.insert(finding.code);
    });
    json_.key("explanations").object([&] {
      for (const isa::Code code : codes) bilingual_member(isa::name_of(code), explain::explanation_of(code).text);
    });
  }

  void launch(const LaunchTimeline& timeline) {
    const report::LaunchSummary& summary = timeline.summary;
    report::write_launch(json_, summary, summary.conditions(contents_.conditions));
    json_.member("number", summary.number);
    json_.key("entry").object([&] { line(line_of(summary.info.entry)); });
    if (const auto verdict = report::verdict_on(summary, summary.conditions(contents_.conditions))) {
      bilingual_member("verdict_text", verdict->sentence);
    }
    if (const auto accuracy = report::accuracy_of(summary)) bilingual_member("accuracy_text", accuracy->sentence);
    json_.key("path_lines").objects(report::path_by_line(summary), [&](const report::LineOnPath& step) {
      line(step.source);
      json_.member("cycles", step.cycles);
      described("text", step.pipe, step.main_kind());
    });
    json_.key("marks").objects(summary.findings, [&](const report::TimedFinding& timed) { marks(timed.finding); });
    json_.key("activity").array([&] {
      for (const report::CoreOverview& core : timeline.overview) activity(core.activity);
    });
    json_.member("from", std::min(timeline.kept.from, summary.cycles()));
    json_.member("to", std::min(timeline.kept.to, summary.cycles()));
    json_.key("shapes").objects(timeline.shapes, [&](const report::Shape& one) { shape(one, summary); });
    json_.key("ub").objects(timeline.buffers, [&](const isa::Buffer& one) { buffer(one); });
    instructions(timeline);
    stalls(timeline);
    spans(timeline);
  }

  void marks(const Finding& finding) {
    json_.member("at", finding.at.instruction);
    if (finding.other) json_.member("other", finding.other->instruction);
  }

  void activity(const report::ActivityRows& rows) {
    json_.array([&] {
      for (const auto& row : rows) {
        std::string digits;
        for (const report::ActivityColumn& column : row) {
          digits += static_cast<char>('0' + std::clamp(static_cast<int>(std::ceil(column.busy * 9 - 1e-3)), 0, 9));
        }
        json_.value(digits);
      }
    });
  }

  void shape(const report::Shape& shape, const report::LaunchSummary& summary) {
    constexpr std::array<std::string_view, 7> roles{"work", "access", "set", "wait", "barrier", "signal", "meet"};
    const isa::Site& site = isa::site_of(shape.site);
    call(shape.site, summary);
    json_.member("api", site.api);
    json_.member("estimated", site.kind == isa::CallKind::composite);
    json_.member("pipe", isa::index_of(shape.pipe));
    json_.member("origin", report::name_of(shape.origin));
    json_.member("role", roles[static_cast<size_t>(shape.role)]);
    json_.member("mnemonic", shape.mnemonic);
    json_.member("event", shape.event());
    bilingual_member("detail", shape.detail());
  }

  void buffer(const isa::Buffer& buffer) {
    line(line_of(buffer.site));
    json_.member("name", buffer_name(buffer));
    json_.member("address", buffer.address);
    json_.member("bytes", buffer.bytes);
    json_.member("queued", buffer.kind == isa::BufferKind::queue);
  }

  void instructions(const LaunchTimeline& timeline) {
    Numbering<report::Operand> operands;
    json_.key("instructions").array([&] {
      for (const report::TimelineInstruction& one : timeline.instructions) {
        const models::Timing& timing = one.timing;
        json_.array([&] {
          for (const uint64_t field : std::initializer_list<uint64_t>{
                   one.place.core, one.id, one.place.block, one.shape, timing.issued, timing.start - timing.issued,
                   timing.end - timing.start, timing.behind, timing.released_by.core, timing.released_by.id,
                   timing.bank_conflicts, timing.hbm_wait, timing.l2_wait, one.blocked ? 1U : 0U}) {
            json_.value(field);
          }
          for (const report::Operand& operand : one.operands) json_.value(operands.of(operand));
        });
      }
    });
    json_.key("operands").array([&] {
      for (const report::Operand& one : operands.values) {
        tuple(timeline.describe(one), isa::name_of(one.type), static_cast<int>(one.space == isa::Space::ub),
              static_cast<int>(one.kind != isa::AccessKind::read), one.owner, one.from, one.to, one.bytes);
      }
    });
  }

  void stalls(const LaunchTimeline& timeline) {
    Numbering<std::pair<isa::SiteId, report::StallReason>> reasons;
    json_.key("stall_spans").array([&] {
      for (const report::TimelineStall& stall : timeline.stalls) {
        tuple(stall.core, stall.id, reasons.of({stall.site, stall.reason}), stall.span.from, stall.span.to,
              stall.released_by.core, stall.released_by.id);
      }
    });
    json_.key("longest_stalls").array([&] {
      for (size_t core = 0; core < timeline.overview.size(); ++core) {
        for (const report::LineStall& stall : timeline.overview[core].longest_stalls) {
          tuple(core, reasons.of({stall.site, stall.reason}), stall.cycles);
        }
      }
    });
    json_.key("reasons").objects(reasons.values, [&](const auto& place) {
      const auto& [site, reason] = place;
      call(site, timeline.summary);
      json_.member("pipe", isa::index_of(reason.pipe));
      json_.member("cause", report::name_of(reason.cause));
      json_.member("mendable", reason.is_mendable());
      described("text", reason);
    });
  }

  void spans(const LaunchTimeline& timeline) {
    json_.key("blocks").array([&] {
      for (const auto& [place, span] : timeline.blocks) tuple(place.core, place.block, span.from, span.to);
    });
    json_.key("buffer_events").array([&] {
      for (const report::BufferEvent& event : timeline.buffer_events) {
        tuple(event.core, event.buffer, static_cast<int>(event.change), event.time);
      }
    });
    json_.key("path").array([&] {
      const std::vector<report::PathStep>& path = timeline.path;
      for (size_t first = 0, last = 0; first < path.size(); first = ++last) {
        while (last + 1 < path.size() && continues(path[last], path[last + 1])) ++last;
        tuple(path[first].core, isa::index_of(path[first].cause.pipe), path[first].span.from, path[last].span.to);
      }
    });
  }

  const PageContents& contents_;
  JsonWriter json_;
  std::set<std::string> files_;
};

}  // namespace

std::string page_data(const PageContents& contents) { return PageDataWriter(contents).write(); }

}  // namespace aivsim::viewer
