#include "sim/project/loader/project_files.h"

#include <algorithm>
#include <cctype>

#include "sim/common/files.h"
#include "sim/project/loader/messages.h"

namespace aivsim::project {
namespace {

namespace fs = std::filesystem;

/// Folders for other chips, for the aclnn layer, and for tests and build products.
bool is_foreign_folder(const std::string& name) {
  if (name == "arch22" || name == "arch32" || name == "ascend910b") return false;
  const bool names_a_chip = (name.starts_with("arch") && std::isdigit(name[4] & 0xff) != 0) ||
                            (name.starts_with("ascend") && std::isdigit(name[6] & 0xff) != 0);
  return names_a_chip || name.starts_with('.') || name == "op_api" || name == "tests" || name == "build" ||
         name == "CMakeFiles";
}

/// Shallowest first.
std::vector<fs::path> sources_below(const fs::path& folder) {
  std::vector<fs::path> sources;
  std::error_code error;
  for (fs::recursive_directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    const fs::path& path = at->path();
    if (is_foreign_folder(path.filename())) at.disable_recursion_pending();
    const bool is_source = path.extension() == ".cpp" || path.extension() == ".cc" || path.extension() == ".asc";
    if (is_source && !path.filename().string().starts_with('.')) sources.push_back(path.lexically_normal());
  }
  if (error) fail_at(folder, "{}", error.message());
  const auto rank = [](const fs::path& path) { return std::pair(std::distance(path.begin(), path.end()), path); };
  std::sort(sources.begin(), sources.end(), [&](auto& left, auto& right) { return rank(left) < rank(right); });
  return sources;
}

bool mentions(const fs::path& source, const std::string& text) {
  return read_file(source).find(text) != std::string::npos;
}

CompileRequest common_request(const ProjectSources& project) {
  CompileRequest request{.defines = project.defines, .include_folders = project.include_folders, .shared = true};
  request.include_folders.insert(request.include_folders.end(),
                                 {project.folder / "op_host", project.folder / "op_kernel", project.folder});
  // The vendor's operator libraries share headers in common/inc, and include other operators from their root.
  std::error_code ignored;
  for (fs::path root = fs::weakly_canonical(project.folder, ignored); root.has_relative_path();
       root = root.parent_path()) {
    const fs::path shared = root / "common" / "inc";
    if (!fs::is_directory(shared / "op_host", ignored)) continue;
    request.fallback_include_folders = {shared, shared / "op_host", root};
    break;
  }
  return request;
}

fs::path find_kernel_source(const fs::path& folder, const Definition& definition) {
  const std::string entry = definition.entry_name.empty() ? snake_case(definition.name) : definition.entry_name;
  const std::string stem = definition.kernel_file.empty() ? snake_case(definition.name) : definition.kernel_file;
  std::vector<fs::path> sources = sources_below(folder);
  // A folder for this chip wins over the general file.
  for (const fs::path& source : sources) {
    const std::string parent = source.parent_path().filename();
    if (source.stem() == stem && (parent == "arch22" || parent == "arch32")) return source;
  }
  for (const fs::path& source : sources) {
    if (source.stem() == stem) return source;
  }
  // The project's CMake files may name any other file, so go by what the files hold.
  std::erase_if(sources, [](const fs::path& source) { return !mentions(source, "__global__"); });
  if (sources.size() > 1) {
    std::erase_if(sources, [&](const fs::path& source) {
      return !mentions(source, " " + entry + "(") || source.stem().string().ends_with("_apt") ||
             source.stem().string().ends_with("_arch35");
    });
  }
  if (sources.size() == 1) return sources.front();
  fail_at(folder.lexically_normal(), "the kernel of {} should be in {}.cpp, and {} file defines its entry {}",
          definition.name, stem, sources.empty() ? "no other" : "more than one other", entry);
}

}  // namespace

bool is_operator_project(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_directory(folder / "op_host", ignored) && fs::is_directory(folder / "op_kernel", ignored);
}

std::string snake_case(const std::string& name) {
  const auto is_upper = [&](size_t at) { return name[at] >= 'A' && name[at] <= 'Z'; };
  const auto is_lower = [&](size_t at) { return name[at] >= 'a' && name[at] <= 'z'; };
  std::string result;
  for (size_t at = 0; at < name.size(); ++at) {
    if (at > 0 && is_upper(at) && name[at - 1] != '_' && (!is_upper(at - 1) || is_lower(at + 1))) result += '_';
    result += is_upper(at) ? static_cast<char>(name[at] - 'A' + 'a') : name[at];
  }
  return result;
}

CompileRequest host_request(const ProjectSources& project) {
  if (!is_operator_project(project.folder)) {
    fail_at(project.folder, "not an operator project: it needs the folders op_host and op_kernel");
  }
  CompileRequest request = common_request(project);
  request.device = false;
  request.optimization = 0;
  request.sources = sources_below(project.folder / "op_host");
  // The aclnn layer sometimes lies beside the tiling code.
  std::erase_if(request.sources, [](const fs::path& source) {
    return source.filename().string().starts_with("aclnn_") || mentions(source, "#include \"opdev/");
  });
  if (request.sources.empty()) fail_at(project.folder / "op_host", "there is no .cpp file");
  return request;
}

CompileRequest kernel_request(const ProjectSources& project, const Definition& definition) {
  CompileRequest request = common_request(project);
  request.sources = {find_kernel_source(project.folder / "op_kernel", definition)};
  request.replaced_files = project.replaced_files;
  return request;
}

}  // namespace aivsim::project
