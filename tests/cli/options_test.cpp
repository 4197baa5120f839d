#include <sstream>

#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

const std::string add_256 = source_dir() / "examples/add_256.asc";

int64_t cycles_of(const Json& report) { return report["launches"][0]["cores"][0]["cycles"].integer(); }

}  // namespace

TEST_CASE("Every command has help with an example") {
  const Workspace workspace;
  const std::string overview = workspace.aivsim({"--help"}).output;
  std::istringstream lines(overview.substr(overview.find("Commands:\n") + 10));
  std::set<std::string> commands;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    const std::string command = line.substr(2, line.find(' ', 2) - 2);
    const CommandResult help = workspace.aivsim({command, "--help"});
    CHECK(help.status == 0);
    CHECK(contains(help.output, "Examples:\n  aivsim " + command));
    commands.insert(command);
  }
  CHECK((commands.contains("run") && commands.contains("cc")));
  CHECK(workspace.aivsim({"--version"}).output.starts_with("aivsim 0."));
}

TEST_CASE("A slip on the command line is named, and costs no file") {
  const Workspace workspace;
  workspace.write("a.asc", "#include \"a.h\"\nint main() {}");
  workspace.write("a.h", "// mine");
  workspace.write("b.cpp", "// mine");
  for (const auto& [words, message] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{}, "Usage"},
           {{"a.asc"}, "try 'aivsim run a.asc'"},
           {{"run"}, "INPUT"},
           {{"run", "absent.asc"}, "cannot read absent.asc"},
           {{"run", "."}, "is a folder"},
           {{"run", "a.asc", "1024"}, "come after --"},
           {{"run", "a.asc", "./a.asc"}, "named twice"},
           {{"run", "a.asc", "--fast"}, "--fast"},
           {{"run", "a.asc", "--chip", "310P"}, "910B4"},
           {{"run", "a.asc", "--set", "speed=1"}, "speed"},
           {{"run", "a.asc", "--l2", "hot"}, "cold or warm"},
           {{"run", "a.asc", "--jitter", "x"}, "--jitter takes"},
           {{"run", "a.asc", "--max-cycles", "0"}, "--max-cycles takes"},
           {{"run", "a.asc", "--json", "--advise"}, "--json"},
           {{"run", "a.asc", "--json", "r", "--html", "./r"}, "--html: ./r is also written by --json"},
           {{"run", "--json", "b.cpp", "a.asc"}, "b.cpp would overwrite a source"},
           {{"run", "a.asc", "--html", "a.h"}, "a.h would overwrite a source"},
           {{"run", "a.asc", "--json", "r", "--msprof", "r"}, "also written by --msprof"},
           {{"run", "a.asc", "--allow", "read-after-wirte"}, "no finding has this code"},
           {{"run", "a.asc", "--allow", "deadlock@a.asc:x"}, "a line is one number"},
           {{"run", "a.asc", "--baseline", "absent.json"}, "cannot read absent.json"},
           {{"run", "a.asc", "--baseline", "b.cpp"}, "b.cpp is not a report"},
           {{"cc", "a.asc", "-o", "a", "--depfile", "a"}, "also written by -o"},
           {{"cc", "a.asc"}, "-o EXE"},
           {{"cc", "a.asc", "-o", "a.h"}, "a.h would overwrite a source"},
       }) {
    const CommandResult run = workspace.aivsim(words);
    INFO(message << " in " << run.errors);
    CHECK(run.status == 2);
    CHECK(run.output.empty());
    CHECK(contains(run.errors, message));
  }
  CHECK(workspace.read("a.h") + workspace.read("b.cpp") == "// mine// mine");
}

TEST_CASE("The program gets its macros, arguments and folder, and standard output to itself") {
  const Workspace workspace;
  workspace.write("include/second.h", "#define SECOND 2");
  workspace.write("src/main.cc", R"(#include <stdio.h>
#include <unistd.h>
#include "second.h"
int main(int count, char** words) {
  printf("%s %d %d %d", TEXT, FLAG, SECOND, access("include", F_OK));
  for (int i = 1; i < count; ++i) printf("|%s", words[i]);
  return chdir("src");
})");
  const CommandResult run = workspace.aivsim({"run", "-DTEXT=\"[a, b]\"", "src/main.cc", "-D", "FLAG", "-Iinclude",
                                              "--json", "it's \"a\\b\".json", "--", "--json", "a b", "", "--"});
  CHECK(run.status == 0);
  CHECK(run.output == "[a, b] 1 2 0|--json|a b||--");
  CHECK(workspace.has("it's \"a\\b\".json"));
  CHECK_FALSE(contains(run.errors, "\x1b"));
}

TEST_CASE("The options of a simulation reach it") {
  const Workspace workspace;
  const Simulated plain = simulate(workspace, {add_256});
  CHECK(plain.report["chip"].text() == "910B2");
  CHECK(simulate(workspace, {add_256}).errors == plain.errors);
  CHECK(cycles_of(simulate(workspace, {add_256, "--l2", "warm"}).report) < cycles_of(plain.report));
  CHECK(cycles_of(simulate(workspace, {add_256, "--jitter=1"}).report) != cycles_of(plain.report));
  CHECK(simulate(workspace, {add_256, "--max-cycles", "10"}).codes().at(0) == "limit");

  workspace.write("my chip.toml", "schema = 1\nbase = \"910B4\"\nclock_mhz = 1000\n");
  CHECK(simulate(workspace, {add_256, "--chip", "my chip.toml"}).report["clock_mhz"].integer() == 1000);
  CHECK(simulate(workspace, {add_256, "--set", "clock_mhz=1650"}).report["clock_mhz"].integer() == 1650);
}

TEST_CASE("A program from cc reports as run does, and gdb shows its tensors") {
  Workspace workspace;
  REQUIRE(workspace.aivsim({"cc", add_256, "-o", "add"}).status == 0);
  workspace.environment["AIVSIM_OPTIONS"] = "--chip 910B4 --json 'my report.json'";
  CHECK(workspace.run({"./add"}).status == 0);
  CHECK(Json::parse(workspace.read("my report.json")).dump() ==
        simulate(workspace, {add_256, "--chip", "910B4"}).report.dump());

  const std::string text = read_file(add_256);
  const auto line = 1 + std::count(text.begin(), text.begin() + static_cast<long>(text.find("  Add(")), '\n');
  workspace.write("session", "break add_256.asc:" + std::to_string(line) +
                                 "\nrun\nprint yLocal\nprint xGm\nnext\nprint zLocal.GetValue(5)\ncontinue\n");
  const CommandResult gdb =
      workspace.run({"gdb", "-nx", "-batch", "-iex", "add-auto-load-safe-path add", "-x", "session", "./add"});
  INFO(gdb.output << gdb.errors);
  CHECK(contains(gdb.output, "$1 = 256 x float at UB 0x400 = {0, 2, 4, 6,"));
  CHECK(contains(gdb.output, "$2 = 256 x float in GM = {0, 1, 2, 3,"));
  CHECK(contains(gdb.output, "$3 = 15\n"));
  CHECK(contains(gdb.output, "256 of 256 sums are right"));

  workspace.environment["AIVSIM_OPTIONS"] = "--fast";
  const CommandResult refused = workspace.run({"./add"});
  CHECK(refused.status == 2);
  CHECK(contains(refused.errors, "AIVSIM_OPTIONS: '--fast'"));
}

}  // namespace aivsim::test
