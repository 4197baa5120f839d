#include "sim/project/loader/project_files.h"

#include <algorithm>
#include <cctype>

#include "sim/common/files.h"
#include "sim/project/loader/build_settings.h"
#include "sim/project/loader/library.h"
#include "sim/project/loader/messages.h"
#include "sim/source/tokens.h"

namespace aivsim::project {
namespace {

namespace fs = std::filesystem;

bool is_other_chips_folder(const std::string& name) {
  if (name == "arch22" || name == "arch32" || name == "ascend910b") return false;
  return (name.starts_with("arch") && std::isdigit(name[4] & 0xff) != 0) ||
         (name.starts_with("ascend") && std::isdigit(name[6] & 0xff) != 0);
}

/// Folders for other chips, for the aclnn layer, and for tests and build products.
bool is_foreign_folder(const std::string& name) {
  return is_other_chips_folder(name) || name.starts_with('.') || name == "op_api" || name == "tests" ||
         name == "build" || name == "CMakeFiles";
}

bool is_source(const fs::path& path) {
  const bool has_extension = path.extension() == ".cpp" || path.extension() == ".cc" || path.extension() == ".asc";
  return has_extension && !path.filename().string().starts_with('.');
}

/// Shallowest first.
std::vector<fs::path> sources_below(const fs::path& folder) {
  std::vector<fs::path> sources;
  std::error_code error;
  for (fs::recursive_directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    const fs::path& path = at->path();
    if (is_foreign_folder(path.filename())) at.disable_recursion_pending();
    if (is_source(path)) sources.push_back(path.lexically_normal());
  }
  if (error) fail_at(folder, "{}", error.message());
  const auto rank = [](const fs::path& path) { return std::pair(std::distance(path.begin(), path.end()), path); };
  std::sort(sources.begin(), sources.end(), [&](auto& left, auto& right) { return rank(left) < rank(right); });
  return sources;
}

bool mentions(const fs::path& source, const std::string& text) {
  return read_file(source).find(text) != std::string::npos;
}

bool mentions_word(const fs::path& source, const std::string& word) {
  const std::string text = read_file(source);
  const Tokens tokens(text);
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (tokens.is(at, word)) return true;
  }
  return false;
}

std::vector<std::string> operators_declared_in(const fs::path& source) {
  const std::string text = read_file(source);
  const Tokens tokens(text);
  std::vector<std::string> names;
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (tokens.is(at, "OP_ADD") && tokens.is(at + 1, "(") && tokens[at + 2].is_word())
      names.emplace_back(tokens[at + 2].text);
  }
  return names;
}

/// By the libraries' naming habits, a file for the 950 family.
bool seems_for_another_chip(const fs::path& source) {
  const std::string stem = source.stem().string() + "_";
  const auto has = [&](const char* mark) { return stem.find(mark) != std::string::npos; };
  return has("_arch35_") || has("_regbase_") || has("_apt_") || has("_simt_");
}

/// The aclnn layer sometimes lies beside the tiling code.
bool is_aclnn_layer(const fs::path& source) {
  return source.filename().string().starts_with("aclnn_") || mentions(source, "#include \"opdev/");
}

void add_host_source(std::vector<fs::path>& sources, const fs::path& source) {
  std::error_code ignored;
  const auto is_same = [&](const fs::path& other) { return fs::equivalent(source, other, ignored); };
  if (is_source(source) && std::none_of(sources.begin(), sources.end(), is_same) && !is_aclnn_layer(source)) {
    sources.push_back(source);
  }
}

CompileRequest common_request(const ProjectSources& project, const OperatorLibrary& library) {
  CompileRequest request{.defines = project.defines, .include_folders = project.include_folders, .shared = true};
  request.include_folders.insert(request.include_folders.end(),
                                 {project.folder / "op_host", project.folder / "op_kernel", project.folder});
  request.fallback_include_folders = library.include_folders();
  return request;
}

/// The op_host folders of the projects that this one depends on.
std::vector<fs::path> borrowed_host_folders(const BuildSettings& settings, const OperatorLibrary& library) {
  std::vector<fs::path> folders;
  std::error_code ignored;
  for (const std::string& name : settings.dependencies) {
    const std::vector<fs::path> projects = library.projects_named(name);
    if (!projects.empty() && fs::is_directory(projects.front() / "op_host", ignored)) {
      folders.push_back(projects.front() / "op_host");
    }
  }
  return folders;
}

/// How sure it is that the operators need a host source.
enum class Need : uint8_t { likely, as_a_helper, unlikely };

std::map<Need, std::vector<fs::path>> rank_host_sources(const std::vector<fs::path>& own,
                                                        const std::vector<fs::path>& borrowed,
                                                        const std::string& wanted) {
  std::vector<std::string> names;
  for (const fs::path& source : own) {
    for (std::string& name : operators_declared_in(source)) names.push_back(std::move(name));
  }
  if (std::find(names.begin(), names.end(), wanted) != names.end()) names = {wanted};
  const auto is_named_in = [&](const fs::path& source) {
    return std::any_of(names.begin(), names.end(), [&](auto& name) { return mentions_word(source, name); });
  };

  std::map<Need, std::vector<fs::path>> ranked{{Need::likely, {}}};
  for (const fs::path& source : own) {
    const bool foreign = operators_declared_in(source).empty() ? seems_for_another_chip(source) : !is_named_in(source);
    ranked[foreign ? Need::unlikely : Need::likely].push_back(source);
  }
  for (const fs::path& source : borrowed) {
    if (!operators_declared_in(source).empty()) continue;
    const Need need = is_named_in(source) ? Need::likely : Need::as_a_helper;
    ranked[seems_for_another_chip(source) ? Need::unlikely : need].push_back(source);
  }
  return ranked;
}

fs::path find_kernel_source(const fs::path& folder, const Definition& definition, const fs::path& named) {
  std::error_code ignored;
  if (fs::is_regular_file(folder / named, ignored)) return (folder / named).lexically_normal();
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
  // A build that we cannot read may name any other file, so go by what the files hold.
  std::erase_if(sources, [](const fs::path& source) { return !mentions(source, "__global__"); });
  if (sources.size() > 1) {
    std::erase_if(sources, [&](const fs::path& source) {
      return !mentions_word(source, entry) || seems_for_another_chip(source);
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

std::vector<CompileRequest> host_requests(const ProjectSources& project) {
  if (!is_operator_project(project.folder)) {
    fail_at(project.folder, "not an operator project: it needs the folders op_host and op_kernel");
  }
  const OperatorLibrary library(project.folder);
  const BuildSettings settings = read_build_settings(project.folder, project.operator_name);
  CompileRequest request = common_request(project, library);
  request.device = false;
  request.optimization = 0;
  // The vendor builds op_host with g++, which only warns of this.
  request.prologue = "#pragma clang diagnostic ignored \"-Wc++11-narrowing\"\n";
  std::vector<fs::path>& folders = request.fallback_include_folders;
  folders.insert(folders.end(), settings.host_include_folders.begin(), settings.host_include_folders.end());

  std::vector<fs::path> own;
  for (const fs::path& source : sources_below(project.folder / "op_host")) add_host_source(own, source);
  if (own.empty()) fail_at(project.folder / "op_host", "there is no .cpp file");
  for (const fs::path& source : settings.tiling_sources) add_host_source(own, source);
  std::vector<fs::path> borrowed;
  for (const fs::path& folder : borrowed_host_folders(settings, library)) {
    folders.push_back(folder);
    for (const fs::path& source : sources_below(folder)) add_host_source(borrowed, source);
  }

  std::vector<CompileRequest> requests;
  for (const auto& [need, sources] : rank_host_sources(own, borrowed, project.operator_name)) {
    request.sources.insert(request.sources.end(), sources.begin(), sources.end());
    if (!request.sources.empty()) requests.push_back(request);
  }
  return requests;
}

bool add_other_chips_sources(const ProjectSources& project, CompileRequest& request) {
  const size_t known = request.sources.size();
  for (const fs::path& folder : folders_in(project.folder / "op_host")) {
    if (!is_other_chips_folder(folder.filename())) continue;
    for (const fs::path& source : sources_below(folder)) add_host_source(request.sources, source);
  }
  return request.sources.size() > known;
}

bool only_infers_shapes(const fs::path& source) {
  const std::string text = read_file(source);
  const auto has = [&](const char* part) { return text.find(part) != std::string::npos; };
  return (has("InferShape") || has("INFER_FUNC")) && !has("OP_ADD") && !has("TilingContext") && !has(".Tiling(") &&
         !has("DataDependency");
}

CompileRequest kernel_request(const ProjectSources& project, const Definition& definition) {
  const OperatorLibrary library(project.folder);
  const BuildSettings settings = read_build_settings(project.folder, definition.name);
  CompileRequest request = common_request(project, library);
  request.sources = {find_kernel_source(project.folder / "op_kernel", definition, settings.kernel_file)};
  // The later of two definitions wins.
  request.defines.insert(request.defines.begin(), settings.kernel_defines.begin(), settings.kernel_defines.end());
  request.include_folders.insert(request.include_folders.end(), settings.kernel_include_folders.begin(),
                                 settings.kernel_include_folders.end());
  // The vendor's build accepts ACL calls in a kernel file's unused host function, without their header.
  if (mentions(request.sources.front(), "aclrt")) request.preprocessor_flags = {"-include", "acl/acl.h"};
  request.replaced_files = project.replaced_files;
  library.redirect_includes(request.sources.front(), request.replaced_files);
  return request;
}

}  // namespace aivsim::project
