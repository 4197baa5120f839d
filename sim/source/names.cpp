// Reads the names of tensors and buffers from the text of the call that used or made them.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <mutex>
#include <optional>

#include "sim/source/code.h"
#include "sim/source/debug_info.h"
#include "sim/source/source.h"

namespace aivsim {
namespace {

constexpr size_t not_found = std::string_view::npos;

struct CodeFile {
  std::string code;
  /// One more than there are lines.
  std::vector<size_t> line_starts{0};
};

const CodeFile& code_of(const std::string& file) {
  static auto* const files = new std::map<std::string, CodeFile>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const auto [entry, added] = files->try_emplace(file);
  if (added) {
    std::string text;
    for (const std::string& line : lines_of_file(file)) {
      entry->second.line_starts.push_back(text.append(line).append("\n").size());
    }
    entry->second.code = code_only(text);
  }
  return entry->second;
}

/// `name<...>(...)`, which is a call or a declaration.
struct CallText {
  std::string_view before;
  std::string_view name;
  std::vector<std::string_view> arguments;
};

std::vector<std::string_view> split_arguments(std::string_view list) {
  std::vector<std::string_view> arguments;
  size_t start = 0;
  for (size_t at = 0; at < list.size(); ++at) {
    if (list[at] == '(' || list[at] == '[' || list[at] == '{') {
      at = std::min(matching_bracket(list, at), list.size() - 1);
    } else if (list[at] == ',') {
      arguments.push_back(trimmed(list.substr(start, at - start)));
      start = at + 1;
    }
  }
  arguments.push_back(trimmed(list.substr(start)));
  return arguments;
}

std::string_view last_name(std::string_view text) {
  size_t start = text.size();
  while (start > 0 && is_name_character(text[start - 1])) --start;
  return text.substr(start);
}

std::optional<CallText> call_opened_at(std::string_view code, size_t open, size_t close) {
  const auto up_to = [&](size_t end) { return code.substr(0, code.substr(0, end).find_last_not_of(" \t\n") + 1); };
  std::string_view head = up_to(open);
  if (head.ends_with('>')) head = up_to(matching_bracket(head, head.size() - 1));
  const std::string_view name = last_name(head);
  if (name.empty()) return std::nullopt;
  return CallText{head.substr(0, head.size() - name.size()), name,
                  split_arguments(code.substr(open + 1, close - open - 1))};
}

/// The call on the site's line that `accept` takes. The column decides between several.
template <typename Accept>
std::optional<CallText> find_call(isa::SiteId site, const Accept& accept) {
  constexpr size_t most_lines_of_a_call = 8;
  const SourceLine source = line_of(site);
  const CodeFile& file = code_of(source.file);
  const auto line = static_cast<size_t>(source.line);
  if (line == 0 || line >= file.line_starts.size()) return std::nullopt;

  std::vector<CallText> calls;
  const size_t from = file.line_starts[line - std::min(line, most_lines_of_a_call)];
  for (size_t open = file.code.find('(', from); open < file.line_starts[line]; open = file.code.find('(', open + 1)) {
    const size_t close = matching_bracket(file.code, open);
    if (close == not_found || close < file.line_starts[line - 1]) continue;
    if (auto call = call_opened_at(file.code, open, close); call && accept(*call)) calls.push_back(std::move(*call));
  }
  if (calls.empty()) return std::nullopt;
  if (calls.size() == 1) return calls.front();

  const int column = column_of(site);
  if (column == 0) return std::nullopt;
  const auto point = static_cast<ptrdiff_t>(file.line_starts[line - 1]) + column - 1;
  return *std::ranges::min_element(calls, {}, [&](const CallText& call) {
    return std::make_pair(std::ssize(call.before) > point, std::abs(point - std::ssize(call.before)));
  });
}

std::optional<CallText> api_call(isa::SiteId site) {
  const std::string_view api = last_name(isa::site_of(site).api);
  return find_call(site, [&](const CallText& call) { return call.name == api; });
}

/// The "a.b[i]" at the end of `text`.
std::string_view last_object(std::string_view text) {
  size_t start = text.size();
  while (start > 0) {
    if (text[start - 1] == ']' && matching_bracket(text, start - 1) != not_found) {
      start = matching_bracket(text, start - 1);
    } else if (is_name_character(text[start - 1]) || text[start - 1] == '.') {
      --start;
    } else {
      break;
    }
  }
  return text.substr(start);
}

/// Empty unless it is short, and starts with a name.
std::string as_tensor(std::string_view text) {
  constexpr size_t longest = 48;
  if (text.starts_with("this->")) text.remove_prefix(6);
  const bool named =
      !text.empty() && is_name_character(text[0]) && std::isdigit(static_cast<unsigned char>(text[0])) == 0;
  return named && text.size() <= longest && text.find('\n') == not_found ? std::string(text) : std::string();
}

/// The `x` of "x = allocator.Alloc(...)".
std::string_view assigned_name(const CallText& call) {
  const size_t sign = call.before.find_last_of("=;,{}()");
  if (sign == not_found || call.before[sign] != '=') return {};
  return last_object(trimmed(call.before.substr(0, sign)));
}

std::string declared_name(const isa::Buffer& buffer) {
  if (buffer.kind == isa::BufferKind::placed) {
    const auto call = find_call(buffer.site, [](const CallText& text) { return text.arguments.size() == 3; });
    if (!call) return {};
    return as_tensor(call->name == "LocalTensor" ? assigned_name(*call) : call->name);
  }
  const auto call = api_call(buffer.site);
  if (!call) return {};
  return as_tensor(call->name == "Alloc" ? assigned_name(*call) : call->arguments.front());
}

}  // namespace

std::string buffer_name(const isa::Buffer& buffer) {
  const std::string name = declared_name(buffer);
  if (name.empty()) return fmt::format("UB {:#x}", buffer.address);
  return buffer.slots > 1 ? fmt::format("{}[{}]", name, buffer.slot) : name;
}

std::string tensor_text(isa::SiteId site, unsigned operand) {
  // The instructions of a high-level API have operands of their own.
  if (isa::site_of(site).kind == isa::CallKind::composite) return {};
  const auto call = api_call(site);
  if (!call) return {};
  if (call->before.ends_with('.')) return as_tensor(last_object(call->before.substr(0, call->before.size() - 1)));
  return operand < call->arguments.size() ? as_tensor(call->arguments[operand]) : std::string();
}

}  // namespace aivsim
