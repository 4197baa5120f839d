#include "sim/exec/environment.h"

#include <algorithm>
#include <sstream>
#include <vector>

#include "sim/common/variable.h"
#include "sim/driver/toolchain.h"

namespace aivsim::exec {
namespace {

namespace fs = std::filesystem;

constexpr std::array root_variables{"AIVSIM_TOOLKIT",           "ASCEND_HOME_PATH",    "ASCEND_HOME_DIR",
                                    "ASCEND_INSTALL_PATH",      "ASCEND_TOOLKIT_HOME", "ASCEND_AICPU_PATH",
                                    "ASCEND_CANN_PACKAGE_PATH", "CANN_HOME",           "DDK_PATH"};

bool is_below(const fs::path& folder, const fs::path& root) {
  std::error_code ignored;
  return (fs::weakly_canonical(folder, ignored) / "")
      .string()
      .starts_with((fs::weakly_canonical(root, ignored) / "").string());
}

bool belongs_to_a_toolkit(const std::string& folder) {
  if (folder.starts_with("/usr/local/Ascend/") || folder.find("/ascend-toolkit/") != std::string::npos) return true;
  if (folder.find("/opp/vendors/") != std::string::npos || folder.find("/op_api/lib") != std::string::npos) return true;
  return std::ranges::any_of(root_variables, [&](const char* name) {
    // A variable that names, say, /usr must not cost the command its PATH.
    const fs::path root = environment_variable(name);
    std::error_code ignored;
    return root.is_absolute() && folder.starts_with('/') && fs::exists(root / "opp", ignored) && is_below(folder, root);
  });
}

std::string search_path(const char* name, const std::vector<fs::path>& first, const std::string& if_unset = "") {
  std::string path;
  for (const fs::path& folder : first) path += folder.string() + ":";
  std::istringstream folders(std::getenv(name) != nullptr ? environment_variable(name) : if_unset);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!belongs_to_a_toolkit(folder)) path += folder + ":";
  }
  path.pop_back();
  return path;
}

}  // namespace

std::map<std::string, std::string> toolkit_environment(const fs::path& toolkit) {
  const fs::path vendor = toolkit / "opp/vendors/customize";
  const fs::path python = library_folder() / "aivsim";
  std::map<std::string, std::string> variables{
      {"AIVSIM_EXEC", "1"},
      {"ASCEND_OPP_PATH", toolkit / "opp"},
      {"ASCEND_CUSTOM_OPP_PATH", vendor},
      {"NPU_HOST_LIB", toolkit / "lib64"},
      {"PATH", search_path("PATH", {toolkit / "bin"}, "/usr/bin:/bin")},
      {"LD_LIBRARY_PATH", search_path("LD_LIBRARY_PATH", {toolkit / "lib64", vendor / "op_api/lib"})},
      {"CMAKE_PREFIX_PATH", search_path("CMAKE_PREFIX_PATH", {toolkit / "cmake"})},
      {"PYTHONPATH", search_path("PYTHONPATH", {python / "python", python / "stand_ins"})},
  };
  for (const char* name : root_variables) variables[name] = toolkit;
  // With these CMake lets aivsim explain what the host's compiler and linker miss.
  for (const char* name : {"CMAKE_CXX_COMPILER_LAUNCHER", "CMAKE_CXX_LINKER_LAUNCHER"}) {
    if (environment_variable(name).empty()) variables[name] = toolkit / "bin/aivsim-launcher";
  }
  return variables;
}

}  // namespace aivsim::exec
