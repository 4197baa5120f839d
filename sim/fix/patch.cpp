#include "sim/fix/patch.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/common/process.h"
#include "sim/source/code.h"

namespace aivsim::fix {
namespace {

struct Additions {
  Statement statement;
  std::vector<std::string> before;
  std::vector<std::string> after;
};

/// Replaces `length` bytes at `offset`.
struct TextEdit {
  size_t offset = 0;
  size_t length = 0;
  std::string text;
  /// Where the statement begins, if the edit follows it. Of two that end together, the inner one closes first.
  std::optional<size_t> closes;
};

/// Where the line of a `#pragma unroll` above a loop starts. Nothing may come between the two.
std::optional<size_t> loop_pragma_above(std::string_view code, size_t begin) {
  const size_t last = code.substr(0, begin).find_last_not_of(" \t\r\n");
  if (last == std::string_view::npos) return std::nullopt;
  const size_t start = code.rfind('\n', last) + 1;
  const std::string_view line = trimmed(code.substr(start, last + 1 - start));
  const auto has = [&](std::string_view word) { return line.find(word) != std::string_view::npos; };
  if (!line.starts_with('#') || !has("pragma") || !(has("unroll") || has(" loop "))) return std::nullopt;
  return loop_pragma_above(code, start).value_or(start);
}

void add_edits_on_same_lines(std::string_view code, const Additions& additions, std::vector<TextEdit>& edits) {
  const Statement& statement = additions.statement;
  TextEdit opening{statement.begin, 0, statement.head_end ? "{" : ""};
  TextEdit closing{.offset = statement.end, .closes = statement.begin};
  for (const std::string& line : additions.before) opening.text += line;
  for (const std::string& line : additions.after) closing.text += line;
  if (statement.head_end) closing.text += "}";
  // No statement can share the pragma's line, and a trial does not need it.
  if (const auto pragma = loop_pragma_above(code, statement.begin)) {
    opening.offset = *pragma;
    opening.length = statement.begin - *pragma;
    opening.text.insert(0, std::ranges::count(code.substr(opening.offset, opening.length), '\n'), '\n');
  }
  edits.insert(edits.end(), {opening, closing});
}

class TidyLayout {
 public:
  TidyLayout(std::string_view text, std::string_view code)
      : text_(text), code_(code), newline_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {}

  void add_edits(const Additions& additions, std::vector<TextEdit>& edits) const {
    const Statement& statement = additions.statement;
    std::string indent = indent_at(statement.begin);
    const std::string outer = statement.head_end ? indent_at(*statement.head_end - 1) : indent;
    const bool starts_line = line_start(statement.begin) + indent.size() == statement.begin;

    TextEdit opening{statement.begin};
    if (statement.head_end) edits.push_back({*statement.head_end, 0, " {"});
    if (statement.head_end && !starts_line) {
      indent += indent_step();
      opening.offset = text_.find_last_not_of(" \t", statement.begin - 1) + 1;
      opening.length = statement.begin - opening.offset;
      opening.text = newline_ + indent;
    }
    const std::optional<size_t> pragma = loop_pragma_above(code_, statement.begin);
    if (pragma) opening = {*pragma};
    for (const std::string& line : additions.before) {
      if (pragma) {
        opening.text.append(indent).append(line).append(newline_);
      } else {
        opening.text.append(line).append(starts_line || statement.head_end ? newline_ + indent : " ");
      }
    }
    edits.push_back(std::move(opening));

    TextEdit closing{.offset = after_comment(statement.end), .closes = statement.begin};
    for (const std::string& line : additions.after) closing.text.append(newline_).append(indent).append(line);
    if (statement.head_end) closing.text += newline_ + outer + "}";
    edits.push_back(std::move(closing));
  }

 private:
  size_t line_start(size_t offset) const { return offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1; }

  std::string indent_at(size_t offset) const {
    const size_t start = line_start(offset);
    return std::string(text_.substr(start, text_.find_first_not_of(" \t", start) - start));
  }

  /// That of the first indented statement.
  std::string indent_step() const {
    for (size_t at = code_.find(';'); at != std::string::npos; at = code_.find(';', at + 1)) {
      if (std::string indent = indent_at(at); !indent.empty()) return indent;
    }
    return "    ";
  }

  /// The end of the line, if only a `//` comment is left on it.
  size_t after_comment(size_t offset) const {
    const size_t end = std::min(text_.find_first_of("\r\n", offset), text_.size());
    const std::string_view rest = trimmed(text_.substr(offset, end - offset));
    return rest.empty() || rest.starts_with("//") ? end : offset;
  }

  std::string_view text_;
  std::string_view code_;
  std::string newline_;
};

/// `patch` refuses absolute names, so a file below the current folder gets a relative one.
std::string name_in_diff(const std::filesystem::path& path) {
  const std::string relative = path.lexically_proximate(std::filesystem::current_path());
  std::string name = relative.starts_with("../") ? path.string() : relative;
  const auto is_plain = [](unsigned char byte) { return byte > ' ' && byte != '"' && byte != '\\'; };
  if (std::ranges::all_of(name, is_plain)) return name;
  std::string quoted;
  for (const unsigned char byte : name) {
    quoted += is_plain(byte) || byte == ' ' ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return '"' + quoted + '"';
}

}  // namespace

std::string with_insertions(std::string text, const std::vector<Insertion>& insertions, Layout layout) {
  std::map<size_t, Additions> by_statement;
  for (const Insertion& insertion : insertions) {
    Additions& additions = by_statement.try_emplace(insertion.beside.begin, Additions{insertion.beside}).first->second;
    auto& lines = insertion.after ? additions.after : additions.before;
    if (std::search(lines.begin(), lines.end(), insertion.lines.begin(), insertion.lines.end()) == lines.end()) {
      lines.insert(lines.end(), insertion.lines.begin(), insertion.lines.end());
    }
  }
  std::vector<TextEdit> edits;
  const std::string code = code_only(text);
  const TidyLayout tidy(text, code);
  for (const auto& [begin, additions] : by_statement) {
    layout == Layout::tidy ? tidy.add_edits(additions, edits) : add_edits_on_same_lines(code, additions, edits);
  }
  std::ranges::stable_sort(edits, {},
                           [](const TextEdit& edit) { return std::pair(edit.offset, ~edit.closes.value_or(0)); });
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) text.replace(edit->offset, edit->length, edit->text);
  return text;
}

Texts patched_texts(const Patch& patch, Layout layout) {
  Texts texts;
  for (const auto& [path, insertions] : patch) texts[path] = with_insertions(read_file(path), insertions, layout);
  return texts;
}

std::string unified_diff(const Patch& patch) {
  const TemporaryFolder folder;
  const std::filesystem::path patched = folder.path() / "patched";
  std::string diff;
  for (const auto& [path, text] : patched_texts(patch, Layout::tidy)) {
    write_file(patched, text);
    const std::string name = name_in_diff(path);
    const CommandResult result = run_command({{"diff", "-au", "--label", name, "--label", name, path, patched}});
    if (result.status > 1) throw InputError("diff failed: " + result.errors);
    diff += result.output;
  }
  return diff;
}

}  // namespace aivsim::fix
