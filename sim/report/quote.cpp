#include "sim/report/quote.h"

#include <fmt/core.h>

#include "sim/report/terminal.h"

namespace aivsim::report {

std::optional<std::string> quoted_line(const SourceLine& source) {
  if (source.line < 1) return std::nullopt;
  const std::vector<std::string>& lines = lines_of_file(source.file);
  if (static_cast<size_t>(source.line) > lines.size()) return std::nullopt;
  return printable(lines[source.line - 1]);
}

std::string_view statement_in(std::string_view line) {
  bool in_string = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '\\') {
      ++i;
    } else if (line[i] == '"') {
      in_string = !in_string;
    } else if (!in_string && line.substr(i).starts_with("//")) {
      line = line.substr(0, i);
    }
  }
  while (line.starts_with(' ')) line.remove_prefix(1);
  while (line.ends_with(' ')) line.remove_suffix(1);
  return line;
}

std::string file_name(const std::string& path) { return printable(path.substr(path.rfind('/') + 1)); }

std::string full_place(const SourceLine& source) {
  return source.line < 1 ? "unknown line" : fmt::format("{}:{}", printable(source.file), source.line);
}

std::string short_place(const SourceLine& source) { return full_place({file_name(source.file), source.line}); }

}  // namespace aivsim::report
