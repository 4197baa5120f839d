// Takes a patch from `aivsim fix` and applies it, as a user would.
#pragma once

#include "tests/support/workspace.h"

namespace aivsim::test {

/// The command's result. `patch` has been run on its output, if there is any.
inline CommandResult fix_and_apply(const Workspace& workspace, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "fix");
  CommandResult result = workspace.aivsim(arguments);
  if (result.output.empty()) return result;
  const CommandResult patch = workspace.run({"patch", "-p0", "-F0", "-i", workspace.write("fix.diff", result.output)});
  if (patch.status != 0) throw std::runtime_error(patch.output + patch.errors);
  return result;
}

}  // namespace aivsim::test
