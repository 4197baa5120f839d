// The commands of a CMakeLists.txt, as written: nothing is evaluated.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace aivsim::project {

struct CMakeCommand {
  /// In lower case.
  std::string name;
  /// Without their quotes.
  std::vector<std::string> words;
  std::filesystem::path file;
  int line = 0;
  /// It stands in an `if`, so it may not run.
  bool conditional = false;

  /// The word after `keyword`, or empty.
  std::string value_of(std::string_view keyword) const;
  /// The words from `keyword` to the next word in capitals.
  std::vector<std::string> values_of(std::string_view keyword) const;
};

/// Empty if there is no such file. Text that is no command is passed over.
std::vector<CMakeCommand> read_cmake_commands(const std::filesystem::path& file);

}  // namespace aivsim::project
