#include <algorithm>

#include "sim/report/spool.h"
#include "sim/report/terminal.h"
#include "sim/report/wording.h"
#include "tests/report/reported.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

size_t occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

void check_fits_screen(const std::string& text, size_t most_lines) {
  INFO(text);
  const std::vector<std::string> lines = report::wrapped(text, std::string::npos);
  CHECK(lines.size() <= most_lines);
  for (const std::string& line : lines) CHECK(report::width_of(line) <= report::report_width);
}

}  // namespace

TEST_CASE("A launch fits one screen, on one core or on all") {
  const uint32_t blocks = GENERATE(1, 48, 100);
  Rig rig;
  Reported run(rig);
  const std::string text = run.launch(kernels::queued_add(rig, {.blocks = blocks, .tile = 1024}), blocks).text();
  check_fits_screen(text, 28);
  CHECK(contains(text, "on 910B2 at 1800 MHz, L2 cold"));
  CHECK(contains(text, "UB: 16,384 of 196,608 bytes (8%): xQueue 2×4096, zQueue 2×4096"));
  CHECK(contains(text, "Vector waits for MTE2"));
  CHECK(contains(text, "xLocal = xQueue.DeQue<float>();"));
  CHECK(occurrences(text, "Bound by") == 1);
  CHECK(text.ends_with("aivsim: no findings\n"));
}

TEST_CASE("Launches of one kernel are summarised, and those of a few kernels are each shown") {
  Rig rig;
  Reported run(rig, "launch=1");
  run.launch(kernels::addition_chain(10), 1, "short_chain").launch(kernels::addition_chain(1000), 1, "long_chain");
  CHECK(occurrences(run.text(), "Bound by") == 2);

  for (int i = 0; i < 1000; ++i) run.launch(kernels::addition_chain(10), 1, "short_chain");
  const std::string text = run.text();
  check_fits_screen(text, 32);
  CHECK(contains(text, "1,002 launches"));
  CHECK(occurrences(text, "Bound by") == 1);
  CHECK(run.json()["launches"].size() == 1002);
}

TEST_CASE("A race is drawn once, with both lines and its count over all launches") {
  Rig rig;
  Reported run(rig);
  const kernels::Kernel kernel = kernels::racy_add(rig);
  for (int i = 0; i < 5; ++i) run.launch(kernel);
  const std::string text = run.text();
  INFO(text);
  CHECK(occurrences(text, "error[read-after-write]") == 1);
  CHECK(contains(text, "|     DataCopy(xLocal, xGm, 256);"));
  CHECK(contains(text, "|     Add(tile_at(1, 256), xLocal, xLocal, 256);"));
  CHECK(contains(text, "seen 5 times in 5 launches"));
  CHECK(contains(text, "SetFlag<HardEvent::MTE2_V>"));
  CHECK(text.ends_with("aivsim: 1 error\n"));
}

TEST_CASE("A launch that deadlocks gets no time and no verdict") {
  Rig rig;
  Reported run(rig);
  const std::string text = run.launch(kernels::deadlock()).text();
  CHECK(contains(text, "kernel: did not finish"));
  CHECK_FALSE(contains(text, "Bound by"));
  CHECK_FALSE(run.json()["launches"][0].has("verdict"));
}

TEST_CASE("Two runs give identical reports in every form") {
  const auto reports = [] {
    Rig rig;
    Reported run(rig);
    run.launch(kernels::random_program(rig, 7, 100), 4).launch(kernels::queued_add(rig, {.blocks = 3}), 3);
    const std::string json = run.file("report.json");
    return run.text() + json + run.folder.read("page.html") + run.folder.read("trace.json") +
           run.folder.read("msprof/kernel/1/PipeUtilization.csv");
  };
  const bool identical = reports() == reports();
  CHECK(identical);
}

TEST_CASE("Only colour puts control characters into the report, and a name cannot") {
  Rig rig;
  Reported run(rig);
  run.launch(kernels::addition_chain(1), 1, "a\x1b[2Jb\xff");
  CHECK_FALSE(contains(run.text(), "\x1b"));
  CHECK(contains(run.text(), "a\uFFFD[2Jb\uFFFD"));
  CHECK(contains(run.text(true), "\x1b[1m"));
}

TEST_CASE("Chinese text takes two columns, and is clipped between characters") {
  CHECK(report::width_of("加法 add") == 8);
  CHECK(report::clipped("加法加法", 6) == "加法…");
  CHECK(report::padded("加", 4) == "加  ");
}

TEST_CASE("Rounding never hides a share that is there") {
  CHECK(report::percent(1, 1000) == "<1%");
  CHECK(report::percent(999, 1000) == ">99%");
  CHECK(report::percent(1000, 1000) == "100%");
  CHECK(report::percent(0, 0) == "0%");
}

TEST_CASE("A spool gives back all of its text, and keeps little of it in memory") {
  const Workspace folder;
  report::Spool spool(1000);
  std::string all;
  for (int i = 0; i < 300'000; ++i) {
    spool.append(std::to_string(i));
    all += std::to_string(i);
  }
  CHECK(spool.bytes_in_memory() < 1000);
  spool.write(folder.path() / "out", "[", "]");
  const bool whole = folder.read("out") == "[" + all + "]";
  CHECK(whole);
}

}  // namespace aivsim::test
