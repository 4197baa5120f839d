#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "isa/input_error.h"
#include "sim/report/kept_timelines.h"
#include "tests/report/reported.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

using CsvRecord = std::map<std::string, std::string>;

/// Enough for tables without quoted cells.
std::vector<CsvRecord> csv_records(const std::string& text) {
  std::istringstream lines(text);
  std::string heading;
  std::getline(lines, heading);
  std::vector<CsvRecord> records;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream names(heading);
    std::istringstream cells(line);
    records.emplace_back();
    for (std::string name; std::getline(names, name, ',');) std::getline(cells, records.back()[name], ',');
  }
  return records;
}

/// As Perfetto reads a time.
int64_t nanoseconds(const Json& microseconds) { return static_cast<int64_t>(microseconds.number() * 1000); }

struct Slice {
  int64_t from;
  int64_t to;
  std::string name;
};

}  // namespace

TEST_CASE("The JSON report counts a launch's instructions, bytes and cycles") {
  Rig rig;
  const Json launch =
      Reported(rig).launch(kernels::serial_add(rig, {.blocks = 2, .tiles = 5}), 2).json()["launches"][0];
  REQUIRE(launch["cores"].size() == 2);
  for (const Json& core : launch["cores"].items()) {
    CHECK(core["ub_bytes"].integer() == 4096 * 4);
    CHECK(core["pipes"]["MTE2"]["instructions"].integer() == 5);
    CHECK(core["pipes"]["MTE3"]["bytes"].integer() == 5 * 4096 * 4);
    for (const Json& pipe : core["pipes"].items()) {
      int64_t cycles = pipe["busy"].integer() + pipe["idle"].integer();
      for (const Json& stall : pipe["stalls"].items()) cycles += stall.integer();
      CHECK(cycles == core["cycles"].integer());
    }
  }
  int64_t on_path = 0;
  for (const Json& line : launch["critical_path"].items()) on_path += line["cycles"].integer();
  CHECK(on_path == launch["cores"][launch["slowest_core"].integer()]["cycles"].integer());
}

TEST_CASE("No two slices of a trace's thread overlap, and each arrow runs forward from a set to a wait") {
  Rig rig;
  Reported run(rig);
  run.launch(kernels::random_program(rig, 3, 60), 2).launch(kernels::queued_add(rig, {}));
  const std::vector<Json> events = run.json("trace.json")["traceEvents"].items();

  std::map<int64_t, std::map<int64_t, Slice>> threads;
  size_t overlaps = 0;
  for (const Json& event : events) {
    if (event["ph"].text() != "X") continue;
    const int64_t from = nanoseconds(event["ts"]);
    const Slice slice{from, from + nanoseconds(event["dur"]), event["name"].text()};
    overlaps += threads[event["tid"].integer()].emplace(from, slice).second ? 0 : 1;
  }
  for (const auto& [thread, slices] : threads) {
    int64_t reached = 0;
    for (const auto& [from, slice] : slices) overlaps += from < std::exchange(reached, slice.to) ? 1 : 0;
  }
  CHECK(overlaps == 0);

  std::map<int64_t, int64_t> open_flows;
  std::set<std::string> origins;
  for (const Json& event : events) {
    const std::string phase = event["ph"].text();
    if (phase != "s" && phase != "f") continue;
    const int64_t time = nanoseconds(event["ts"]);
    const Slice& slice = std::prev(threads.at(event["tid"].integer()).upper_bound(time))->second;
    CHECK(time < slice.to);
    CHECK(contains(slice.name, phase == "s" ? "set" : "wait") != contains(slice.name, "ffts"));
    if (phase == "s") {
      open_flows[event["id"].integer()] = time;
    } else {
      CHECK(open_flows.at(event["id"].integer()) <= time);
      open_flows.erase(event["id"].integer());
      origins.insert(event["cat"].text());
    }
  }
  CHECK(open_flows.empty());
  for (const char* origin : {"user", "queue", "auto-sync"}) CHECK(origins.contains(origin));
}

TEST_CASE("The profiler's tables hold the report's figures") {
  Rig rig;
  Reported run(rig);
  const Json launch = run.launch(kernels::serial_add(rig, {.blocks = 3, .tiles = 4}), 3).json()["launches"][0];
  const auto table = [&](const std::string& name) { return csv_records(run.folder.read("msprof/" + name + ".csv")); };

  CHECK(std::stod(table("OpBasicInfo").at(0).at("Task Duration(us)")) == Approx(launch["task_us"].number()));
  const std::vector<CsvRecord> pipes = table("PipeUtilization");
  REQUIRE(pipes.size() == 3);
  const Json core = launch["cores"][2];
  const double vector_busy = core["pipes"]["V"]["busy"].number();
  CHECK(pipes[2].at("aiv_total_cycles") == core["cycles"].dump());
  CHECK(std::stod(pipes[2].at("aiv_vec_time(us)")) == Approx(vector_busy / 1800).margin(1e-6));
  CHECK(std::stod(pipes[2].at("aiv_vec_ratio")) == Approx(vector_busy / core["cycles"].number()).margin(1e-6));
  CHECK(table("Memory").at(0).at("GM_to_UB_datas(KB)") == "64.000000");

  const std::vector<CsvRecord> code = table("simulator/core1.veccore0/core1.veccore0_instr_exe");
  const auto add =
      std::find_if(code.begin(), code.end(), [](const CsvRecord& row) { return row.at("instr") == "VADD"; });
  REQUIRE(add != code.end());
  CHECK(add->at("call_count") == "4");
  CHECK(std::stod(add->at("cycles")) == vector_busy);
}

TEST_CASE("A kernel's name stays text in every file") {
  const std::string name = "=cmd|\"</script>\",../加";
  Rig rig;
  Reported run(rig);
  run.launch(kernels::addition_chain(1), 1, name).launch(kernels::addition_chain(1), 1, name);
  CHECK(run.json()["launches"][0]["kernel"].text() == name);
  CHECK(run.json("trace.json")["traceEvents"][4]["name"].text() == name);
  CHECK_FALSE(contains(run.file("page.html"), "</script>\\\""));
  CHECK(contains(run.file("msprof/_cmd____script_________/1/OpBasicInfo.csv"), "\n\"'=cmd|\"\"</script>\"\",../加\","));
}

TEST_CASE("A full timeline keeps the earliest cycles whole, on every core") {
  Rig rig;
  report::TimelineRecorder recorder(rig.chip().gm(), {}, 500);
  const Run run = rig.launch(kernels::queued_add(rig, {.blocks = 4, .tiles = 200, .tile = 64}), 4, {&recorder});
  const report::LaunchTimeline& timeline = recorder.current().value();
  CHECK(timeline.full);
  CHECK(timeline.instructions.size() <= 500);
  CHECK(timeline.instructions.size() > 450);
  CHECK(std::ssize(timeline.instructions) ==
        std::count_if(run.instructions.begin(), run.instructions.end(),
                      [&](const auto& one) { return one.timing.issued < timeline.kept.to; }));
}

TEST_CASE("A window keeps its launches, cores and cycles and nothing else") {
  Rig rig;
  report::TimelineRecorder recorder(rig.chip().gm(), report::Window::parse("launch=2,core=1..2,cycles=3000..4000"));
  const kernels::Kernel kernel = kernels::queued_add(rig, {.blocks = 4, .tiles = 50, .tile = 64});
  rig.launch(kernel, 4, {&recorder});
  CHECK_FALSE(recorder.current());
  const Run run = rig.launch(kernel, 4, {&recorder});
  const report::LaunchTimeline timeline = recorder.current().value();
  rig.launch(kernel, 4, {&recorder});
  CHECK_FALSE(recorder.current());
  CHECK_FALSE(timeline.instructions.empty());
  size_t wrong = 0;
  for (const auto& [place, instruction, timing] : run.instructions) {
    const bool wanted = place.core >= 1 && place.core <= 2 && timing.end >= 3000 && timing.issued < 4000;
    wrong += wanted == (timeline.find({place.core, instruction.id}) != nullptr) ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("A launch with a new error takes its place and its instructions from the latest clean ones") {
  Rig rig;
  report::TimelineRecorder recorder(rig.chip().gm(), {});
  rig.launch(kernels::queued_add(rig, {.blocks = 1, .tiles = 50, .tile = 64}), 1, {&recorder});
  const report::LaunchTimeline timeline = recorder.current().value();
  const size_t size = timeline.instructions.size();

  report::KeptTimelines kept(3, 2 * size);
  uint64_t number = 0;
  const auto offer = [&](std::optional<isa::Code> code) {
    report::LaunchSummary summary{.number = ++number};
    if (code) summary.findings.push_back({Finding{.code = *code}});
    kept.offer(timeline, summary);
    std::map<uint64_t, size_t> held;
    for (const auto& launch : kept.launches()) held[launch.summary.number] = launch.instructions.size();
    return held;
  };
  using Held = std::map<uint64_t, size_t>;
  for (int clean = 0; clean < 3; ++clean) offer({});
  CHECK(offer({}) == Held{{1, size}, {2, size}, {3, 0}});
  CHECK(offer(isa::Code::truncated_copy) == Held{{1, size}, {2, 0}, {5, size}});
  CHECK(offer(isa::Code::truncated_copy) == Held{{1, 0}, {5, size}, {6, size}});
  CHECK(offer(isa::Code::deadlock) == Held{{5, size}, {6, 0}, {7, size}});
  CHECK(offer(isa::Code::truncated_copy) == Held{{5, size}, {6, 0}, {7, size}});
  CHECK(contains(kept.notes().back().english, "--window launch=1.."));
}

TEST_CASE("The report says what the timeline and the tables leave out") {
  Rig rig;
  Reported many(rig);
  for (size_t i = 0; i <= report::most_timeline_launches; ++i) many.launch([] {});
  CHECK(contains(many.text(), "--window launch=201.."));
  CHECK(contains(many.text(), "--msprof holds at most 100 launches"));
  CHECK(contains(Reported(rig, "launch=2").launch(kernels::addition_chain(1)).text(), "The timeline is empty"));
}

TEST_CASE("A bad window is refused by its part") {
  const std::string part = GENERATE("launch=0", "core=3..1", "cycles=5", "cycles=a..b", "block=1", "core=-1",
                                    "core=", "cycles=1..99999999999999999999");
  CAPTURE(part);
  try {
    report::Window::parse("launch=1.., " + part);
    FAIL("it was accepted");
  } catch (const InputError& error) {
    CHECK(contains(error.what(), "'" + part + "'"));
  }
}

}  // namespace aivsim::test
