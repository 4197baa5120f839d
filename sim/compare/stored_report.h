// What a comparison needs of a JSON report. Those of version 0.1 have no text for their lines.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "isa/machine.h"

namespace aivsim::compare {

struct StoredLine {
  /// Without its folders.
  std::string file;
  int line = 0;
  std::string text;
};

/// A line's share of the critical path, on all pipes.
struct PathLine : StoredLine {
  int64_t cycles = 0;
};

struct StoredFinding {
  std::string code, severity, message;
  StoredLine at;
};

struct StoredLaunch {
  std::string kernel;
  int64_t blocks = 0;
  double task_us = 0;
  bool completed = true;
  /// Empty if it did not complete.
  std::string bound, verdict;
  /// These are of the slowest core.
  int64_t cycles = 0;
  int64_t ub_bytes = 0;
  std::array<int64_t, isa::pipe_count> busy{};
  std::vector<PathLine> path;
};

struct StoredReport {
  /// What its times depend on, in words.
  std::string conditions;
  bool has_failed = false;
  bool has_texts = false;
  std::vector<StoredLaunch> launches;
  /// One for each code and line.
  std::vector<StoredFinding> findings;

  /// Throws InputError.
  static StoredReport read(const std::filesystem::path& path);
};

}  // namespace aivsim::compare
