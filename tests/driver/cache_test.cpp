#include "sim/driver/cache.h"

#include <thread>

#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace aivsim::test {
namespace {

namespace fs = std::filesystem;

/// A program of two sources, an empty cache, and a compiler that counts its compilations.
struct CountingWorkspace : Workspace {
  CountingWorkspace() {
    write_file(path() / "clang-counter",
               "#!/bin/sh\ncase \"$*\" in *unit.ii*) printf x >> \"$COUNT\" ;; esac\nexec clang++ \"$@\"\n",
               FileKind::program);
    environment = {{"AIVSIM_CXX", path() / "clang-counter"}, {"AIVSIM_CACHE", cache}, {"COUNT", write("count", "")}};
    write("value.h", "#define VALUE 1\n");
    write("value.cpp", "#include \"value.h\"\nint value() { return VALUE + EXTRA; }");
    write("main.cpp", "int value();\nint main() { __builtin_printf(\"%d\", value()); }");
  }

  CommandResult run_program(const std::string& extra = "0") const {
    return aivsim({"run", "main.cpp", "value.cpp", "-DEXTRA=" + extra});
  }
  size_t compilations() const { return read("count").size(); }

  fs::path cache = path() / "cache";
};

}  // namespace

TEST_CASE("Only the sources that a change reaches are compiled again") {
  const CountingWorkspace workspace;
  CHECK(workspace.run_program().output == "1");
  CHECK(workspace.run_program().output == "1");
  CHECK(workspace.compilations() == 2);

  const auto stamp = fs::last_write_time(workspace.path() / "value.h");
  fs::last_write_time(workspace.write("value.h", "#define VALUE 2\n"), stamp);
  CHECK(workspace.run_program().output == "2");
  CHECK(workspace.run_program("5").output == "7");
  CHECK(workspace.compilations() == 4);
}

TEST_CASE("Two runs at once share one compilation") {
  const CountingWorkspace workspace;
  CommandResult second;
  std::thread other([&] { second = workspace.run_program(); });
  const CommandResult first = workspace.run_program();
  other.join();
  CHECK(first.output + second.output == "11");
  CHECK(workspace.compilations() == 2);
}

TEST_CASE("The cache is private to its user") {
  const CountingWorkspace workspace;
  const auto is_private = [](const fs::path& path) {
    return (fs::status(path).permissions() & (fs::perms::group_all | fs::perms::others_all)) == fs::perms::none;
  };
  REQUIRE(workspace.run_program().status == 0);
  CHECK(is_private(workspace.cache));
  for (const fs::directory_entry& entry : fs::directory_iterator(workspace.cache)) {
    CHECK((entry.file_size() == 0 || is_private(entry)));
  }

  fs::permissions(workspace.cache, fs::perms::all);
  const CommandResult refused = workspace.run_program();
  CHECK(refused.status == 2);
  CHECK(contains(refused.errors, "other users can write to it"));
}

TEST_CASE("Trimming removes what was used longest ago, and only the cache's own") {
  const Workspace workspace;
  ::setenv("AIVSIM_CACHE", workspace.path().c_str(), 1);
  const Cache cache;
  const auto aged = [](const fs::path& path, int hours) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours));
    return path;
  };
  const auto entry = [&](const std::string& name) {
    return cache.get(digest_of({&name, 1}) + ".o", [](const fs::path& draft) { write_file(draft, "0123456789"); });
  };
  const fs::path oldest = aged(entry("a"), 9), old = aged(entry("b"), 5), in_use = entry("c");
  const fs::path foreign = aged(workspace.write("aivsim-results.tar", "mine"), 99);
  workspace.write("trimmed", "mine");

  cache.trim(25);
  CHECK((!fs::exists(oldest) && fs::exists(old)));
  cache.trim(0);
  CHECK((!fs::exists(old) && fs::exists(in_use) && fs::exists(foreign)));
  CHECK(workspace.read("trimmed") == "mine");
}

TEST_CASE("An entry that is damaged in any way is made again, and a whole one is not") {
  const Workspace workspace;
  ::setenv("AIVSIM_CACHE", workspace.path().c_str(), 1);
  const Cache cache;
  const std::function<void(const fs::path&)> damages[]{
      [](const fs::path& file) { fs::resize_file(file, 2); }, [](const fs::path& file) { fs::remove(file); },
      [](const fs::path& file) { fs::permissions(file, fs::perms::owner_read); },
      [](const fs::path& file) {
        const auto stamp = fs::last_write_time(file);
        write_file(file, "whale", FileKind::program);
        fs::last_write_time(file, stamp);
      },
      [](const fs::path& file) {
        fs::remove(file);
        fs::create_directories(file / "below");
      }};
  for (const std::string kind : {".exe", ".headers"}) {
    const auto file_in = [&](const fs::path& entry) { return kind == ".exe" ? entry : entry / "sub/a.h"; };
    size_t made = 0;
    const auto get = [&] {
      return file_in(cache.get(digest_of({&kind, 1}) + kind, [&](const fs::path& draft) {
        ++made;
        fs::create_directories(file_in(draft).parent_path());
        write_file(file_in(draft), "whole", FileKind::program);
      }));
    };
    for (const auto& damage : damages) {
      damage(get());
      CHECK(read_file(get()) == "whole");
    }
    CHECK(made == 1 + std::size(damages));
  }
}

}  // namespace aivsim::test
