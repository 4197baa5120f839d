// Every lesson, broken and solved, and the figures that its texts quote.
#include <fmt/core.h>

#include <regex>
#include <set>

#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"
#include "tests/support/proposed_flags.h"

namespace aivsim::test {
namespace {

class LessonRuns {
 public:
  explicit LessonRuns(std::string name) : name_(std::move(name)) {}

  Simulated run(std::vector<std::string> options = {}) const {
    options.push_back(file(".asc"));
    options.push_back(fmt::format("-I{}", (source_dir() / "examples").string()));
    return simulate(Workspace(), options);
  }

  Simulated solved(std::vector<std::string> options = {}) const {
    options.emplace_back("-DSOLVED");
    Simulated result = run(options);
    CAPTURE(result.errors);
    CHECK(result.status == 0);
    CHECK(result.codes().empty());
    return result;
  }

  /// Both texts have `figure`, followed by its unit in their language.
  void check_quoted(int64_t figure, const char* english, const char* chinese) const {
    CAPTURE(figure, english);
    CHECK(contains(read_file(file(".md")), fmt::format(" {} {}", figure, english)));
    CHECK(contains(read_file(file(".zh.md")), fmt::format("{} {}", figure, chinese)));
  }

  /// Both texts have a figure within a tenth of these cycles.
  void check_about(int64_t cycles) const {
    for (const auto& [ending, pattern] : {std::pair{".md", "about (\\d+) cycles"}, {".zh.md", "约 (\\d+) 个周期"}}) {
      const std::string text = read_file(file(ending));
      const std::regex quoted(pattern);
      CAPTURE(cycles, ending);
      CHECK(std::any_of(std::sregex_iterator(text.begin(), text.end(), quoted), std::sregex_iterator(),
                        [&](const auto& match) { return std::abs(std::stoi(match[1]) - cycles) * 10 <= cycles; }));
    }
  }

  std::string file(const char* ending) const { return source_dir() / "examples/lessons" / (name_ + ending); }

 private:
  std::string name_;
};

Json first_core(const Simulated& run) { return run.report["launches"][0]["cores"][0]; }
int64_t pipe_figure(const Simulated& run, const char* pipe, const char* key) {
  return first_core(run)["pipes"][pipe][key].integer();
}

int64_t errors_in(const Simulated& run) {
  const auto findings = run.findings();
  return std::count_if(findings.begin(), findings.end(),
                       [](const Json& finding) { return finding["severity"].text() == "error"; });
}

TEST_CASE("Lesson 1: a result stays in UB until MTE3 copies it out") {
  const LessonRuns lesson("1-memory");
  const Simulated broken = lesson.run();
  CHECK(broken.status == 3);
  lesson.check_quoted(pipe_figure(broken, "MTE3", "instructions"), "instructions", "条指令");
  lesson.check_quoted(first_core(broken)["ub_bytes"].integer(), "bytes", "字节");
  lesson.solved();
}

TEST_CASE("Lesson 2: one long Add beats many short ones") {
  const LessonRuns lesson("2-elements");
  const Simulated broken = lesson.run();
  lesson.check_quoted(pipe_figure(broken, "V", "instructions"), "instructions", "条指令");
  lesson.check_about(pipe_figure(broken, "V", "busy"));
  lesson.check_quoted(pipe_figure(lesson.solved(), "V", "busy"), "cycles", "个周期");
}

TEST_CASE("Lesson 3: without the forward flags the result is wrong") {
  const LessonRuns lesson("3-flags");
  const Simulated broken = lesson.run();
  CHECK(broken.report["program_exit"].integer() == 1);
  CHECK(proposed_flags(broken, "read-after-write") == std::set<std::string>{"MTE2_V", "V_MTE3"});
  lesson.check_quoted(errors_in(broken), "races", "处竞争");
  lesson.solved();
}

TEST_CASE("Lesson 4: a hidden race gives the right result, until the quoted seed") {
  const LessonRuns lesson("4-hidden-race");
  const Simulated broken = lesson.run();
  CHECK(broken.report["program_exit"].integer() == 0);
  lesson.check_quoted(errors_in(broken), "race", "处竞争");
  for (const char* ending : {".md", ".zh.md"}) {
    const std::string text = read_file(lesson.file(ending));
    const std::string seed = std::to_string(std::stoi(text.substr(text.find(' ', text.find("--jitter")))));
    CHECK(lesson.run({"--jitter", seed}).report["program_exit"].integer() == 1);
    lesson.solved({"--jitter", seed});
  }
}

TEST_CASE("Lesson 5: a reused buffer needs the backward flags") {
  const LessonRuns lesson("5-tiling");
  CHECK(proposed_flags(lesson.run(), "write-after-read") == std::set<std::string>{"V_MTE2", "MTE3_V"});
  lesson.solved();
}

TEST_CASE("Lesson 6: a second set of buffers trades UB for time") {
  const LessonRuns lesson("6-double-buffering");
  for (const Simulated& run : {lesson.run(), lesson.solved()}) {
    lesson.check_about(first_core(run)["cycles"].integer());
    lesson.check_quoted(first_core(run)["ub_bytes"].integer(), "bytes", "字节");
    CHECK(pipe_figure(run, "MTE2", "busy") > pipe_figure(run, "MTE3", "busy"));
    CHECK(pipe_figure(run, "MTE2", "busy") > pipe_figure(run, "V", "busy"));
  }
}

TEST_CASE("Lesson 7: EnQue and DeQue are the forward flag") {
  const LessonRuns lesson("7-queues");
  CHECK(proposed_flags(lesson.run(), "read-after-write") == std::set<std::string>{"V_MTE3"});
  lesson.solved();
}

TEST_CASE("Lesson 8: DataCopy drops a tail") {
  const LessonRuns lesson("8-cores");
  const Simulated broken = lesson.run();
  CHECK(broken.codes() == std::vector<std::string>{"truncated-copy"});
  CHECK(contains(broken.output, "element 248 "));
  lesson.check_quoted(248, "of its", "的元素");
  lesson.solved();
}

TEST_CASE("Lesson 9: neither another stream nor the host waits for a launch") {
  const LessonRuns lesson("9-streams");
  const Simulated broken = lesson.run();
  CHECK(broken.report["program_exit"].integer() == 0);
  CHECK(broken.codes() == std::vector<std::string>(2, "stream-race"));
  lesson.check_quoted(errors_in(broken), "races", "处竞争");
  lesson.solved();
}

TEST_CASE("Lesson 10: vector code beats a scalar loop many times over") {
  const LessonRuns lesson("10-scalar-loops");
  const Simulated loop = lesson.run();
  CHECK(loop.status == 0);
  CHECK(loop.report["launches"][0]["verdict"]["bound"].text() == "Scalar");
  lesson.check_quoted(pipe_figure(loop, "V", "instructions"), "instructions", "条指令");
  CHECK(first_core(loop)["cycles"].integer() > 10 * first_core(lesson.solved())["cycles"].integer());
}

TEST_CASE("learn hands out a lesson, keeps the learner's edit, and judges it") {
  const Workspace workspace;
  const CommandResult lesson = workspace.aivsim({"learn", "2", "--lang", "zh"});
  CHECK(lesson.status == 0);
  CHECK(contains(lesson.output, "尚未完成：Vector 忙了"));
  CHECK_FALSE(contains(lesson.output, "SOLVED"));
  CHECK(workspace.aivsim({"learn", "elements", "--check"}).status == 1);

  CHECK(workspace.aivsim({"learn", "2", "--solution"}).status == 0);
  workspace.write("aivsim-lessons/2-elements.asc", workspace.read("aivsim-lessons/2-elements-solved.asc"));
  CHECK(workspace.aivsim({"learn", "2", "--html", "aivsim-lessons/2-elements.asc"}).status == 2);
  const CommandResult check = workspace.aivsim({"learn", "2", "--check", "--lang", "en"});
  CHECK(check.status == 0);
  CHECK(contains(check.output, "Next: aivsim learn 3"));
}

TEST_CASE("learn lists its lessons in both languages, and refuses one that does not exist") {
  const Workspace workspace;
  CHECK(contains(workspace.aivsim({"learn", "--lang", "en"}).output, "Many cores, tails and alignment"));
  CHECK(contains(workspace.aivsim({"learn", "--lang", "zh"}).output, "多核、尾块与对齐"));
  const CommandResult unknown = workspace.aivsim({"learn", "11"});
  CHECK(unknown.status == 2);
  CHECK(contains(unknown.errors, "no lesson `11`"));
}

}  // namespace
}  // namespace aivsim::test
