#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace {

aivsim::CommandResult run_debugging(const char* kernel) {
  return aivsim::test::Workspace().aivsim(
      {"run", aivsim::test::source_dir() / "tests/frame/debugging.asc", "--", kernel});
}

}  // namespace

TEST_CASE("printf knows its arguments' types, and DumpTensor sees work that is still queued") {
  const auto result = run_debugging("prints");
  CHECK(result.status == 0);
  CHECK(result.output ==
        "-1099511627776 7 ff 1.500000  1.50|text %\n"
        "DumpTensor: desc=9, addr=0x40, data_type=float16, position=UB, dump_size=3\n"
        "[2.500000, 2.500000, 1.500000]\n"
        "DumpTensor: desc=9, addr=0x40, data_type=float16, position=UB, dump_size=3\n"
        "[[2.500000,2.500000],\n[1.500000,-]]\n");
}

TEST_CASE("A failed assertion is a crash at its line, with its message") {
  const auto result = run_debugging("asserts");
  INFO(result.errors);
  CHECK(result.status == 1);
  CHECK(aivsim::test::contains(result.errors, "`GetBlockIdx() < limit` failed: block 3"));
  CHECK(aivsim::test::contains(result.errors, "debugging.asc:19"));
}

TEST_CASE("libc's assert in a kernel is a finding too") {
  const auto result = run_debugging("libc");
  INFO(result.errors);
  CHECK(result.status == 1);
  CHECK(aivsim::test::contains(result.errors, "error[crash]: the assertion `GetBlockIdx() == 0` failed"));
}

TEST_CASE("A __ubuf__ array lies in UB, and a race on it is found") {
  const auto ordered = run_debugging("ub");
  CHECK(ordered.status == 0);
  CHECK(ordered.output == "2 114\n");
  const auto racing = run_debugging("race");
  INFO(racing.errors);
  CHECK(racing.status == 1);
  CHECK(aivsim::test::contains(racing.errors, "V may read `before`"));
}

TEST_CASE("An API can be a function pointer of the device's type, and its finding has the line of the call") {
  const auto result = run_debugging("functions");
  INFO(result.errors);
  CHECK(result.output == "9\n");
  CHECK(aivsim::test::contains(result.errors, "error[misaligned]: the destination of Floor"));
  CHECK(aivsim::test::contains(result.errors, "debugging.asc:54"));
}
