#include "sim/driver/linker.h"

#include "sim/driver/link_errors.h"

namespace aivsim {

void link_with_runtime(const Words& inputs, bool shared, const std::filesystem::path& output,
                       const std::filesystem::path& name) {
  const Toolchain toolchain(CompilerChoice::device);
  Words words = toolchain.link_command(shared);
  std::erase(words, "-Wl,-z,defs");
  append(words, inputs);
  append(words, toolchain.libraries(shared));
  append(words, {"-o", output});
  const CommandResult result = run_tool(words);
  if (result.status != 0) throw LinkError(explain_link_errors({name}, result.errors));
}

}  // namespace aivsim
