#include "sim/report/json_report.h"

#include "sim/report/accuracy.h"
#include "sim/report/quote.h"
#include "sim/report/verdict.h"
#include "sim/report/wording.h"

namespace aivsim::report {
namespace {

void write_line(JsonWriter& json, const SourceLine& source) {
  json.member("file", source.file);
  json.member("line", source.line);
  if (const std::string text = cited_text(source); !text.empty()) json.member("text", text);
}

void write_place(JsonWriter& json, const FindingPlace& place) {
  json.object([&] {
    write_line(json, place.source);
    json.member("block", place.block);
    json.member("core", place.core);
    json.member("pipe", isa::name_of(place.pipe));
    if (!place.api.empty()) json.member("api", place.api);
    if (!place.label.empty()) json.member("label", place.label);
    if (place.access) json.member("access", std::array{"read", "write", "atomic"}[static_cast<size_t>(*place.access)]);
    if (place.callers.empty()) return;
    json.key("callers").objects(place.callers, [&](const SourceLine& caller) { write_line(json, caller); });
  });
}

void write_unless_zero(JsonWriter& json, std::string_view name, Cycle cycles) {
  if (cycles != 0) json.member(name, cycles);
}

void write_pipe(JsonWriter& json, const PipeAccount& pipe) {
  json.member("instructions", pipe.instructions);
  json.member("busy", pipe.busy);
  json.member("idle", pipe.idle);
  json.key("stalls").object([&] {
    for (size_t cause = 0; cause < pipe.stalls.size(); ++cause) {
      write_unless_zero(json, name_of(static_cast<StallCause>(cause)), pipe.stalls[cause]);
    }
  });
  write_unless_zero(json, "bytes", pipe.copied_bytes);
  if (pipe.bank_conflicts + pipe.hbm_wait + pipe.l2_wait == 0) return;
  json.key("slowed").object([&] {
    write_unless_zero(json, name_of(PathKind::bank_conflict), pipe.bank_conflicts);
    write_unless_zero(json, name_of(PathKind::hbm), pipe.hbm_wait);
    write_unless_zero(json, name_of(PathKind::l2), pipe.l2_wait);
  });
}

void write_core(JsonWriter& json, const CoreSummary& core) {
  json.member("id", core.id);
  json.member("blocks", core.blocks);
  json.member("cycles", core.cycles);
  if (core.cut_at) json.member("cut_at", *core.cut_at);
  json.member("ub_bytes", core.ub_bytes);
  json.key("pipes").object([&] {
    for (const isa::Pipe pipe : isa::all_pipes) {
      json.key(isa::name_of(pipe)).object([&] { write_pipe(json, core.pipe(pipe)); });
    }
  });
}

void write_stall(JsonWriter& json, const LineStall& stall) {
  write_line(json, stall.source);
  json.member("pipe", isa::name_of(stall.reason.pipe));
  json.member("cause", name_of(stall.reason.cause));
  json.member("message", describe(stall.reason));
  json.member("count", stall.count);
  json.member("cycles", stall.cycles);
}

void write_path_line(JsonWriter& json, const LineOnPath& line) {
  write_line(json, line.source);
  json.member("pipe", isa::name_of(line.pipe));
  json.member("message", describe(line.pipe, line.main_kind()));
  json.member("cycles", line.cycles);
  json.key("spent").object([&] {
    for (size_t kind = 0; kind < line.kinds.size(); ++kind) {
      write_unless_zero(json, name_of(static_cast<PathKind>(kind)), line.kinds[kind]);
    }
  });
}

void write_verdict(JsonWriter& json, const Verdict& verdict) {
  json.member("bound", name_of(verdict.bound));
  json.member("utilization", verdict.utilization);
  json.member("message", verdict.sentence.english);
  json.key("limits").object([&] {
    for (const Limit& limit : verdict.limits) json.member(name_of(limit.resource), limit.cycles);
  });
}

void write_buffer(JsonWriter& json, const isa::Buffer& buffer) {
  json.member("name", buffer_name(buffer));
  json.member("address", buffer.address);
  json.member("bytes", buffer.bytes);
  write_line(json, line_of(buffer.site));
}

std::string_view members_of(std::string_view object) {
  const size_t first = object.find_first_not_of(" \t\r\n", object.find('{') + 1);
  const size_t end = object.rfind('}');
  return end == std::string_view::npos || first >= end ? "" : object.substr(first, end - first);
}

}  // namespace

void write_finding(JsonWriter& json, const Finding& finding) {
  json.member("code", isa::name_of(finding.code));
  json.member("severity", isa::name_of(finding.severity()));
  if (finding.allowed) json.member("allowed", true);
  json.member("count", finding.count);
  json.member("message", finding.message);
  write_place(json.key("at"), finding.at);
  if (finding.other) write_place(json.key("other"), *finding.other);
  if (!finding.fix_sync.empty()) json.key("fix").object([&] { json.member("sync", finding.fix_sync); });
  if (!finding.flag.empty()) json.member("flag", finding.flag);
  if (finding.follows) json.key("follows").object([&] { write_line(json, *finding.follows); });
  if (finding.saving) {
    json.member("cycles", finding.saving->cycles);
    json.member("saves_us", finding.saving->old_us - finding.saving->new_us);
    json.member("tried", !finding.saving->is_bound);
  }
  if (!finding.notes.empty()) json.key("notes").values(finding.notes);
  if (!finding.help.empty()) json.member("help", finding.help);
  if (!finding.suggested_lines.empty()) json.key("suggested_lines").values(finding.suggested_lines);
}

void write_launch(JsonWriter& json, const LaunchSummary& launch, const Conditions& conditions) {
  json.member("kernel", launch.info.kernel);
  json.member("block_dim", launch.info.settings.block_dim);
  json.member("task_us", launch.result.task_us);
  json.member("completed", launch.result.completed);
  if (const auto& own = launch.own_conditions) {
    json.member("chip", own->chip);
    json.member("clock_mhz", own->clock_mhz);
    json.member("auto_sync", own->auto_sync);
  }
  if (const auto accuracy = accuracy_of(launch)) {
    json.key("accuracy").object([&] {
      json.member("kind", accuracy->kind);
      json.member("typical_error", accuracy->typical_error);
    });
  }
  if (!launch.composite_apis.empty()) json.key("estimated_apis").values(launch.composite_apis);
  if (const auto verdict = verdict_on(launch, conditions)) {
    json.key("verdict").object([&] { write_verdict(json, *verdict); });
  }
  json.key("memory").object([&] {
    json.member("hbm_read_bytes", launch.result.hbm_read_bytes);
    json.member("hbm_written_bytes", launch.result.hbm_written_bytes);
    json.member("l2_bytes", launch.result.l2_bytes);
  });
  json.key("cores").objects(launch.cores, [&](const CoreSummary& core) { write_core(json, core); });
  json.member("slowest_core", launch.slowest);
  json.key("buffers").objects(launch.buffers, [&](const isa::Buffer& buffer) { write_buffer(json, buffer); });
  json.key("stalls").objects(stalls_by_line(launch), [&](const LineStall& stall) { write_stall(json, stall); });
  json.key("critical_path").objects(path_by_line(launch), [&](const LineOnPath& line) { write_path_line(json, line); });
  json.key("findings").objects(launch.findings, [&](const TimedFinding& timed) { write_finding(json, timed.finding); });
}

void write_run(JsonWriter& json, const RunSummary& run, const Conditions& conditions, std::optional<int> program_exit) {
  json.member("schema", 1);
  json.member("chip", conditions.chip);
  json.member("clock_mhz", conditions.clock_mhz);
  json.member("l2", conditions.warm_l2 ? "warm" : "cold");
  json.member("auto_sync", conditions.auto_sync);
  if (conditions.jitter_seed) json.member("jitter", *conditions.jitter_seed);
  json.key("program_exit").raw(program_exit ? std::to_string(*program_exit) : "null");
  json.key("findings").array([&] {
    for (const MergedFinding& merged : run.findings()) {
      if (merged.first_launch == 0) json.object([&] { write_finding(json, merged.first.finding); });
    }
  });
}

void JsonReport::add(const LaunchSummary& launch, const Conditions& conditions, std::string_view extra_json) {
  JsonWriter json;
  json.object([&] {
    write_launch(json, launch, conditions);
    json.raw(members_of(extra_json));
  });
  launches_.append(launches_.empty() ? "\n" : ",\n");
  launches_.append(json.text());
}

void JsonReport::write(const std::filesystem::path& path, const RunSummary& run, const Conditions& conditions,
                       std::optional<int> program_exit) const {
  JsonWriter members;
  write_run(members, run, conditions, program_exit);
  launches_.write(path, "{" + members.key("launches").text() + "[", "]}\n");
}

}  // namespace aivsim::report
