// --allow and --baseline.
#include <regex>

#include "tests/support/catch.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

/// Its argument chooses the lines that run: the two stores read alike, and each races with the fill before it.
constexpr const char* racy_program = R"(#include "acl/acl.h"
#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void racy(GM_ADDR z, int lines) {
  GlobalTensor<float> gm;
  gm.SetGlobalBuffer((__gm__ float*)z);
  LocalTensor<float> tile(TPosition::VECCALC, 0, 64);
  if (lines & 1) {
    Duplicate(tile, 1.0f, 64);
    DataCopy(gm, tile, 64);  // [first]
    PipeBarrier<PIPE_ALL>();
  }
  if (lines & 2) {
    Duplicate(tile, 1.0f, 64);
    DataCopy(gm, tile, 64);
    PipeBarrier<PIPE_ALL>();
  }
  if (lines & 4) {
    Duplicate(tile, 1.0f, 64);
    DataCopy(gm[8], tile, 8);
    PipeBarrier<PIPE_ALL>();
  }
  if (lines & 8) WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
}
int main(int, char** words) {
  uint8_t* z;
  aclrtSetDevice(0);
  aclrtMalloc((void**)&z, 256, ACL_MEM_MALLOC_HUGE_FIRST);
  for (int launch = 0; launch < 2; ++launch) racy<<<1>>>(z, words[1][0] - 48);
  aclrtSynchronizeDevice();
})";

struct RacyProgram : Workspace {
  RacyProgram() { write("src/racy.asc", racy_program); }

  Simulated run_lines(const char* lines, std::vector<std::string> options = {}) const {
    options.insert(options.end(), {"src/racy.asc", "--", lines});
    return simulate(*this, options);
  }
};

}  // namespace

TEST_CASE("An allowed finding takes one line, and does not fail the run") {
  const RacyProgram program;
  const Simulated run = program.run_lines("1", {"--allow", "read-after-write@racy.asc:10"});
  CHECK(run.status == 0);
  CHECK(run.findings().at(0)["allowed"].dump() == "true");
  CHECK(run.findings().at(0)["at"]["text"].text() == "DataCopy(gm, tile, 64);  // [first]");
  CHECK(contains(run.errors, "\nsrc/racy.asc:10: allowed[read-after-write]: MTE3 may read"));
  CHECK(run.errors.ends_with("aivsim: 1 allowed finding\n"));

  CHECK(program.run_lines("3", {"--allow", "read-after-write@./src/racy.asc"}).status == 0);
  CHECK(program.run_lines("3", {"--allow", "read-after-write@racy.asc:10"}).status == 1);
  CHECK(program.run_lines("1", {"--allow", "read-after-write@acy.asc"}).status == 1);
  CHECK(program.run_lines("1", {"--allow", "write-after-read"}).status == 1);

  const Simulated hung = program.run_lines("8", {"--allow", "deadlock"});
  CHECK(hung.status == 3);
  CHECK(contains(hung.errors, "a launch did not finish"));
}

TEST_CASE("A baseline follows lines that move, and hides nothing new") {
  RacyProgram program;
  const std::string known = program.run_lines("1").report.dump();
  program.write("known.json", known);
  program.write("without_text.json", std::regex_replace(known, std::regex("\"(text|api)\":"), "\"no_$1\":"));
  program.write("src/racy.asc", "\n\n" + std::regex_replace(racy_program, std::regex(R"(tile, 64\);  // .first.)"),
                                                            "/* all */ tile,64); // other words"));
  const Simulated moved = program.run_lines("1", {"--baseline", "known.json"});
  CHECK(moved.status == 0);
  CHECK_FALSE(contains(moved.errors, "approximate"));
  CHECK(program.run_lines("3", {"--baseline", "known.json"}).status == 1);
  CHECK(program.run_lines("4", {"--baseline", "known.json"}).status == 1);

  const Simulated by_order = program.run_lines("1", {"--baseline", "without_text.json"});
  CHECK(by_order.status == 0);
  CHECK(contains(by_order.errors, "approximate"));
  CHECK(program.run_lines("5", {"--baseline", "without_text.json"}).status == 1);

  // The verdict is the program's, whatever becomes of its source.
  REQUIRE(program.aivsim({"cc", "-O1", "src/racy.asc", "-o", "racy"}).status == 0);
  program.environment["AIVSIM_OPTIONS"] = "--baseline known.json";
  const auto source = program.write("src/racy.asc", racy_program);
  std::filesystem::last_write_time(source, std::filesystem::last_write_time(source) + std::chrono::seconds(5));
  CHECK(program.run({"./racy", "1"}).status == 0);
  std::filesystem::remove(source);
  CHECK(program.run({"./racy", "1"}).status == 0);
  CHECK(program.run({"./racy", "3"}).status == 1);
}

}  // namespace aivsim::test
