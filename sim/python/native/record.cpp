#include "sim/python/native/record.h"

#include "sim/python/native/interface.h"
#include "sim/report/json_report.h"
#include "sim/report/text_report.h"

namespace aivsim::python {
namespace {

report::RunSummary run_of(const Record& record) {
  report::RunSummary run;
  run.add(record.launch);
  return run;
}

template <typename Write>
const char* written_form(const Write& write) {
  return guarded([&] {
    const auto held = lock_simulation();
    return hand_over(write());
  });
}

}  // namespace

void write_drawn_finding(report::JsonWriter& json, const report::TimedFinding& timed, const std::string& context) {
  report::write_finding(json, timed.finding);
  json.member("diagnostic", report::finding_text(timed, context, {}));
}

AIVSIM_EXPORT void aivsim_release_record(const RecordHandle* handle) { delete handle; }

AIVSIM_EXPORT uint64_t aivsim_record_serial(const RecordHandle* handle) { return (*handle)->serial; }

AIVSIM_EXPORT double aivsim_record_task_us(const RecordHandle* handle) { return (*handle)->launch.result.task_us; }

AIVSIM_EXPORT const char* aivsim_record_json(const RecordHandle* handle) {
  const Record& record = **handle;
  return written_form([&] {
    report::JsonWriter json;
    json.object([&] {
      json.key("run").object([&] { report::write_run(json, {}, record.conditions, 0); });
      json.key("launch").object([&] { report::write_launch(json, record.launch, record.conditions); });
      json.key("extra").raw(record.extra_json.empty() ? "{}" : record.extra_json);
      json.key("findings").objects(record.launch.findings, [&](const report::TimedFinding& timed) {
        write_drawn_finding(json, timed, "");
      });
    });
    return json.take_text();
  });
}

AIVSIM_EXPORT const char* aivsim_record_text(const RecordHandle* handle) {
  const Record& record = **handle;
  return written_form([&] { return report::run_text(run_of(record), record.conditions, {}, 0, {}); });
}

/// Empty without a timeline.
AIVSIM_EXPORT const char* aivsim_record_page(const RecordHandle* handle) {
  const Record& record = **handle;
  return written_form([&] { return record.timeline ? record.timeline->page(record.conditions, 0) : ""; });
}

}  // namespace aivsim::python
