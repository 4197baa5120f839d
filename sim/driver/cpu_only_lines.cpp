#include "sim/driver/cpu_only_lines.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/input_error.h"

namespace aivsim {
namespace {

constexpr std::array<std::string_view, 2> cpu_macros{"ASCENDC_CPU_DEBUG", "__CCE_KT_TEST__"};

bool names_cpu_macro(std::string_view text) {
  return std::ranges::any_of(cpu_macros, [&](std::string_view name) { return text.find(name) != text.npos; });
}

using LineTexts = std::map<std::pair<std::string_view, int>, std::vector<std::string_view>>;

LineTexts line_texts_of(const Tokens& tokens) {
  LineTexts lines;
  for (size_t at = 0; at < tokens.size(); ++at) lines[{tokens.file_of(at), tokens[at].line}].push_back(tokens[at].text);
  return lines;
}

}  // namespace

void mark_cpu_only_lines(Unit& unit, const CompileRequest& request, const Cache& cache) {
  CompileRequest for_npu = request;
  if (!unit.has_device_code || std::erase_if(for_npu.defines, names_cpu_macro) == 0) return;
  std::string npu_text;
  try {
    npu_text = Preprocessor(for_npu, cache).run(*unit.toolchain, unit.source, true);
  } catch (const InputError&) {
    return;  // it can be built only for the CPU, so this is all that the device could get
  }
  const Tokens cpu_tokens(unit.preprocessed), npu_tokens(npu_text);
  unit.files_read.merge(files_behind(npu_tokens));
  LineTexts npu_lines = line_texts_of(npu_tokens);
  std::string listed;
  for (const auto& [place, texts] : line_texts_of(cpu_tokens)) {
    if (npu_lines[place] != texts) listed += fmt::format("{} {}\n", place.second, place.first);
  }
  unit.preprocessed += fmt::format("\nstatic constexpr char aivsim_cpu_only_lines[] = {};\n", string_literal(listed));
}

}  // namespace aivsim
