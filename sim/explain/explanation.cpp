#include "sim/explain/explanation.h"

#include <fmt/core.h>

#include <map>

#include "sim/source/code.h"

namespace aivsim {

const std::map<std::string_view, std::string_view>& explanation_pages();

namespace explain {
namespace {

/// The lines that start with `sign` are its own, and are pointed out.
std::string kernel_from(std::string_view diff, char sign, std::string_view name) {
  std::string body;
  for (const std::string& line : split_lines(diff)) {
    const std::string text = line.substr(1, line.size() - 2);
    if (line[0] == ' ') body += fmt::format("  {}\n", text);
    if (line[0] == sign) body += fmt::format("  {}  // <--\n", text);
  }
  const bool has_pipe = body.find("TPipe") != std::string::npos;
  return fmt::format(
      "__global__ {} void {}(GM_ADDR x, GM_ADDR z) {{\n"
      "{}"
      "  GlobalTensor<float> xGm, zGm;\n"
      "  xGm.SetGlobalBuffer((__gm__ float*)x);\n"
      "  zGm.SetGlobalBuffer((__gm__ float*)z);\n"
      "{}{}}}\n",
      diff.find("SyncAll") == std::string_view::npos ? "__vector__" : "__mix__(0, 1)", name,
      has_pipe ? "" : "  InitSocState();\n", body, has_pipe ? "" : "  PipeBarrier<PIPE_ALL>();\n");
}

}  // namespace

Explanation explanation_of(isa::Code code) {
  constexpr std::string_view divider = "\n--- ";
  const std::string_view page = explanation_pages().at(fmt::format("{}.txt", isa::name_of(code)));
  const size_t text_end = page.find(divider);
  const std::string_view rest = page.substr(text_end + divider.size());
  const std::string_view diff = rest.substr(rest.find('\n') + 1);
  return {std::string(page.substr(0, text_end + 1)), kernel_from(diff, '-', "wrong"), kernel_from(diff, '+', "right"),
          static_cast<unsigned>(std::stoul(std::string(rest)))};
}

}  // namespace explain
}  // namespace aivsim
