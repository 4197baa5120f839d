// Statements to add to the user's files, without changing what a branch or a loop covers.
#pragma once

#include <filesystem>
#include <map>

#include "sim/source/statements.h"

namespace aivsim::fix {

struct Insertion {
  Statement beside;
  bool after = false;
  std::vector<std::string> lines;

  bool operator==(const Insertion&) const = default;
};

/// By canonical path. Offsets are those of the files as the user has them.
using Patch = std::map<std::filesystem::path, std::vector<Insertion>>;
using Texts = std::map<std::filesystem::path, std::string>;

enum class Layout {
  /// Each statement on a line of its own, with the file's indentation and line ends.
  tidy,
  /// No line moves, so a trial's findings name the user's own lines.
  same_lines,
};

std::string with_insertions(std::string text, const std::vector<Insertion>& insertions, Layout layout);
Texts patched_texts(const Patch& patch, Layout layout);

/// For `patch -p0` in the current folder.
std::string unified_diff(const Patch& patch);

}  // namespace aivsim::fix
