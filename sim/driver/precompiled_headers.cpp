#include "sim/driver/precompiled_headers.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/common/files.h"
#include "sim/driver/preprocessor.h"
#include "sim/source/tokens.h"

namespace aivsim {

PartedUnit part_at_user_code(std::string_view text) {
  PartedUnit unit;
  int header_depth = 0;
  bool in_prologue = false;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    const std::optional<LineMarker> marker = parse_line_marker(line);
    if (marker && marker->enters && (marker->system || header_depth > 0)) ++header_depth;
    if (header_depth > 0 && marker && marker->returns && --header_depth == 0) {
      unit.headers += "# 1 \"<built-in>\" 2\n";
      unit.rest += fmt::format("# {} {}\n", marker->line, string_literal(marker->file));
    } else if (header_depth > 0) {
      unit.headers += line;
    } else if (marker || in_prologue || line.find_first_not_of(" \n") == std::string_view::npos) {
      // A prologue is our own code, which means the same after the headers as before them.
      if (marker) in_prologue = marker->file.ends_with(prologue_name);
      unit.rest += line;
    } else {
      break;
    }
    text.remove_prefix(line.size());
  }
  unit.rest += text;
  return unit;
}

Words precompiled(const std::string& headers, const Words& command, const Toolchain& toolchain, const Cache& cache) {
  constexpr size_t least_bytes = 100'000;
  if (!toolchain.is_clang() || headers.size() < least_bytes) return {};
  const std::string flags = digest_of(command);
  const std::string digest = digest_of(std::vector<std::string_view>{toolchain.identity(), flags, headers});
  bool is_new = false;
  const std::filesystem::path source = cache.get(digest + ".h", [&](const std::filesystem::path& draft) {
    is_new = true;
    write_file(draft, headers);
  });
  if (is_new) return {};
  const std::filesystem::path compiled = cache.get(digest + ".pch", [&](const std::filesystem::path& draft) {
    Words words = command;
    append(words, {"-x", "c++-header", "-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"});
    append(words, {source, "-o", draft});
    // An empty entry remembers that clang refuses them on their own.
    if (run_tool(words, "/", draft.parent_path()).status != 0) write_file(draft, "");
  });
  if (std::filesystem::is_empty(compiled)) return {};
  return {"-Xclang", "-include-pch", "-Xclang", compiled, "-Xclang", "-fno-validate-pch"};
}

}  // namespace aivsim
