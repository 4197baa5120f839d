// The one report of a command's processes.
#include <csignal>
#include <fstream>
#include <sstream>

#include "tests/exec/executed.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

using Names = std::vector<std::string>;

struct Programs : Workspace {
  Programs() {
    environment["TMPDIR"] = write("tmp/.keep", "").parent_path();
    REQUIRE(aivsim({"cc", exec_fixture("forks.asc"), "-o", "forks"}).status == 0);
    REQUIRE(aivsim({"cc", source_dir() / "examples/tiled_add_racy.asc", "-o", "racy"}).status == 0);
  }
};

}  // namespace

TEST_CASE("The combined report of one program is that program's own, in every format") {
  Programs programs;
  const std::string files = "--advise --json r.json --html r.html --trace r.trace --vcd r.vcd --msprof prof";
  const Names names{"r.json", "r.html",          "r.trace",
                    "r.vcd",  "prof/Memory.csv", "prof/simulator/core0.veccore0/core0.veccore0_instr_exe.csv"};
  const CommandResult own = programs.run({"env", "AIVSIM_OPTIONS=" + files, "./racy"});
  std::map<std::string, std::string> own_files;
  for (const std::string& name : names) {
    own_files[name] = programs.read(name);
    std::filesystem::remove(programs.path() / name);
  }

  const CommandResult combined = programs.run({"sh", "-c", "\"$0\" exec " + files + " -- ./racy", aivsim_executable()});
  CHECK(own.status == 1);
  CHECK(combined.status == 1);
  CHECK(combined.errors == own.errors);
  for (const std::string& name : names) {
    INFO(name);
    CHECK(bool(programs.read(name) == own_files[name]));
  }
}

TEST_CASE("Launches of forked, later and background processes come in order, and each keeps its exit status") {
  const Programs programs;
  const Simulated run =
      execute(programs, "./forks || echo $?; (sleep 0.2; ./forks 1) &", {"--trace", "t.json", "--window", "launch=2"});
  CHECK(run.status == 0);
  CHECK(run.output == "7\n");
  REQUIRE(kernels_of(run) == Names{"first", "second", "first", "first"});
  CHECK(run.report["launches"][2]["block_dim"].integer() == 3);
  CHECK(contains(programs.read("t.json"), "second"));
  CHECK_FALSE(contains(programs.read("t.json"), "first"));
}

TEST_CASE("Hundreds of launches in parallel processes give a short summary") {
  const Programs programs;
  const Simulated run = execute(programs, "for i in 1 2 3 4; do ./forks 100 & done; wait");
  CHECK(run.report["launches"].size() == 400);
  CHECK(contains(run.errors, "400 launches"));
  CHECK(std::ranges::count(run.errors, '\n') < 40);
}

TEST_CASE("The exit status tells a finding from a failed command, whatever the script does") {
  const Programs programs;
  const Simulated swallowed = execute(programs, "./racy > /dev/null 2>&1 || true");
  CHECK(swallowed.status == 1);
  CHECK(contains(swallowed.errors, "tiled_add_racy.asc:"));
  Names allowed;
  for (const std::string& code : swallowed.codes()) allowed.insert(allowed.end(), {"--allow", code});
  CHECK(execute(programs, "./racy || true", allowed).status == 0);
  CHECK(execute(programs, "./forks").status == 3);
  CHECK(execute(programs, "./forks").report["program_exit"].integer() == 7);

  // A nested run prints its own report, and counts too.
  const std::string nested =
      aivsim_executable().string() + " run " + (source_dir() / "examples/add_256_racy.asc").string();
  CHECK(execute(programs, nested + " || true").status == 1);

  for (const Names& words : {Names{"exec"},
                             {"exec", "true"},
                             {"exec", "--", "./absent"},
                             {"exec", "--project", ".", "--", "true"},
                             {"exec", "--json", "forks", "--", "./forks"}}) {
    CHECK(programs.aivsim(words).status == 2);
  }
}

TEST_CASE("An orphan that has ended is gone, as it would be without exec") {
  const std::string script =
      "orphan=$(true & echo $!); timeout 60 sh -c \"while kill -0 $orphan; do sleep 0.01; done\"";
  CHECK(execute(Workspace(), script).status == 0);
}

TEST_CASE("An interrupt ends every process of the command, reports, and leaves no file") {
  const Programs programs;
  // `timeout` and `setsid` leave the terminal's process group.
  const CommandResult result = programs.aivsim({"exec", "--json", "r.json", "--", "bash", "-c", R"sh(
    ./forks 1
    timeout 100 sleep 100 & echo $!
    (setsid sleep 100 & echo $!)
    kill -TERM $PPID; wait)sh"});
  CHECK(result.signal == SIGTERM);
  CHECK(contains(result.errors, "first"));
  std::istringstream processes(result.output);
  int count = 0;
  for (std::string process; processes >> process; ++count) {
    std::string status;
    std::getline(std::ifstream("/proc/" + process + "/stat"), status);
    CHECK((status.empty() || contains(status, ") Z ")));
  }
  CHECK(count == 2);
  CHECK_FALSE(programs.has("r.json"));
  CHECK(std::distance(std::filesystem::directory_iterator(programs.path() / "tmp"), {}) == 1);
}

}  // namespace aivsim::test
