#pragma once

#include "tests/support/json.h"
#include "tests/support/paths.h"

namespace aivsim::test {

inline std::string exec_fixture(const char* name) { return source_dir() / "tests/exec" / name; }

/// `aivsim exec OPTIONS -- bash -ec SCRIPT` with a JSON report. Throws with the messages if none is written.
inline Simulated execute(const Workspace& workspace, const std::string& script, std::vector<std::string> options = {}) {
  std::filesystem::remove(workspace.path() / "combined.json");
  options.insert(options.begin(), {"exec", "--json", "combined.json"});
  const std::string compiler = "CXX=" AIVSIM_HOST_CXX, flags = "LDFLAGS=" AIVSIM_HOST_LDFLAGS;
  options.insert(options.end(), {"--", "env", compiler, flags, "bash", "-ec", script});
  const CommandResult result = workspace.aivsim(options);
  if (!workspace.has("combined.json")) throw std::runtime_error(result.output + result.errors);
  return {result, Json::parse(workspace.read("combined.json"))};
}

inline std::vector<std::string> kernels_of(const Simulated& run) {
  std::vector<std::string> kernels;
  for (const Json& launch : run.report["launches"].items()) kernels.push_back(launch["kernel"].text());
  return kernels;
}

}  // namespace aivsim::test
