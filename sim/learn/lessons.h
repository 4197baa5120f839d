// The course: its texts and kernels are the files of examples/lessons.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sim/common/language.h"

namespace aivsim::learn {

/// What a run must show, beyond a right result from Vector with no error or warning.
struct Goal {
  /// The floats that the kernels store, so that a smaller problem is no solution.
  uint64_t elements = 0;
  uint64_t cores = 1;
  /// Events that must be waited for. Where there are any, PIPE_ALL may stand only at the kernel's end.
  std::array<std::string_view, 2> flags{};
  bool flags_from_queue = false;
  bool loads_while_computing = false;
  uint64_t most_cycles = UINT64_MAX;
  uint64_t most_vector_cycles = UINT64_MAX;
  uint64_t most_scalar_accesses = UINT64_MAX;
};

struct Lesson {
  /// "3-flags": its number, and its files' name.
  std::string_view name;
  Goal goal;
};

struct LessonText {
  std::string title;
  /// Up to and including the question.
  std::string before_run;
  /// The answer and the exercise.
  std::string after_run;
};

std::span<const Lesson> lessons();
/// By number, by word or by both. Throws InputError.
const Lesson& lesson_named(const std::string& name);

LessonText text_of(const Lesson& lesson, Language language);
std::string kernel_of(const Lesson& lesson, bool solved);
/// Where a lesson's `main` starts; all that the learner reads and edits stands before it.
inline constexpr std::string_view main_start = "\nint main(";

inline constexpr std::string_view host_header_name = "example_host.h";
std::string_view host_header();

}  // namespace aivsim::learn
