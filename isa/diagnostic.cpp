#include "isa/diagnostic.h"

#include <algorithm>
#include <array>

namespace aivsim::isa {
namespace {

struct CodeRow {
  std::array<char, 24> name{};
  Severity severity;
  Effect effect;

  constexpr CodeRow(std::string_view identifier, Severity gravity, Effect outcome)
      : severity(gravity), effect(outcome) {
    std::ranges::replace_copy(identifier, name.begin(), '_', '-');
  }
};

constexpr std::array code_rows{
#define AIVSIM_CODE(code, severity, effect) CodeRow(#code, Severity::severity, Effect::effect),
    AIVSIM_FINDING_CODES(AIVSIM_CODE)
#undef AIVSIM_CODE
};

constexpr auto every_code = [] {
  std::array<Code, code_rows.size()> codes{};
  for (size_t index = 0; index < codes.size(); ++index) codes[index] = static_cast<Code>(index);
  return codes;
}();

const CodeRow& row_of(Code code) { return code_rows[static_cast<size_t>(code)]; }

}  // namespace

std::span<const Code> all_codes() { return every_code; }

std::string_view name_of(Code code) { return row_of(code).name.data(); }

std::optional<Code> code_named(std::string_view name) {
  for (const Code code : every_code) {
    if (name_of(code) == name) return code;
  }
  return std::nullopt;
}

Severity severity_of(Code code) { return row_of(code).severity; }

Effect effect_of(Code code) { return row_of(code).effect; }

std::string_view name_of(Severity severity) {
  return std::array<std::string_view, 3>{"error", "warning", "advice"}[static_cast<size_t>(severity)];
}

}  // namespace aivsim::isa
