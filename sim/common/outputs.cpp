#include "sim/common/outputs.h"

#include <fmt/core.h>

#include "isa/input_error.h"
#include "sim/common/file_kinds.h"
#include "sim/common/files.h"

namespace aivsim {
namespace {

void check_replaceable(const Output& output, const std::vector<std::filesystem::path>& inputs) {
  std::error_code ignored;
  const std::string name = output.path.string();
  if (is_written_in_place(output.path) || !std::filesystem::is_regular_file(output.path, ignored)) return;
  if (is_source_code(link_target(output.path))) throw InputError(fmt::format("{} would overwrite a source", name));
  for (const std::filesystem::path& input : inputs) {
    if (!std::filesystem::equivalent(output.path, input, ignored)) continue;
    throw InputError(fmt::format("this would overwrite the input {}", input.string()));
  }
  if (std::filesystem::equivalent(output.path, "/proc/self/exe", ignored)) {
    throw InputError(fmt::format("{} would overwrite the running program", name));
  }
  if (!is_of_another_kind(link_target(output.path), output.kind)) return;
  throw InputError(fmt::format("{} would overwrite a file that is not {}; name another, or delete that one first", name,
                               description_of(output.kind)));
}

}  // namespace

bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second) {
  std::error_code ignored;
  const auto resolved = [&](const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(link_target(path)), ignored);
  };
  return first == second || std::filesystem::equivalent(first, second, ignored) ||
         (!resolved(first).empty() && resolved(first) == resolved(second));
}

void check_outputs(const std::vector<Output>& outputs, const std::vector<std::filesystem::path>& inputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    if (output->path.empty() || is_same_file(output->path, "/dev/null")) continue;
    try {
      for (auto earlier = outputs.begin(); earlier != output; ++earlier) {
        if (earlier->path.empty() || !is_same_file(output->path, earlier->path)) continue;
        throw InputError(fmt::format("{} is also written by {}", output->path.string(), earlier->place));
      }
      check_replaceable(*output, inputs);
      check_writable(output->path);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", output->place, error.what()));
    }
  }
}

}  // namespace aivsim
