#include "sim/project/loader/library.h"

#include <algorithm>
#include <set>

#include "sim/common/files.h"

namespace aivsim::project {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path.empty() ? "." : path), ignored);
}

/// The offset of the name in the next `#include "name"` from `at` on.
size_t next_quoted_include(const std::string& text, size_t at) {
  constexpr std::string_view word = "include";
  for (at = text.find('#', at); at != std::string::npos; at = text.find('#', at + 1)) {
    const size_t directive = text.find_first_not_of(" \t", at + 1);
    if (directive == std::string::npos || text.compare(directive, word.size(), word) != 0) continue;
    const size_t quote = text.find_first_not_of(" \t", directive + word.size());
    if (quote != std::string::npos && text[quote] == '"') return quote + 1;
  }
  return std::string::npos;
}

}  // namespace

std::vector<fs::path> folders_in(const fs::path& parent) {
  std::vector<fs::path> folders;
  std::error_code error;
  for (fs::directory_iterator at(parent, error), end; !error && at != end; at.increment(error)) {
    if (is_folder(at->path())) folders.push_back(at->path());
  }
  std::sort(folders.begin(), folders.end());
  return folders;
}

std::vector<fs::path> folders_above(const fs::path& folder) {
  std::vector<fs::path> folders;
  for (fs::path at = real_path(folder); at.has_relative_path(); at = at.parent_path()) {
    if (at.has_filename()) folders.push_back(at);
  }
  return folders;
}

OperatorLibrary::OperatorLibrary(const fs::path& project) {
  const std::vector<fs::path> above = folders_above(project);
  for (const fs::path& root : above) {
    for (const char* name : {"common/inc", "common/include"}) {
      if (!is_folder(root / name)) continue;
      project_ = above.front();
      root_ = root;
      shared_headers_ = root / name;
      return;
    }
  }
}

std::vector<fs::path> OperatorLibrary::include_folders() const {
  if (root_.empty()) return {};
  return {shared_headers_, shared_headers_ / "op_host", project_.parent_path(), root_};
}

std::vector<fs::path> OperatorLibrary::projects_named(const std::string& name) const {
  if (root_.empty()) return {};
  std::vector<fs::path> families{project_.parent_path()};
  for (const fs::path& parent : {root_, root_ / "experimental"}) {
    const std::vector<fs::path> more = folders_in(parent);
    families.insert(families.end(), more.begin(), more.end());
  }
  std::vector<fs::path> projects;
  for (const fs::path& family : families) {
    const bool known = std::find(projects.begin(), projects.end(), family / name) != projects.end();
    if (!known && is_folder(family / name)) projects.push_back(family / name);
  }
  return projects;
}

fs::path OperatorLibrary::installed_header(const fs::path& spelling) const {
  auto part = std::find_if(spelling.begin(), spelling.end(), [](const fs::path& one) { return one != ".."; });
  if (part == spelling.begin() || part == spelling.end()) return {};
  const std::string owner = *part;
  fs::path rest;
  while (++part != spelling.end()) rest /= *part;

  std::vector<fs::path> candidates;
  if (owner == "inc" || owner == "common") candidates = {shared_headers_ / "op_kernel" / rest, shared_headers_ / rest};
  for (const fs::path& project : projects_named(owner)) candidates.push_back(project / "op_kernel" / rest);
  const auto found = std::find_if(candidates.begin(), candidates.end(), is_file);
  return found != candidates.end() ? *found : fs::path();
}

void OperatorLibrary::redirect_includes(const fs::path& source, std::map<fs::path, std::string>& texts) const {
  if (root_.empty()) return;
  std::set<fs::path> seen;
  for (std::vector<fs::path> waiting{source}; !waiting.empty();) {
    const fs::path file = real_path(waiting.back());
    waiting.pop_back();
    if (!seen.insert(file).second) continue;
    std::string text = texts.contains(file) ? texts[file] : read_file(file);
    bool changed = false;
    for (size_t at = next_quoted_include(text, 0); at != std::string::npos; at = next_quoted_include(text, at)) {
      const std::string spelling = text.substr(at, text.find_first_of("\"\n", at) - at);
      if (is_file(file.parent_path() / spelling)) {
        waiting.push_back(file.parent_path() / spelling);
      } else if (const fs::path header = installed_header(spelling); !header.empty()) {
        text.replace(at, spelling.size(), header.lexically_relative(file.parent_path()));
        changed = true;
        waiting.push_back(header);
      }
    }
    if (changed) texts[file] = text;
  }
}

}  // namespace aivsim::project
