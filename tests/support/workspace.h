// Runs the aivsim command as a user would, in a folder of its own.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/common/files.h"
#include "sim/common/process.h"

namespace aivsim::test {

std::filesystem::path aivsim_executable();

/// Makes `compile` in this process, and in those that it starts, use the cache under the build folder.
void use_test_cache();

bool contains(std::string_view text, std::string_view part);

class Workspace {
 public:
  Workspace();

  const std::filesystem::path& path() const { return folder_.path(); }
  /// Makes the file's folders too, and returns its full path.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;
  std::string read(const std::filesystem::path& name) const;
  bool has(const std::filesystem::path& name) const;

  /// Runs any program here.
  CommandResult run(std::vector<std::string> words) const;
  /// Sources that are named by their full path in the checkout are compiled once for all tests.
  CommandResult aivsim(std::vector<std::string> arguments) const;

  /// Added to that of each program.
  std::map<std::string, std::string> environment;

 private:
  TemporaryFolder folder_;
};

}  // namespace aivsim::test
