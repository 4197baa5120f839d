#include "sim/driver/entries.h"

namespace aivsim {
namespace {

size_t declaration_start(const Tokens& tokens, size_t marker, size_t floor) {
  while (marker > floor && !tokens[marker - 1].is_one_of({";", "{", "}"})) --marker;
  return marker;
}

/// The brace that opens the body, the semicolon that stands for one, or `none`.
size_t find_body(const Tokens& tokens, size_t marker) {
  bool after_parameters = false;
  bool in_initializers = false;
  for (size_t i = marker; i < tokens.size() && !tokens[i].is_one_of({"}", ")", "]"}); i = tokens.after(i)) {
    if (tokens.is(i, ";")) return i;
    if (tokens.is(i, "(")) after_parameters = true;
    if (tokens.is(i, ":") && after_parameters) in_initializers = true;
    // In a constructor's `: member{1} {`, only the second brace follows a closing one.
    if (tokens.is(i, "{") && (!in_initializers || tokens[i - 1].is_one_of({")", "}", "..."}))) return i;
  }
  return Tokens::none;
}

bool find_signature(const Tokens& tokens, size_t marker, DeviceFunction& entry) {
  for (size_t i = marker + 1; i < entry.body; i = tokens.after(i)) {
    const bool attribute =
        tokens[i].is_one_of({"__attribute__", "__mix__", "__schedmode__", "__launch_bounds__", "alignas"});
    if (!tokens[i].is_word() || attribute || !tokens[i + 1].is_one_of({"(", "<"})) continue;
    entry.name = i;
    int depth = 0;
    for (entry.open = i + 1; entry.open < entry.body; entry.open = tokens.after(entry.open)) {
      if (depth == 0 && tokens.is(entry.open, "(")) break;
      depth += tokens.is(entry.open, "<") - tokens.is(entry.open, ">");
    }
    entry.close = tokens.partner(entry.open);
    return entry.open < entry.close && entry.close < entry.body;
  }
  return false;
}

EntryParameter describe_parameter(const Tokens& tokens, size_t first, size_t end) {
  for (size_t i = first; i < end; i = tokens.after(i)) {
    if (tokens.is(i, "=")) end = i;
  }
  const auto is_qualifier = [&](size_t i) {
    return tokens[i].is_one_of(
        {"const", "volatile", "__gm__", "__restrict", "__restrict__", "struct", "enum", "typename"});
  };
  size_t type_words = 0;
  for (size_t i = first; i + 1 < end; ++i) type_words += is_qualifier(i) ? 0 : 1;
  const bool named = type_words > 0 && tokens[end - 1].is_word() && !tokens.is(end - 2, "::") &&
                     !is_qualifier(end - 1) && !tokens[end - 1].is_one_of({"int", "long", "short", "char", "double"});
  EntryParameter parameter;
  if (named) parameter.name = tokens[--end].text;
  for (size_t i = first; i < end; ++i) {
    if (!tokens.is(i, "__gm__"))
      parameter.type.append(parameter.type.empty() ? "" : " ").append(tokens.spelling(i, i + 1));
  }
  return parameter;
}

}  // namespace

std::vector<DeviceFunction> find_device_functions(const Tokens& tokens) {
  std::vector<DeviceFunction> functions;
  size_t floor = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is_one_of({"__global__", "__aicore__"})) continue;
    DeviceFunction function{.first = declaration_start(tokens, i, floor), .body = find_body(tokens, i)};
    function.last = tokens.is(function.body, "{") ? tokens.partner(function.body) : function.body;
    floor = i + 1;
    if (function.last == Tokens::none) continue;
    function.is_entry = head_has(tokens, function, "__global__");
    if (function.is_entry && !find_signature(tokens, i, function)) continue;
    functions.push_back(function);
    i = function.last;
    floor = i + 1;
  }
  return functions;
}

bool head_has(const Tokens& tokens, const DeviceFunction& function, std::string_view word) {
  for (size_t i = function.first; i < function.body; ++i) {
    if (tokens.is(i, word)) return true;
  }
  return false;
}

KernelEntry describe_entry(const Tokens& tokens, const DeviceFunction& entry) {
  KernelEntry described{.name = std::string(tokens[entry.name].text),
                        .file = tokens.file_of(entry.name),
                        .line = tokens[entry.name].line,
                        .vector_only = head_has(tokens, entry, "__vector__"),
                        .is_template = tokens.is(entry.first, "template")};
  if (entry.close == entry.open + 2 && tokens.is(entry.open + 1, "void")) return described;
  size_t first = entry.open + 1;
  int depth = 0;
  for (size_t i = first; i <= entry.close; i = tokens.after(i)) {
    depth += tokens.is(i, "<") - tokens.is(i, ">");
    if (i == first || (i != entry.close && (depth != 0 || !tokens.is(i, ",")))) continue;
    described.parameters.push_back(describe_parameter(tokens, first, i));
    first = i + 1;
  }
  return described;
}

std::vector<KernelEntry> find_entries(std::string_view preprocessed) {
  const Tokens tokens(preprocessed);
  std::vector<KernelEntry> entries;
  for (const DeviceFunction& function : find_device_functions(tokens)) {
    if (function.is_entry && function.has_body()) entries.push_back(describe_entry(tokens, function));
  }
  return entries;
}

}  // namespace aivsim
