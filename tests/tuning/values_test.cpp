#include <fmt/core.h>

#include <cstring>
#include <regex>

#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

std::filesystem::path values_source() { return source_dir() / "tests/tuning/values.asc"; }
int64_t values_line(const char* tag) { return *lines_tagged(values_source(), tag).begin(); }
std::string dump_at(const char* tag, const char* more = "") {
  return fmt::format("--dump=values.asc:{}{}", values_line(tag), more);
}

std::string on_one_line(const std::string& text) { return std::regex_replace(text, std::regex(R"(\s+)"), " "); }
std::string dumped(const char* tag, const char* more = "") {
  return on_one_line(run_scenario(values_source(), "counts_up", {dump_at(tag, more)}).errors);
}

Json sole_finding(const char* scenario, const char* code, std::vector<std::string> options = {}) {
  const Simulated run = run_scenario(values_source(), scenario, std::move(options));
  INFO(run.errors);
  REQUIRE(run.codes() == std::vector<std::string>{code});
  return run.findings().front();
}

TEST_CASE("A dump shows the first three rounds of the first block, with a source as it was before the line") {
  const std::string text = dumped("adds");
  CHECK(contains(text, "reads m.a: 64 x float, from element 0 of `aBuf` [0] 0 2 4 6 8 10 12 14 [8] 16"));
  CHECK(contains(text, "writes m.a: 64 x float, from element 0 of `aBuf` [0] 0.5 2.5 4.5"));
  CHECK(contains(text, "block 0, round 3"));
  CHECK(!contains(text, "round 4"));
  CHECK(!contains(text, "block 1, round"));
}

TEST_CASE("A dump takes a block and a round, and else the first block that runs the line") {
  const std::string text = dumped("adds", ",block=2,round=5");
  CHECK(contains(text, "[0] 802 804"));
  CHECK(contains(text, "[0] 1002.5 1004.5"));
  CHECK(!contains(text, "round 4"));
  CHECK(contains(dumped("scalar"), "writes m.c: 1 x float, from element 5 of `cBuf` [0] 1205"));
}

TEST_CASE("A dump shows halves, rows, GM, and of a high-level API only the caller's tensors") {
  CHECK(contains(dumped("cast"), "64 x half, from element 0 of `bBuf` [0] 3 5 7"));
  CHECK(contains(dumped("rows"),
                 "reads m.a: 3 rows of 4 x float, 64 bytes apart, from element 0 of `aBuf` [0] 3 5 7 9 [4] 35 37"));
  CHECK(contains(dumped("store", ",block=1"), "writes z: 64 x float, from element 64 of `z` [0] 603 605"));
  const std::string composite = dumped("composite");
  CHECK(contains(composite, "reads 64 x float, from element 0 of `aBuf` [0] 3 5"));
  CHECK(contains(composite, "writes 64 x float, from element 0 of `cBuf` [0] 0.95257"));
  CHECK(!contains(composite, "reads 64 x float, from element 0 of `cBuf`"));
}

TEST_CASE("A dump marks what nobody wrote") {
  const Simulated run = run_scenario(values_source(), "reads_past_what_was_computed", {dump_at("tail")});
  CHECK(contains(on_one_line(run.errors), "78 [40] ? ?"));
  CHECK(contains(run.errors, "from 0 to 78, 24 unwritten"));
}

TEST_CASE("A dump and a trace change no cycle and no finding") {
  const Simulated plain = run_scenario(values_source(), "counts_up");
  const Simulated watched =
      run_scenario(values_source(), "counts_up", {dump_at("adds"), dump_at("scalar"), "--trace-nan"});
  CHECK(plain.report.dump() == watched.report.dump());
}

TEST_CASE("A dump is saved as .npy") {
  const Workspace workspace;
  run_scenario(values_source(), "counts_up", {dump_at("rows"), "--dump-to", workspace.path() / "saved"});
  const std::string file =
      workspace.read(fmt::format("saved/values_{}_launch1_block0_round1_in_m.a.npy", values_line("rows")));
  CHECK(contains(file, "'descr': '<f4', 'fortran_order': False, 'shape': (3, 4, )"));
  REQUIRE(file.size() % 64 == 12 * sizeof(float));
  float last = 0;
  std::memcpy(&last, &file[file.size() - sizeof last], sizeof last);
  CHECK(last == 73);
}

TEST_CASE("A dump that shows nothing says why, and a bad one is refused") {
  const auto text_for = [](const std::string& request) {
    return on_one_line(run_scenario(values_source(), "counts_up", {"--dump", request}).errors);
  };
  CHECK(contains(text_for(fmt::format("values.asc:{}", values_line("adds") - 1)),
                 fmt::format("nearest that did is at line {}", values_line("adds"))));
  CHECK(contains(text_for("other.asc:5"), "in a file of that name"));
  CHECK(contains(dumped("adds", ",round=7"), "did not run in those"));
  const Workspace workspace;
  for (const char* bad :
       {"a.asc", "a.asc:0", ":3", "a.asc:3x", "a.asc:3,core=1", "a.asc:3,round=0", "a.asc:3,block=2..1", "a.asc:3,"}) {
    const CommandResult run = workspace.aivsim({"run", values_source(), "--dump", bad});
    CHECK(run.status == 2);
    CHECK(contains(run.errors, fmt::format("--dump: '{}'", bad)));
  }
}

TEST_CASE("A NaN in GM leads back to the overflow that it came from") {
  const Simulated run = run_scenario(values_source(), "masks_too_late", {"--trace-nan"});
  REQUIRE(run.codes() == std::vector<std::string>{"non-finite"});
  const Json finding = run.findings().front();
  CHECK(is_at(finding["at"], values_source(), "exp"));
  CHECK(is_at(finding["other"], values_source(), "store"));
  CHECK(finding["at"]["label"].text() == "element 45 becomes infinity, from 90");
  CHECK(contains(run.errors, "element 45 becomes NaN, from inf and 0"));
  CHECK(contains(run.errors, "19 elements are stored"));
  CHECK(run_scenario(values_source(), "masks_too_late").codes().empty());
}

TEST_CASE("The trace follows reductions and Scalar, and starts at a NaN that infinite inputs give") {
  const auto [scenario, tag] =
      GENERATE(table<const char*, const char*>({{"overflow_through_a_sum_and_scalar", "summed"},
                                                {"scalar_divides_by_zero", "reciprocal"},
                                                {"subtracts_infinite_inputs", "sub"}}));
  CHECK(is_at(sole_finding(scenario, "non-finite", {"--trace-nan"})["at"], values_source(), tag));
}

TEST_CASE("The trace is silent on what is clamped, given or unwritten") {
  CHECK(run_scenario(values_source(), "clamps_the_overflow", {"--trace-nan"}).codes().empty());
  CHECK(run_scenario(values_source(), "passes_an_infinite_input_on", {"--trace-nan"}).codes().empty());
  sole_finding("adds_to_a_sum_that_was_never_cleared", "uninitialized", {"--trace-nan"});
}

TEST_CASE("Uninitialized names the bytes that nobody wrote, and the line that brought them in") {
  CHECK(sole_finding("adds_to_a_sum_that_was_never_cleared", "uninitialized")["notes"][0].text() ==
        fmt::format("line {} reads bytes [0..256) of `bBuf`, which nobody has written", values_line("sum")));
  CHECK(sole_finding("reads_past_what_was_computed", "uninitialized")["notes"][0].text() ==
        fmt::format("line {} reads bytes [160..256) of `bBuf`, which nobody has written", values_line("tail")));
  CHECK(contains(sole_finding("narrow_bursts_skip_what_was_computed", "uninitialized")["help"].text(),
                 "one burst of 32 bytes"));
}

TEST_CASE("An overrun names each operand, and the sum that leads there") {
  const Json both = sole_finding("both_operands_overrun", "out-of-bounds");
  CHECK(contains(both["message"].text(), "writes 256 bytes past the end of `cBuf`"));
  CHECK(contains(both["message"].text(), "reads 256 bytes past the end of `aBuf`, into `bBuf`"));
  CHECK(contains(both["notes"].dump(), "2 repeats, 8 blocks apart, take 1 x 256 + 256 = 512 bytes"));

  const std::string chained = run_scenario(values_source(), "source_runs_into_destination").errors;
  CHECK(contains(chained, "past the end of `aBuf`, into `bBuf`"));
  REQUIRE(contains(chained, "`bBuf` is 256 bytes"));
  CHECK(chained.find("`bBuf` is 256 bytes") == chained.rfind("`bBuf` is 256 bytes"));

  const Json narrow = run_scenario(values_source(), "narrow_bursts_leave_the_buffer").findings().at(0);
  CHECK(contains(narrow["notes"].dump(),
                 "16 bursts of 4 bytes, each on a new 32-byte block, take 15 x 32 + 4 = 484 bytes"));
  CHECK(contains(narrow["help"].text(), "use one burst of 64 bytes"));
  CHECK(contains(sole_finding("stride_leaves_gm", "out-of-bounds")["notes"].dump(), "3 x 256 + 32 = 800 bytes"));
}

}  // namespace
}  // namespace aivsim::test
