// What the machine, rather than the kernel, can do to a run.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/support/catch.h"
#include "tests/support/scenario.h"
#include "tests/support/workspace.h"

namespace aivsim::test {
namespace {

namespace fs = std::filesystem;

struct SmallProgram : Workspace {
  SmallProgram() { write("a.asc", "__global__ void k() {}\nint main() { k<<<48>>>(); __builtin_printf(\"ran\"); }"); }

  void check_failure(const CommandResult& result, const std::string& message) const {
    INFO(result.errors);
    CHECK(result.status == 2);
    CHECK(contains(result.errors, message));
    check_no_drafts();
  }

  void check_no_drafts() const {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path())) {
      CHECK(entry.path().extension() != ".tmp");
      CHECK(entry.path().extension() != ".ii");
    }
  }
};

/// The command on a terminal of its own.
class TerminalRun {
 public:
  TerminalRun(const Workspace& workspace, std::vector<const char*> words)
      : terminal_(::posix_openpt(O_RDWR | O_NOCTTY)) {
    REQUIRE((::grantpt(terminal_) == 0 && ::unlockpt(terminal_) == 0));
    const fs::path command = aivsim_executable();
    words.insert(words.begin(), command.c_str());
    words.push_back(nullptr);
    const int other_end = ::open(::ptsname(terminal_), O_RDWR | O_NOCTTY);
    child_ = ::fork();
    if (child_ == 0) {
      ::setsid();
      // Opened by a session's leader, it becomes the controlling terminal.
      ::dup2(::open(::ptsname(terminal_), O_RDWR), STDERR_FILENO);
      std::signal(SIGINT, SIG_DFL);
      ::setenv("TERM", "xterm", 1);
      ::unsetenv("NO_COLOR");
      for (const auto& [name, value] : workspace.environment) ::setenv(name.c_str(), value.c_str(), 1);
      if (::chdir(workspace.path().c_str()) == 0) ::execv(words[0], const_cast<char**>(words.data()));
      ::_exit(127);
    }
    ::close(other_end);
  }
  ~TerminalRun() { ::close(terminal_); }
  TerminalRun(const TerminalRun&) = delete;
  TerminalRun& operator=(const TerminalRun&) = delete;

  /// False if every process lets go of the terminal first.
  bool shows(const std::string& text) {
    for (char character = 0; !contains(screen_, text); screen_ += character) {
      if (::read(terminal_, &character, 1) != 1) return false;
    }
    return true;
  }

  void check_ends_at_control_c() {
    REQUIRE(::write(terminal_, "\x03", 1) == 1);
    CHECK(shows("aivsim: interrupted"));
    int status = 0;
    ::waitpid(child_, &status, 0);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGINT));
  }

 private:
  int terminal_;
  pid_t child_ = 0;
  std::string screen_;
};

}  // namespace

TEST_CASE("Without a compiler the user is told what to install") {
  SmallProgram workspace;
  workspace.environment = {{"PATH", workspace.path()}, {"AIVSIM_CXX", ""}};
  workspace.check_failure(workspace.aivsim({"run", "a.asc"}), "there is none in PATH: install it (apt install clang-");
  workspace.environment = {{"AIVSIM_CXX", "clang++-99"}};
  workspace.check_failure(workspace.aivsim({"run", "a.asc"}), "'clang++-99', which is not installed");
  workspace.environment = {{"AIVSIM_CXX", "true"}};
  workspace.check_failure(workspace.aivsim({"run", workspace.write("host.cpp", "int main() {}")}),
                          "is no C++ compiler");
}

TEST_CASE("An output or a cache that cannot be written is found before the program runs") {
  SmallProgram workspace;
  for (const char* option : {"--json", "--html", "--trace", "--msprof"}) {
    const CommandResult run = workspace.aivsim({"run", "a.asc", option, "a.asc/report"});
    workspace.check_failure(run, "a.asc/report");
    CHECK(run.output.empty());
  }
  workspace.check_failure(workspace.aivsim({"cc", "a.asc", "-o", "absent/a"}), "cannot write absent/a");
  workspace.environment["AIVSIM_CACHE"] = "a.asc/cache";
  workspace.check_failure(workspace.aivsim({"run", "a.asc"}), "name another folder in AIVSIM_CACHE");
}

TEST_CASE("A full disk leaves the old report, and nothing half written") {
  SmallProgram workspace;
  workspace.environment["AIVSIM_CACHE"] = workspace.path() / "cache";
  const auto with_little_room = [&] {
    return workspace.run({"prlimit", "--fsize=2000", aivsim_executable(), "run", "a.asc", "--json", "r.json"});
  };
  workspace.write("r.json", "old");
  workspace.check_failure(with_little_room(), "File too large");
  workspace.check_failure(workspace.aivsim({"run", "a.asc", "--json", "/dev/full"}), "No space left on device");
  workspace.check_failure(with_little_room(), "r.json: File too large");
  CHECK(workspace.read("r.json") == "old");
}

TEST_CASE("An output keeps its link and its permissions") {
  const Workspace workspace;
  const fs::path link = workspace.path() / "link";
  const fs::path file = workspace.path() / "file";
  fs::create_symlink("file", link);
  write_file(link, "first");
  CHECK(fs::is_symlink(link));
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(file, owner_only);
  write_file(link, "second");
  CHECK(read_file(file) == "second");
  CHECK(fs::status(file).permissions() == owner_only);
}

TEST_CASE("A long launch shows its progress on a terminal, and Ctrl-C ends it") {
  const SmallProgram workspace;
  workspace.write("a.asc",
                  "#include <unistd.h>\n__global__ void slow() { sleep(300); }\nint main() { slow<<<3>>>(); }");
  TerminalRun run(workspace, {"run", "a.asc", "--json", "r.json"});
  CHECK(run.shows("launch 1, slow: 0 of 3 blocks done"));
  run.check_ends_at_control_c();
  CHECK_FALSE(workspace.has("r.json"));
}

TEST_CASE("Ctrl-C names the line and the block that were running, and prints the findings so far") {
  const SmallProgram workspace;
  workspace.write("a.asc", R"(#include "kernel_operator.h"
    using namespace AscendC;
    __global__ void endless() {
      for (int times = 0; times < 2; ++times) SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
      if (GetBlockIdx() != 1) return;
      for (;;) PipeBarrier<PIPE_V>();
    }
    int main() { endless<<<3>>>(); })");
  TerminalRun run(workspace, {"run", "a.asc", "--max-cycles", "1000000000000"});
  REQUIRE(run.shows("launch 1, endless"));
  run.check_ends_at_control_c();
  CHECK(run.shows("flag-set-twice"));
  CHECK(run.shows("a.asc:6: endless was running this line, in block 1 of 3"));
}

TEST_CASE("Ctrl-C during a compilation leaves no process and no draft") {
  SmallProgram workspace;
  write_file(workspace.path() / "clang-slow",
             "#!/bin/sh\n[ \"$1\" = -c ] || exec clang++ \"$@\"\necho $$ > \"$PID_FILE\"\n"
             "echo compiler started > /dev/tty\nexec sleep 300\n",
             FileKind::program);
  workspace.environment = {{"AIVSIM_CXX", workspace.path() / "clang-slow"},
                           {"AIVSIM_CACHE", workspace.path() / "cache"},
                           {"PID_FILE", workspace.path() / "pid"}};
  TerminalRun run(workspace, {"run", "a.asc"});
  REQUIRE(run.shows("compiler started"));
  CHECK(run.shows("aivsim: compiling"));
  run.check_ends_at_control_c();
  workspace.check_no_drafts();
  // A process that has ended has no program, even while it waits to be reaped.
  CHECK_FALSE(fs::exists("/proc/" + std::to_string(std::stoi(workspace.read("pid"))) + "/exe"));
}

}  // namespace aivsim::test
