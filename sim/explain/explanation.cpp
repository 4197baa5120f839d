#include "sim/explain/explanation.h"

#include <fmt/core.h>

#include <map>

#include "sim/source/code.h"

namespace aivsim {

const std::map<std::string_view, std::string_view>& explanation_pages();

namespace explain {
namespace {

/// The lines that start with `sign` are its own, and are pointed out.
std::string body_from(std::string_view diff, char sign) {
  std::string body;
  for (const std::string& line : split_lines(diff)) {
    const std::string text = line.substr(1, line.size() - 2);
    if (line[0] == ' ') body += fmt::format("  {}\n", text);
    if (line[0] == sign && !text.starts_with("__global__")) body += fmt::format("  {}  // <--\n", text);
  }
  return body;
}

std::string qualifiers_from(std::string_view diff, char sign) {
  const size_t own = diff.find(sign + std::string("__global__"));
  if (own != std::string_view::npos) return std::string(diff.substr(own + 1, diff.find('\n', own) - own - 1));
  return diff.find("SyncAll") == std::string_view::npos ? "__global__ __vector__" : "__global__ __mix__(0, 1)";
}

std::string kernel_from(std::string_view diff, char sign, std::string_view name) {
  const std::string body = body_from(diff, sign);
  const bool has_pipe = body.find("TPipe") != std::string::npos;
  return fmt::format(
      "{} void {}(GM_ADDR x, GM_ADDR z) {{\n"
      "{}"
      "  GlobalTensor<float> xGm, zGm;\n"
      "  xGm.SetGlobalBuffer((__gm__ float*)x);\n"
      "  zGm.SetGlobalBuffer((__gm__ float*)z);\n"
      "{}{}}}\n",
      qualifiers_from(diff, sign), name, has_pipe ? "" : "  InitSocState();\n", body,
      has_pipe ? "" : "  PipeBarrier<PIPE_ALL>();\n");
}

std::string host_function_from(std::string_view diff, char sign, std::string_view name) {
  return fmt::format("void {}(uint8_t* x, uint8_t* z, aclrtStream stream) {{\n{}}}\n", name, body_from(diff, sign));
}

}  // namespace

Explanation explanation_of(isa::Code code) {
  constexpr std::string_view divider = "\n--- ";
  const std::string_view page = explanation_pages().at(fmt::format("{}.txt", isa::name_of(code)));
  const size_t text_end = page.find(divider);
  const std::string_view rest = page.substr(text_end + divider.size());
  const std::string_view diff = rest.substr(rest.find('\n') + 1);
  const std::string_view english = page.substr(0, text_end + 1);
  const auto chinese = explanation_pages().find(fmt::format("zh/{}.txt", isa::name_of(code)));
  const bool on_host = rest.starts_with("host");
  const auto function_from = on_host ? host_function_from : kernel_from;
  return {{std::string(english), std::string(chinese != explanation_pages().end() ? chinese->second : english)},
          function_from(diff, '-', "wrong"),
          function_from(diff, '+', "right"),
          on_host ? 0 : static_cast<unsigned>(std::stoul(std::string(rest)))};
}

}  // namespace explain
}  // namespace aivsim
