#include "sim/driver/build_record.h"

#include <dirent.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include "sim/common/files.h"
#include "sim/common/variable.h"

namespace aivsim {
namespace {

namespace fs = std::filesystem;

/// The coarsest clock of a file system. A file that is younger could change again and keep its times.
constexpr std::chrono::seconds settling_time{2};

std::vector<std::string> fields_of(const std::string& text, char separator) {
  std::vector<std::string> fields;
  std::istringstream stream(text);
  for (std::string field; std::getline(stream, field, separator);) fields.push_back(std::move(field));
  return fields;
}

/// The time of the last change is one that no program can set back.
std::string stamp_of(const char* path) {
  struct stat status {};
  if (::stat(path, &status) != 0) return "none";
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

/// All that decides which files an #include finds, and what they hold. A new file can hide one that was read only if
/// its path from a folder that is searched is the end of the other's, so other files may come and go in the user's
/// folders.
class IncludeState {
 public:
  IncludeState(const std::vector<std::string>& files, const std::vector<fs::path>& search_folders) {
    std::set<std::string_view> system_folders{"/usr/local/include"};
    std::set<std::string> folders{"."};
    for (const std::string_view file : files) {
      text_ += stamp_of(file.data());
      const bool is_system = is_systems(file);
      std::string_view outer;
      for (size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
        end = file.find('/', start);
        const std::string_view name = file.substr(start, end - start);
        if (name.empty() || name == ".") continue;
        if (is_system && start > 1) system_folders.insert(file.substr(0, start));
        // In a system's path that is how the compiler found its own folders, and no #include spells it.
        if (!is_system || name != "..") {
          names_.insert(name);
          if (!is_system || outer != "..") names_in_[outer].insert(name);
        }
        outer = name;
      }
      if (!is_system) folders.emplace(file.substr(0, file.rfind('/') + 1));
    }
    for (const std::string_view folder : system_folders) text_ += stamp_of(std::string(folder).c_str());
    folders.insert(search_folders.begin(), search_folders.end());
    for (const std::string& folder : folders) search(folder);
  }

  std::string digest() const { return digest_of({&text_, 1}); }

 private:
  /// False if it is no folder, or has been entered under this name before.
  bool enter(const std::string& path, std::string_view name) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return false;
    text_ += fmt::format("\n{} {}", path, S_ISDIR(status.st_mode) ? status.st_ino : 0);
    return S_ISDIR(status.st_mode) && entered_.emplace(status.st_dev, status.st_ino, name).second;
  }

  void search(const std::string& folder) {
    if (!enter(folder, "")) return;
    std::set<std::string_view> found;
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
    while (const dirent* entry = stream ? ::readdir(stream.get()) : nullptr) {
      if (const auto name = names_.find(entry->d_name); name != names_.end()) found.insert(*name);
    }
    for (const std::string_view name : found) follow(folder, name);
  }

  void follow(const std::string& folder, std::string_view name) {
    const std::string path = fmt::format("{}/{}", folder, name);
    if (!enter(path, name)) return;
    for (const std::string_view inner : names_in_[name]) follow(path, inner);
  }

  std::string text_;
  /// Every part of the path of every file.
  std::unordered_set<std::string_view> names_;
  /// The parts that follow a folder's name in some path.
  std::unordered_map<std::string_view, std::set<std::string_view>> names_in_;
  std::set<std::tuple<dev_t, ino_t, std::string_view>> entered_;
};

/// Whether a file's meaning depends on the time, or on a file that is not read.
bool asks_beyond_its_includes(const fs::path& file) {
  const std::string text = read_file(file);
  return std::ranges::any_of(std::array{"__has_include", "__DATE__", "__TIME"},
                             [&](const char* word) { return text.find(word) != std::string::npos; });
}

}  // namespace

bool is_systems(std::string_view path) {
  return path.starts_with("/usr/include") || path.starts_with("/usr/lib/") || path.starts_with("/usr/bin/");
}

BuildRecord::BuildRecord(const Cache& cache, const CompileRequest& request, const std::string& work) : cache_(cache) {
  // A new field of the request must be named here too.
  const auto& [sources, defines, include_folders, prologue, epilogue, generated_headers, replaced_files, device, shared,
               object_only, optimization, fallback_folders, with_gcc, with_signatures, preprocessor_flags,
               compiler_flags, kernels] = request;
  const auto& [auto_sync, soc_version, launch_functions, workspace_from_end] = kernels;
  std::vector<std::string> parts{work, stamp_of("/proc/self/exe"), fs::current_path(), prologue, epilogue};
  parts.push_back(
      fmt::format("{} {} {} {} {} {}", device, shared, object_only, optimization, with_gcc, with_signatures));
  parts.push_back(fmt::format("{} {} {} {}", auto_sync, launch_functions, workspace_from_end, soc_version));
  const auto add_list = [&](const auto& list) {
    parts.push_back(std::to_string(list.size()));
    parts.insert(parts.end(), list.begin(), list.end());
  };
  const auto add_files = [&](const auto& texts) {
    parts.push_back(std::to_string(texts.size()));
    for (const auto& [name, text] : texts) parts.insert(parts.end(), {name, text});
  };
  search_folders_ = include_folders;
  search_folders_.insert(search_folders_.end(), fallback_folders.begin(), fallback_folders.end());
  // Those that are no folders do no harm.
  search_folders_.insert(search_folders_.end(), preprocessor_flags.begin(), preprocessor_flags.end());
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
    parts.push_back(environment_variable(name));
    for (const std::string& folder : fields_of(parts.back(), ':')) search_folders_.emplace_back(folder);
  }
  parts.push_back(environment_variable("CCC_OVERRIDE_OPTIONS"));
  add_list(sources);
  add_list(defines);
  add_list(preprocessor_flags);
  add_list(compiler_flags);
  add_list(include_folders);
  add_list(fallback_folders);
  add_files(generated_headers);
  add_files(replaced_files);
  name_ = digest_of(parts) + ".record";
}

// A record is fields that each end in a zero byte: the state's digest, the files, an empty one, and the results.

std::optional<BuildRecord::Contents> BuildRecord::recall() const {
  const std::optional<fs::path> record = cache_.find(name_);
  if (!record) return std::nullopt;
  const std::vector<std::string> fields = fields_of(read_file(*record), '\0');
  const auto gap = std::ranges::find(fields, "");
  const std::vector<std::string> files(fields.begin() + 1, gap);
  if (IncludeState(files, search_folders_).digest() != fields.front()) return std::nullopt;
  Contents contents{.results = {gap + 1, fields.end()}};
  for (const std::string& file : files) {
    if (!is_systems(file)) contents.files_read.emplace_hint(contents.files_read.end(), file);
  }
  return contents;
}

void BuildRecord::keep(const Contents& contents) const {
  std::vector<std::string> fields(contents.files_read.begin(), contents.files_read.end());
  std::string text = IncludeState(fields, search_folders_).digest() + '\0';
  for (const std::string& file : fields) {
    if (is_systems(file) || cache_.holds(file)) continue;
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0 || asks_beyond_its_includes(file)) return;
    if (std::chrono::system_clock::from_time_t(status.st_ctime) + settling_time >= start_) return;
  }
  fields.emplace_back();
  fields.insert(fields.end(), contents.results.begin(), contents.results.end());
  for (const std::string& field : fields) {
    if (field.find('\0') != std::string::npos) return;
    text.append(field).push_back('\0');
  }
  cache_.put(name_, [&](const fs::path& draft) { write_file(draft, text); });
}

}  // namespace aivsim
