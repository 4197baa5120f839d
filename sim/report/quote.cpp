#include "sim/report/quote.h"

#include <fmt/core.h>

#include <map>
#include "sim/report/terminal.h"

namespace aivsim::report {
namespace {

std::optional<std::filesystem::file_time_type> program_built;

bool is_newer_than_program(const std::string& file) {
  if (!program_built) return false;
  static std::map<std::string, bool> known;
  const auto [entry, added] = known.try_emplace(file);
  std::error_code ignored;
  if (added) entry->second = std::filesystem::last_write_time(file, ignored) > *program_built;
  return entry->second;
}

}  // namespace

void note_program_built_at(std::filesystem::file_time_type time) { program_built = time; }

std::string cited_text(const SourceLine& source) {
  constexpr size_t widest = 500;
  if (is_newer_than_program(source.file)) return {};
  const std::string line = quoted_line(source).value_or("");
  return clipped(std::string_view(line).substr(std::min(line.find_first_not_of(' '), line.size())), widest);
}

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
