#include <deque>
#include <fstream>
#include <thread>

#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/workspace.h"

namespace aivsim::test {
namespace {

namespace fs = std::filesystem;

/// A program that prints VALUE from late/deep/value.h, and a compiler that counts how often it is started.
struct RecordedWorkspace : Workspace {
  RecordedWorkspace() {
    write_compiler("");
    environment = {{"AIVSIM_CXX", path() / "clang-counter"}, {"COUNT", write("count", "")}};
    for (const char* folder : {"early/deep", "late/deep", "source"}) fs::create_directories(path() / folder);
    write("late/deep/value.h", "#ifndef VALUE\n#define VALUE 1\n#endif\n");
    write("source/main.cpp", "#include \"deep/value.h\"\nint main() { __builtin_printf(\"%d\", VALUE); }");
  }

  void write_compiler(const std::string& flags) const {
    write_file(path() / "clang-counter", "#!/bin/sh\nprintf x >> \"$COUNT\"\nexec clang++ \"$@\" " + flags + "\n",
               FileKind::program);
  }
  void write_two(const fs::path& header) const {
    fs::create_directories((path() / header).parent_path());
    write(header, "#define VALUE 2\n");
  }
  std::string printed() const { return aivsim(words).output; }

  std::vector<std::string> words{"run", "source/main.cpp", "-Imissing", "-Iearly", "-Ilate"};
};

}  // namespace

TEST_CASE("An unchanged build starts no compiler, and no change is missed for it") {
  using Change = std::function<void(RecordedWorkspace&)>;
  const std::map<std::string, Change> changes{
      {"a header keeps its size and its date",
       [](auto& space) {
         const fs::path header = space.path() / "late/deep/value.h";
         const auto date = fs::last_write_time(header);
         std::ofstream(header) << "#ifndef VALUE\n#define VALUE 2\n#endif\n";
         fs::last_write_time(header, date);
       }},
      {"a header appears in an earlier folder", [](auto& space) { space.write_two("early/deep/value.h"); }},
      {"a header appears beside the source", [](auto& space) { space.write_two("source/deep/value.h"); }},
      {"a missing folder appears", [](auto& space) { space.write_two("missing/deep/value.h"); }},
      {"a folder becomes a link",
       [](auto& space) {
         space.write_two("other/deep/value.h");
         fs::rename(space.path() / "late", space.path() / "old");
         fs::create_directory_symlink("other", space.path() / "late");
       }},
      {"a define", [](auto& space) { space.words.emplace_back("-DVALUE=2"); }},
      {"the compiler", [](auto& space) { space.write_compiler("-DVALUE=2"); }},
  };
  std::deque<RecordedWorkspace> workspaces(changes.size());
  RecordedWorkspace climbing;
  fs::create_directories(climbing.path() / "early/in");
  climbing.write("source/main.cpp", "#include \"../deep/value.h\"\nint main() { __builtin_printf(\"%d\", VALUE); }");
  climbing.words = {"run", "source/main.cpp", "-Iearly/in", "-Ilate/deep"};
  RecordedWorkspace asking;
  asking.write(
      "late/deep/value.h",
      "#define VALUE (1 + EXTRA)\n#if __has_include(\"extra.h\")\n#define EXTRA 1\n#else\n#define EXTRA 0\n#endif\n");
  // Files that were changed just now are not recorded.
  std::this_thread::sleep_for(std::chrono::seconds(3));

  auto workspace = workspaces.begin();
  for (const auto& [name, change] : changes) {
    INFO(name);
    REQUIRE(workspace->printed() == "1");
    const std::string starts = workspace->read("count");
    workspace->write("source/notes.txt", "no header");
    CHECK(workspace->printed() == "1");
    CHECK(workspace->read("count") == starts);
    change(*workspace);
    CHECK(workspace++->printed() == "2");
  }
  // A path with ".." leads only where its next names do, not through all that lies above.
  REQUIRE(climbing.printed() == "1");
  const std::string starts = climbing.read("count");
  climbing.write_two("early/deep/late/value.h");
  CHECK(climbing.printed() == "1");
  CHECK(climbing.read("count") == starts);
  climbing.write_two("early/deep/value.h");
  CHECK(climbing.printed() == "2");

  CHECK(asking.printed() == "1");
  asking.write("early/extra.h", "");
  CHECK(asking.printed() == "2");
}

TEST_CASE("Precompiled headers change neither a kernel's report nor a compiler's error") {
  Workspace workspace;
  workspace.environment = {{"AIVSIM_CACHE", workspace.path() / "cache"}};
  const std::string add = read_file(source_dir() / "examples/add_256.asc");
  const auto run_with = [&](const std::string& tail) {
    return workspace.aivsim({"run", workspace.write("add.asc", add + tail), "-I", source_dir() / "examples"});
  };
  const auto is_precompiled = [](const fs::directory_entry& entry) {
    return entry.path().extension() == ".pch" && entry.file_size() > 0;
  };
  const auto has_precompiled = [&] {
    return std::ranges::any_of(fs::directory_iterator(workspace.path() / "cache"), is_precompiled);
  };
  const CommandResult plain = run_with("");
  REQUIRE(plain.status == 0);
  CHECK_FALSE(has_precompiled());
  CHECK(run_with("int unused;").errors == plain.errors);
  CHECK(has_precompiled());
  CHECK(run_with("int unused = missing;").errors.find("undeclared identifier 'missing'") != std::string::npos);
}

}  // namespace aivsim::test
