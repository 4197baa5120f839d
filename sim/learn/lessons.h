// The course: its texts and kernels are the files of examples/lessons.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sim/common/language.h"

namespace aivsim::learn {

struct Lesson {
  /// "3-flags": its number, and its files' name.
  std::string_view name;
  /// Beyond a right result with no error or warning, the exercise may ask for speed.
  uint64_t most_cycles = UINT64_MAX;
  uint64_t most_vector_cycles = UINT64_MAX;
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

inline constexpr std::string_view host_header_name = "example_host.h";
std::string_view host_header();

}  // namespace aivsim::learn
