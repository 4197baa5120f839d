// Reads the names of tensors and buffers from the text of the call that used or made them.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>

#include "sim/source/debug_info.h"
#include "sim/source/source.h"
#include "sim/source/tokens.h"

namespace aivsim {
namespace {

const Tokens& tokens_of(const std::string& file) {
  struct Lexed {
    std::string text;
    std::optional<Tokens> tokens;
  };
  static auto* const files = new std::map<const std::vector<std::string>*, Lexed>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const std::vector<std::string>& lines = lines_of_file(file);
  Lexed& lexed = (*files)[&lines];
  if (!lexed.tokens) {
    for (const std::string& line : lines) lexed.text.append(line).append("\n");
    lexed.tokens.emplace(lexed.text);
  }
  return *lexed.tokens;
}

/// `name<...>(...)`, which is a call or a declaration.
struct CallText {
  const Tokens* tokens;
  size_t name;
  std::vector<TokenRange> arguments;

  bool is(std::string_view text) const { return tokens->is(name, text); }

  /// Empty unless it is short, and starts with a name.
  std::string as_tensor(TokenRange range) const {
    constexpr size_t longest = 48;
    if (tokens->is(range.first, "this") && tokens->is(range.first + 1, "->")) range.first += 2;
    const Token& first = (*tokens)[range.first];
    if (range.first >= range.end || !first.is_word() || first.line != (*tokens)[range.end - 1].line) return {};
    const std::string text = tokens->spelling(range.first, range.end);
    return text.size() <= longest ? text : "";
  }

  /// The "a.b[i]" that ends before `end`.
  std::string object_before(size_t end) const {
    size_t first = end;
    while (true) {
      while (tokens->is(first - 1, "]") && tokens->partner(first - 1) != Tokens::none)
        first = tokens->partner(first - 1);
      if (!(*tokens)[first - 1].is_word()) return {};
      if (!tokens->is(first - 2, ".")) return as_tensor({first - 1, end});
      first -= 2;
    }
  }

  /// The `x` of "x = allocator.Alloc(...)".
  std::string assigned_name() const {
    size_t sign = name;
    while (sign > 0 && !(*tokens)[sign].is_one_of({"=", ";", ",", "{", "}", "(", ")"})) --sign;
    return tokens->is(sign, "=") ? object_before(sign) : "";
  }
};

/// The call on the site's line that `accept` takes. The column decides between several.
template <typename Accept>
std::optional<CallText> find_call(isa::SiteId site, const Accept& accept) {
  constexpr int most_lines_of_a_call = 8;
  const SourceLine source = line_of(site);
  const Tokens& tokens = tokens_of(source.file);
  std::vector<CallText> calls;
  for (size_t open = 0; open < tokens.size() && tokens[open].line <= source.line; ++open) {
    if (tokens[open].line <= source.line - most_lines_of_a_call || !tokens.is(open, "(")) continue;
    const size_t name = (tokens.is(open - 1, ">") ? tokens.template_arguments_start(open - 1) : open) - 1;
    if (!tokens[name].is_word() || tokens[tokens.partner(open)].line < source.line) continue;
    if (CallText call{&tokens, name, tokens.arguments(open)}; accept(call)) calls.push_back(std::move(call));
  }
  if (calls.empty()) return std::nullopt;
  if (calls.size() == 1) return calls.front();

  const int column = column_of(site);
  if (column == 0) return std::nullopt;
  return *std::ranges::min_element(calls, {}, [&](const CallText& call) {
    const size_t offset = tokens.offset(call.name);
    const auto start = static_cast<int>(offset - tokens.text().rfind('\n', offset));
    const bool is_above = tokens[call.name].line < source.line;
    return std::make_pair(!is_above && start > column, is_above ? column : std::abs(column - start));
  });
}

std::optional<CallText> api_call(isa::SiteId site) {
  const Tokens api(isa::site_of(site).api);
  return find_call(site, [&](const CallText& call) { return call.is(api[api.size() - 1].text); });
}

std::string declared_name(const isa::Buffer& buffer) {
  if (buffer.kind == isa::BufferKind::placed) {
    const auto call = find_call(buffer.site, [](const CallText& text) { return text.arguments.size() == 3; });
    if (!call) return {};
    return call->is("LocalTensor") ? call->assigned_name() : call->as_tensor({call->name, call->name + 1});
  }
  const auto call = api_call(buffer.site);
  if (!call) return {};
  if (call->is("Alloc")) return call->assigned_name();
  return call->arguments.empty() ? "" : call->as_tensor(call->arguments.front());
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
  if (call->tokens->is(call->name - 1, ".")) return call->object_before(call->name - 1);
  return operand < call->arguments.size() ? call->as_tensor(call->arguments[operand]) : std::string();
}

}  // namespace aivsim
