#include "sim/launch/source_entries.h"

#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

std::string namespaces_around(const Tokens& tokens, size_t position) {
  std::string prefix;
  for (size_t index = 0; index < position; ++index) {
    if (!tokens.is(index, "namespace")) continue;
    std::string name;
    while (tokens[++index].is_word() || tokens.is(index, "::")) name += tokens[index].text;
    if (!name.empty() && tokens.is(index, "{") && tokens.partner(index) > position) prefix += name + "::";
  }
  return prefix;
}

}  // namespace

std::string SourceEntry::signature() const {
  std::vector<std::string> declarations;
  declarations.reserve(parameters.size());
  for (const EntryParameter& parameter : parameters) {
    declarations.push_back((parameter.type == "uint8_t *" ? "GM_ADDR" : parameter.type) + " " + parameter.name);
  }
  return fmt::format("{}({}) at {}:{}", name, joined(declarations), file, line);
}

std::string SourceEntry::table_definition(const std::string& template_arguments, const std::string& place) const {
  const size_t colon = place.rfind(':');
  return fmt::format(
      "\n\n#include \"aivsim/entry_table.h\"\n#line {1} {2}\n"
      "extern \"C\" __attribute__((visibility(\"default\"))) const aivsim::launch::EntryTable aivsim_entry_table = "
      "aivsim::launch::entry_table<&::{0}>(&::{0});\n",
      full_name + template_arguments, place.substr(colon + 1), string_literal(place.substr(0, colon)));
}

std::vector<ParameterSignature> SourceEntry::parameters_in(const std::vector<EntrySignature>& signatures) const {
  std::vector<ParameterSignature> merged;
  for (const EntrySignature& instance : signatures) {
    if (instance.name != name || instance.line != line || instance.parameters.size() != parameters.size()) continue;
    for (size_t index = 0; index < merged.size(); ++index) {
      const std::vector<ValueLayout>& more = instance.parameters[index].layouts;
      merged[index].layouts.insert(merged[index].layouts.end(), more.begin(), more.end());
    }
    if (merged.empty()) merged = instance.parameters;
  }
  return merged;
}

std::vector<SourceEntry> entries_in(const Tokens& tokens, const std::filesystem::path& source) {
  std::vector<SourceEntry> entries;
  for (const DeviceFunction& function : find_device_functions(tokens)) {
    if (!function.is_entry || !function.has_body()) continue;
    const KernelEntry entry = describe_entry(tokens, function);
    const std::string full_name = namespaces_around(tokens, function.first) + entry.name;
    // A template's specialisations go by its name.
    if (tokens.is(function.name + 1, "<") && !entries.empty() && entries.back().full_name == full_name) continue;
    entries.push_back({entry, full_name, source});
  }
  return entries;
}

SourceEntry choose_entry(const CompileRequest& request, const std::string& wanted, const std::string& place) {
  std::vector<std::string> names;
  std::vector<SourceEntry> matches;
  for (const std::filesystem::path& source : request.sources) {
    CompileRequest single = request;
    single.sources = {source};
    const std::string text = preprocess(single);
    for (const SourceEntry& entry : entries_in(Tokens(text), source)) {
      names.push_back(entry.full_name);
      if (wanted.empty() || wanted == entry.name || wanted == entry.full_name) matches.push_back(entry);
    }
  }
  if (matches.size() == 1) return matches.front();
  if (names.empty()) reject(place, "the sources define no kernel entry, that is no function with __global__");
  if (matches.empty()) reject(place, "the sources have no entry `{}`{}", wanted, alternatives(wanted, names));

  std::string listing;
  for (const SourceEntry& entry : matches)
    listing += fmt::format("\n  {} at {}:{}", entry.full_name, entry.file, entry.line);
  if (wanted.empty()) reject(place, "the sources have several entries; pick one with kernel = \"NAME\":{}", listing);
  reject(place, "`{}` names several entries:{}", wanted, listing);
}

}  // namespace aivsim::launch
