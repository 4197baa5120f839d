// Runs a lesson's kernel, and judges it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "sim/learn/lessons.h"

namespace aivsim::learn {

/// Shows the program's output and its report. Returns why the exercise is not solved yet, if it is not.
std::optional<Bilingual> try_exercise(const Lesson& lesson, const std::filesystem::path& source,
                                      const std::string& html_file);

}  // namespace aivsim::learn
