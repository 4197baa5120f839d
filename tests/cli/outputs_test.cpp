// No output replaces a file of the user's.
#include "sim/common/outputs.h"

#include "isa/input_error.h"
#include "sim/common/shell_words.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace aivsim::test {
namespace {

bool may_replace(OutputKind kind, const std::string& name, std::string_view contents) {
  const Workspace workspace;
  try {
    check_outputs({{workspace.write(name, contents), kind, "--option"}});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

TEST_CASE("An output replaces a file of its own kind, and nothing that is plainly of another") {
  using enum OutputKind;
  const std::string report = "{\n  \"auto_sync\": true,\n  \"chip\": \"910B2\",\n  \"clock_mhz\": 1800";
  CHECK(may_replace(json_report, "any name", report));
  CHECK(may_replace(json_report, "empty", ""));
  CHECK(may_replace(json_report, "placeholder.json", "{}\n"));
  CHECK(may_replace(npy, "z.npy", "\x93NUMPY"));
  CHECK(may_replace(raw_data, "z.bin", "{,\1"));
  CHECK(may_replace(depfile, "deps", "a.o: \\\n  a.asc\n"));
  CHECK(may_replace(csv, "table", "tile,status,rank,task_us,ub_bytes\n"));

  CHECK_FALSE(may_replace(json_report, "op.json", R"([{"op": "AddCustom"}])"));
  CHECK_FALSE(may_replace(json_report, "notes.txt", "mine"));
  CHECK_FALSE(may_replace(json_report, "empty.H", ""));
  CHECK_FALSE(may_replace(sweep_json, "report.json", report));
  CHECK_FALSE(may_replace(trace, "report.json", report));
  CHECK_FALSE(may_replace(html, "index.html", "<!doctype html><title>Mine</title>"));
  CHECK_FALSE(may_replace(csv, "measured.csv", "size,time\n1,2\n"));
  CHECK_FALSE(may_replace(raw_data, "golden.npy", "\x93NUMPY"));
  CHECK_FALSE(may_replace(raw_data, "gen_data.py", "import numpy"));
  CHECK_FALSE(may_replace(program, "build", "#!/bin/sh\n"));
  CHECK_FALSE(may_replace(depfile, "Makefile", "all: add\n"));
}

TEST_CASE("A link leads to no input, and to no other output") {
  const Workspace workspace;
  const auto input = workspace.write("input.bin", "1234");
  const auto at = [&](const char* name) { return workspace.path() / name; };
  std::filesystem::create_symlink("input.bin", at("soft.bin"));
  std::filesystem::create_hard_link(input, at("hard.bin"));
  std::filesystem::create_symlink("new.bin", at("dangling.bin"));
  const auto data = [&](const char* name) { return Output{at(name), OutputKind::raw_data, name}; };
  CHECK_THROWS_AS(check_outputs({data("soft.bin")}, {input}), InputError);
  CHECK_THROWS_AS(check_outputs({data("hard.bin")}, {input}), InputError);
  CHECK_THROWS_AS(check_outputs({data("new.bin"), data("dangling.bin")}), InputError);
  CHECK_NOTHROW(check_outputs({data("new.bin"), data("/dev/null"), data("/dev/null")}, {input}));
}

TEST_CASE("A program replaces each of its earlier reports, and none of the user's files") {
  Workspace workspace;
  for (int round = 0; round < 2; ++round) {
    REQUIRE(workspace.aivsim({"cc", source_dir() / "examples/add_256.asc", "-o", "add", "--depfile", "deps"}).status ==
            0);
    workspace.environment["AIVSIM_OPTIONS"] = "--json j --html h\n  --trace t --msprof m\n";
    CHECK(workspace.run({"./add"}).status == 0);
  }
  workspace.write("chip.toml", "schema = 1\nbase = \"910B4\"\n");
  workspace.write("linked/mine.asc", "// a, b");
  std::filesystem::create_symlink("mine.asc", workspace.path() / "linked/Memory.csv");
  for (const auto& [options, file] : {std::pair{"--json add", "add"},
                                      {"--html chip.toml", "chip.toml"},
                                      {"--json j --baseline j", "j"},
                                      {"--trace j", "j"},
                                      {"--msprof linked", "linked/mine.asc"}}) {
    const std::string before = workspace.read(file);
    workspace.environment["AIVSIM_OPTIONS"] = options;
    const CommandResult run = workspace.run({"./add"});
    INFO(options << ": " << run.errors);
    CHECK(run.status == 2);
    CHECK(run.output.empty());
    CHECK(workspace.read(file) == before);
  }
}

TEST_CASE("Options split as in a shell, which runs no command") {
  using Words = std::vector<std::string>;
  CHECK(split_shell_words(R"(--json='a b' "c\"d" e\ f)") == Words{"--json=a b", "c\"d", "e f"});
  for (const std::string word : {"", "it's $HOME", "a*;b", "\xB2\xE2"})
    CHECK(split_shell_words(shell_word(word)) == Words{word});
  for (const char* text : {"$(true)", "`true`", "'open", "a > b"}) CHECK_THROWS_AS(split_shell_words(text), InputError);
}

}  // namespace aivsim::test
