#include "sim/driver/compile_errors.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "sim/common/text.h"
#include "sim/driver/unsupported.h"
#include "sim/report/quote.h"
#include "sim/source/source.h"

namespace aivsim {
namespace {

constexpr size_t most_errors_shown = 8;
constexpr size_t most_notes_shown = 3;
constexpr size_t not_found = std::string::npos;

struct CompilerLine {
  SourceLine place;
  std::string text;
};

struct CompilerError : CompilerLine {
  /// The calls through which a template was instantiated, innermost first.
  std::vector<SourceLine> callers;
  std::vector<CompilerLine> notes;
};

/// Splits `FILE:LINE:COLUMN: text`, where the column may be missing.
std::optional<CompilerLine> parse_compiler_line(const std::string& line) {
  for (size_t colon = line.find(':'); colon != not_found; colon = line.find(':', colon + 1)) {
    const size_t end = line.find_first_not_of("0123456789:", colon);
    CompilerLine parsed{{line.substr(0, colon)}};
    if (end == not_found || line.compare(end - 1, 2, ": ") != 0) continue;
    if (std::from_chars(&line[colon + 1], &line[end], parsed.place.line).ec != std::errc()) continue;
    if (parsed.place.file.starts_with("./")) parsed.place.file.erase(0, 2);
    parsed.text = line.substr(std::min(line.find_first_not_of(' ', end), line.size()));
    return parsed;
  }
  return std::nullopt;
}

bool remove_prefix(std::string& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.erase(0, prefix.size());
  return true;
}

/// g++ names the callers before an error, and clang after it.
std::vector<CompilerError> parse_compiler_errors(const std::string& messages) {
  std::vector<CompilerError> errors;
  std::vector<SourceLine> callers;
  std::istringstream stream(messages);
  for (std::string text; std::getline(stream, text);) {
    std::optional<CompilerLine> line = parse_compiler_line(text);
    if (!line) {
      if (text.find(": In ") != not_found || text.find(": At ") != not_found) callers.clear();
    } else if (remove_prefix(line->text, "error: ") || remove_prefix(line->text, "fatal error: ")) {
      errors.push_back({*line, callers});
    } else if (line->text.starts_with("required ")) {
      callers.push_back(line->place);
    } else if (remove_prefix(line->text, "note: ") && !errors.empty()) {
      if (line->text.ends_with("requested here") || line->text.ends_with("required here")) {
        errors.back().callers.push_back(line->place);
      } else if (line->text.find("Result = aivsim::isa::Loc") == not_found) {
        // That would be the overload of AIVSIM_ADDRESSABLE, which no call means.
        errors.back().notes.push_back(*line);
      }
    }
  }
  return errors;
}

std::string quoted_source_line(const SourceLine& place) {
  const std::optional<std::string> line = report::quoted_line(place);
  return line ? fmt::format("\n{:6} | {}", place.line, *line) : "";
}

class ErrorList {
 public:
  explicit ErrorList(const Tokens* tokens) : tokens_(tokens) {}

  void add(CompilerError error) {
    // An error inside a header of ours belongs to the line that called it.
    std::erase_if(error.callers, [&](const SourceLine& place) { return !is_users(place); });
    if (!is_users(error.place) && !error.callers.empty()) {
      error.place = error.callers.front();
      error.callers.erase(error.callers.begin());
    }
    if (const auto reason = unsupported_reason(error.text, error.place, tokens_)) {
      refused_lines_.insert(error.place);
      const auto same = [&](const CompilerLine& known) { return known.text == *reason; };
      if (std::none_of(refusals_.begin(), refusals_.end(), same)) refusals_.push_back({error.place, *reason});
    } else if (errors_.empty() || errors_.back().place != error.place) {
      errors_.push_back(std::move(error));
    }
  }

  std::string text(const std::string& source) {
    std::erase_if(errors_, [&](const CompilerError& error) { return refused_lines_.contains(error.place); });
    std::stable_sort(refusals_.begin(), refusals_.end(), [](auto& a, auto& b) { return a.place < b.place; });
    return refusals_.empty() ? errors_text(source) : refusals_text(source);
  }

 private:
  bool is_users(const SourceLine& place) const {
    return tokens_ == nullptr || !tokens_->system_files().contains(place.file);
  }

  std::string refusals_text(const std::string& source) const {
    std::string text = fmt::format("{} uses what aivsim does not run", source);
    for (const auto& [place, reason] : refusals_) text += fmt::format("\n{}:{}: {}", place.file, place.line, reason);
    if (errors_.empty()) return text;
    const CompilerError& first = errors_.front();
    return text + fmt::format("\n{} other error{} may follow from this; the first is\n{}:{}: {}", errors_.size(),
                              errors_.size() == 1 ? "" : "s", first.place.file, first.place.line, first.text);
  }

  std::string errors_text(const std::string& source) const {
    std::string text = fmt::format("cannot compile {}", source);
    for (size_t i = 0; i < std::min(errors_.size(), most_errors_shown); ++i) text += error_text(errors_[i]);
    if (errors_.size() > most_errors_shown) text += fmt::format("\nand {} more", errors_.size() - most_errors_shown);
    return text;
  }

  std::string error_text(const CompilerError& error) const {
    std::string text = fmt::format("\n{}:{}: error: {}{}", error.place.file, error.place.line, error.text,
                                   quoted_source_line(error.place));
    for (size_t i = 0; i < std::min(error.notes.size(), most_notes_shown); ++i) {
      const auto& [place, note] = error.notes[i];
      text += is_users(place) ? fmt::format("\n  {}:{}: note: {}", place.file, place.line, note) : "\n  note: " + note;
    }
    for (size_t i = 0; i < std::min(error.callers.size(), most_notes_shown); ++i) {
      text += fmt::format("\n  {}:{}: note: instantiated from here", error.callers[i].file, error.callers[i].line);
    }
    return text;
  }

  const Tokens* tokens_;
  std::vector<CompilerLine> refusals_;
  std::set<SourceLine> refused_lines_;
  std::vector<CompilerError> errors_;
};

}  // namespace

std::string explain_compile_errors(const std::filesystem::path& source, const std::string& messages,
                                   const Tokens* tokens) {
  std::vector<CompilerError> errors = parse_compiler_errors(messages);
  if (errors.empty()) return fmt::format("cannot compile {}\n{}", source.string(), without_last_newlines(messages));
  // The first standard header that every source gets. Debian's clang can be installed without its library.
  if (errors.front().text == "'initializer_list' file not found") {
    return "clang++ finds no C++ standard library: install the libstdc++-N-dev that 'clang++ -v' selects";
  }
  ErrorList list(tokens);
  for (CompilerError& error : errors) list.add(std::move(error));
  return list.text(source);
}

}  // namespace aivsim
