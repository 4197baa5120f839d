#include "sim/project/loader/build_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "sim/project/loader/cmake_commands.h"
#include "sim/project/loader/library.h"

namespace aivsim::project {
namespace {

namespace fs = std::filesystem;

/// A leading variable stands for some folder above the project, or for its `common`, unless it is the toolkit's.
void add_path(std::vector<fs::path>& paths, const CMakeCommand& command, const std::string& word) {
  const fs::path here = command.file.parent_path();
  std::vector<fs::path> candidates;
  const size_t rest = word.find("}/");
  if (!word.starts_with("${")) {
    candidates.push_back(here / word);
  } else if (rest == std::string::npos || word.starts_with("${ASCEND")) {
    return;
  } else if (word.starts_with("${CMAKE_CURRENT_")) {
    candidates.push_back(here / word.substr(rest + 2));
  } else {
    for (const fs::path& above : folders_above(here)) {
      candidates.insert(candidates.end(), {above / word.substr(rest + 2), above / "common" / word.substr(rest + 2)});
    }
  }
  std::error_code ignored;
  const auto found =
      std::find_if(candidates.begin(), candidates.end(), [&](auto& one) { return exists(one, ignored); });
  if (found != candidates.end()) paths.push_back(found->lexically_normal());
}

bool serves_this_chip(const CMakeCommand& command) {
  std::vector<std::string> chips = command.values_of("COMPUTE_UNITS");
  if (chips.empty()) chips = command.values_of("COMPUTE_UNIT");
  return chips.empty() || std::any_of(chips.begin(), chips.end(), [](const std::string& chip) {
           return chip.find("910b") != std::string::npos || chip.find("910B") != std::string::npos ||
                  chip.starts_with("${");
         });
}

/// The operator that a command about kernels names; empty if it is for all.
std::string operator_of(const CMakeCommand& command) {
  for (const char* keyword : {"OP_NAME", "OP_TYPE"}) {
    if (std::string name = command.value_of(keyword); !name.empty()) return name == "ALL" ? "" : name;
  }
  // add_ops_compile_options(NAME ...) and npu_op_kernel_options(TARGET NAME ...).
  const size_t position = command.name == "npu_op_kernel_options" ? 1 : 0;
  if (!command.name.ends_with("_options") || command.words.size() <= position) return "";
  const std::string& name = command.words[position];
  return name == "ALL" || name == "OPTIONS" || name.starts_with("${") ? "" : name;
}

void read_kernel_command(BuildSettings& settings, const CMakeCommand& command) {
  const std::string file = command.value_of("KERNEL_SRC") + command.value_of("KERNEL_FILE");
  if (!file.empty()) settings.kernel_file = fs::path(command.value_of("KERNEL_DIR")) / file;
  const std::string auto_sync = command.value_of("AUTO_SYNC");
  bool off = auto_sync == "false" || auto_sync == "FALSE" || auto_sync == "False";
  for (const std::string& option : command.words) {
    off |= option == "--cce-auto-sync=off";
    if (option.size() <= 2) continue;
    if (option.starts_with("-I")) add_path(settings.kernel_include_folders, command, option.substr(2));
    if (option.starts_with("-D") && !command.conditional && option.find('$') == std::string::npos) {
      settings.kernel_defines.push_back(option.substr(2));
    }
  }
  if (off) settings.auto_sync_off_at = fmt::format("{}:{}", command.file.string(), command.line);
}

void read_host_command(BuildSettings& settings, const CMakeCommand& command) {
  const std::vector<std::string> dependencies =
      command.name == "add_dependent_ops" ? command.words : command.values_of("DEPENDENCIES");
  settings.dependencies.insert(settings.dependencies.end(), dependencies.begin(), dependencies.end());
  for (size_t at = 1; at < command.words.size(); ++at) {
    if (command.name == "target_include_directories") {
      add_path(settings.host_include_folders, command, command.words[at]);
    } else if (command.name == "target_sources" && command.words.front() == "optiling") {
      add_path(settings.tiling_sources, command, command.words[at]);
    }
  }
}

}  // namespace

BuildSettings read_build_settings(const fs::path& project, const std::string& operator_name) {
  BuildSettings settings;
  for (const fs::path& folder : {project, project / "op_host", project / "op_kernel"}) {
    for (const CMakeCommand& command : read_cmake_commands((folder / "CMakeLists.txt").lexically_normal())) {
      const bool about_kernels = command.name == "add_ops_compile_options" || command.name == "add_kernel_sources" ||
                                 command.name.starts_with("npu_op_kernel_");
      if (!about_kernels) {
        read_host_command(settings, command);
        continue;
      }
      const std::string named = operator_of(command);
      if (serves_this_chip(command) && (named.empty() || operator_name.empty() || named == operator_name)) {
        read_kernel_command(settings, command);
      }
    }
  }
  return settings;
}

}  // namespace aivsim::project
