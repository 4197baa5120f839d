#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/learn/exercise.h"
#include "sim/learn/language_option.h"

namespace aivsim::learn {
namespace {

constexpr const char* lesson_folder = "aivsim-lessons";

/// The current folder, if the learner has gone into theirs, under whatever name.
std::filesystem::path learners_folder() {
  std::error_code ignored;
  const auto is_here = [&](const Lesson& lesson) {
    return std::filesystem::exists(fmt::format("{}.asc", lesson.name), ignored);
  };
  const bool holds_lessons =
      std::filesystem::exists(host_header_name, ignored) && std::ranges::any_of(lessons(), is_here);
  return holds_lessons || std::filesystem::current_path(ignored).filename() == lesson_folder ? "" : lesson_folder;
}

/// Never replaces a file: it may hold the learner's work.
std::filesystem::path hand_out(const std::string& name, std::string_view contents) {
  const std::filesystem::path folder = learners_folder();
  std::error_code problem;
  if (!folder.empty()) std::filesystem::create_directory(folder, problem);
  if (problem) throw InputError(fmt::format("cannot make the folder {}: {}", lesson_folder, problem.message()));
  if (!std::filesystem::exists(folder / name, problem)) write_file(folder / name, contents);
  return folder / name;
}

class LearnSubcommand : public command::Subcommand {
 public:
  void declare(command::Syntax& syntax) override {
    syntax.inputs("LESSON", "A lesson's number or name; without one, the lessons are listed", names_, 0, 1);
    syntax.flag("--check", "Only run your copy of the kernel; the status is 0 once the exercise is solved",
                [this] { check_ = true; });
    syntax.flag("--solution", "Show and run a solved kernel", [this] { solution_ = true; });
    declare_language(syntax, language_);
    syntax.text("--html", "FILE", "Write the run's timeline page", html_file_);
    syntax.example("aivsim learn 1", "read the first lesson, and get its kernel in ./aivsim-lessons");
    syntax.example("aivsim learn 1 --check", "check your edit");
  }

  int run() override {
    if (names_.empty()) return list();
    const Lesson& lesson = lesson_named(names_.front());
    hand_out(std::string(host_header_name), host_header());
    const auto source =
        hand_out(fmt::format("{}{}.asc", lesson.name, solution_ ? "-solved" : ""), kernel_of(lesson, solution_));
    if (solution_) show_kernel(source);
    if (check_ || solution_) return judge(lesson, source, try_exercise(lesson, source, html_file_));

    const LessonText text = text_of(lesson, language_);
    fmt::print("{}\n{}\n", text.title, text.before_run);
    show_kernel(source);
    wait_for_prediction();
    const auto problem = try_exercise(lesson, source, html_file_);
    fmt::print("{}\n", text.after_run);
    judge(lesson, source, problem);
    return 0;
  }

 private:
  const char* in_language(const char* english, const char* chinese) const {
    return language_ == Language::chinese ? chinese : english;
  }

  int list() const {
    for (const Lesson& lesson : lessons()) fmt::print("  {:<20}{}\n", lesson.name, text_of(lesson, language_).title);
    fmt::print("\n{}\n",
               in_language("Start with: aivsim learn 1    (中文: --lang zh)", "从这里开始：aivsim learn 1 --lang zh"));
    return 0;
  }

  static void show_kernel(const std::filesystem::path& source) {
    const std::string text = read_file(source);
    fmt::print("{}:\n\n{}\n", source.string(), text.substr(0, text.find(main_start)));
  }

  void wait_for_prediction() const {
    if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return;
    fmt::print("{}", in_language("Make your prediction, then press Enter to run it. ", "先做出预测，再按回车运行。"));
    std::fflush(stdout);
    for (int typed = 0; typed != '\n' && typed != EOF;) typed = std::getchar();
  }

  int judge(const Lesson& lesson, const std::filesystem::path& source, const std::optional<Bilingual>& problem) const {
    const auto number = &lesson - lessons().data() + 1;
    if (problem) {
      fmt::print(fmt::runtime(in_language("Not solved yet: {}.\nEdit {}, then run: aivsim learn {} --check\n",
                                          "尚未完成：{}。\n请修改 {}，然后运行：aivsim learn {} --check --lang zh\n")),
                 problem->in(language_), source.string(), number);
      return 1;
    }
    const bool is_last = &lesson == &lessons().back();
    fmt::print(fmt::runtime(is_last ? in_language("Solved. That was the last lesson.\n", "已完成。这是最后一课。\n")
                                    : in_language("Solved. Next: aivsim learn {}\n",
                                                  "已完成。下一课：aivsim learn {} --lang zh\n")),
               number + 1);
    return 0;
  }

  std::vector<std::string> names_;
  std::string html_file_;
  Language language_ = Language::english;
  bool check_ = false;
  bool solution_ = false;
};

const command::Registration<LearnSubcommand> learn_registration("learn", "Ten lessons on buffers, syncs and streams");

}  // namespace
}  // namespace aivsim::learn
