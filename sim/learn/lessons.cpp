#include "sim/learn/lessons.h"

#include <fmt/core.h>

#include <array>
#include <map>
#include <sstream>

#include "isa/input_error.h"

namespace aivsim {
const std::map<std::string_view, std::string_view>& example_files();
}

namespace aivsim::learn {
namespace {

constexpr std::array course{
    Lesson{"1-memory", {.elements = 256}},
    Lesson{"2-elements", {.elements = 256, .most_vector_cycles = 40}},
    Lesson{"3-flags", {.elements = 256, .flags = {"MTE2_V", "V_MTE3"}}},
    Lesson{"4-hidden-race", {.elements = 256, .flags = {"MTE2_V"}}},
    Lesson{"5-tiling", {.elements = 65536, .flags = {"V_MTE2", "MTE3_V"}}},
    Lesson{"6-double-buffering", {.elements = 65536, .loads_while_computing = true, .most_cycles = 11000}},
    Lesson{"7-queues", {.elements = 65536, .flags = {"V_MTE3"}, .flags_from_queue = true}},
    Lesson{"8-cores", {.elements = 1000, .cores = 4}},
    Lesson{"9-streams", {.elements = 512}},
    Lesson{"10-scalar-loops", {.elements = 4096, .most_scalar_accesses = 16}},
};

std::string_view lesson_file(const Lesson& lesson, std::string_view ending) {
  return example_files().at(fmt::format("lessons/{}{}", lesson.name, ending));
}

}  // namespace

std::span<const Lesson> lessons() { return course; }

const Lesson& lesson_named(const std::string& name) {
  for (const Lesson& lesson : course) {
    const size_t dash = lesson.name.find('-');
    if (name == lesson.name || name == lesson.name.substr(0, dash) || name == lesson.name.substr(dash + 1))
      return lesson;
  }
  throw InputError(fmt::format(
      "there is no lesson `{}`; give a number from 1 to {}, or run `aivsim learn` for the list", name, course.size()));
}

// A text is a title line, the lesson, a rule, and what to read after the run.
LessonText text_of(const Lesson& lesson, Language language) {
  constexpr std::string_view heading = "# ", rule = "\n---\n";
  const std::string_view page = lesson_file(lesson, language == Language::chinese ? ".zh.md" : ".md");
  const size_t title_end = page.find('\n');
  const size_t rule_at = page.find(rule);
  return {std::string(page.substr(heading.size(), title_end - heading.size())),
          std::string(page.substr(title_end + 1, rule_at - title_end - 1)),
          std::string(page.substr(rule_at + rule.size()))};
}

// One file holds both forms, parted by #ifdef SOLVED. The learner sees only one of them.
std::string kernel_of(const Lesson& lesson, bool solved) {
  std::istringstream lines{std::string(lesson_file(lesson, ".asc"))};
  std::string kernel;
  bool kept = true;
  for (std::string line; std::getline(lines, line);) {
    if (line == "#ifdef SOLVED") {
      kept = solved;
    } else if (line == "#else") {
      kept = !solved;
    } else if (line == "#endif") {
      kept = true;
    } else if (kept) {
      kernel.append(line).append("\n");
    }
  }
  return kernel;
}

std::string_view host_header() { return example_files().at(host_header_name); }

}  // namespace aivsim::learn
