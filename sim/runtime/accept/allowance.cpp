#include "sim/runtime/accept/allowance.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/report/terminal.h"

namespace aivsim {

Allowance Allowance::parse(const std::string& text) {
  const auto refuse = [&](std::string_view why) {
    return InputError(fmt::format("cannot allow '{}': {}", report::printable(text), why));
  };
  const size_t at = text.find('@');
  std::string name = text.substr(0, at);
  std::ranges::transform(name, name.begin(),
                         [](unsigned char letter) { return letter == '_' ? '-' : std::tolower(letter); });
  const std::optional<isa::Code> code = isa::code_named(name);
  if (!code && name.find_first_of(", :") != std::string::npos) throw refuse("write one CODE[@FILE[:LINE]] at a time");
  if (!code) throw refuse("no finding has this code; 'aivsim explain' lists them");
  if (at == std::string::npos) return {text, *code};

  SourceLine place{text.substr(at + 1)};
  if (const size_t colon = place.file.rfind(':'); colon != std::string::npos) {
    const char* const end = place.file.data() + place.file.size();
    const auto [stop, error] = std::from_chars(place.file.data() + colon + 1, end, place.line);
    if (error != std::errc() || stop != end || place.line < 1) throw refuse("a line is one number, from 1 up");
    place.file.resize(colon);
  }
  if (place.file.empty()) throw refuse("a file must follow the @");
  return {text, *code, place};
}

bool Allowance::covers(const Finding& finding) const {
  const SourceLine& source = finding.at.source;
  return finding.code == code && (place.line == 0 || place.line == source.line) &&
         (place.file.empty() || names_file(place.file, source.file));
}

}  // namespace aivsim
