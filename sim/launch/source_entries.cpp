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
