#include "tests/support/workspace.h"

#include "tests/support/paths.h"

namespace aivsim::test {

std::filesystem::path aivsim_executable() { return build_dir() / "bin/aivsim"; }

void use_test_cache() { ::setenv("AIVSIM_CACHE", (build_dir() / "test-cache").c_str(), 1); }

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

Workspace::Workspace() { use_test_cache(); }

std::filesystem::path Workspace::write(const std::filesystem::path& name, std::string_view contents) const {
  std::filesystem::path file = path() / name;
  std::filesystem::create_directories(file.parent_path());
  write_file(file, contents);
  return file;
}

std::string Workspace::read(const std::filesystem::path& name) const { return read_file(path() / name); }

bool Workspace::has(const std::filesystem::path& name) const { return std::filesystem::exists(path() / name); }

CommandResult Workspace::run(std::vector<std::string> words) const {
  return run_command({.words = std::move(words), .folder = path(), .environment = environment, .timeout_seconds = 500});
}

CommandResult Workspace::aivsim(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), aivsim_executable());
  return run(std::move(arguments));
}

}  // namespace aivsim::test
