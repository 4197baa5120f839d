#include <algorithm>

#include "sim/launch/init.h"
#include "sim/launch/messages.h"
#include "sim/launch/source_entries.h"
#include "sim/launch/struct_check.h"

namespace aivsim::launch {
namespace {

bool mentions_any(const std::string& name, std::initializer_list<std::string_view> parts) {
  const std::string lowered = lower_case(name);
  return std::any_of(parts.begin(), parts.end(), [&](auto part) { return lowered.find(part) != std::string::npos; });
}

std::string guessed_value(const std::string& name, ElementType type) {
  if (type.is_real()) return "1.0";
  if (type.kind == ElementType::Kind::boolean) return "false";
  if (type.bytes == 1) return "1";
  if (mentions_any(name, {"tail", "remain", "offset", "start"})) return "0";
  if (mentions_any(name, {"tilenum", "tile_num", "tilecount", "tile_count", "tiles", "loop"})) {
    return "\"ceil(n / cores / tile)\"";
  }
  if (mentions_any(name, {"tile", "chunk"})) return "\"tile\"";
  if (mentions_any(name, {"corenum", "core_num", "cores", "blockdim", "block_dim", "blocknum", "blocks"}))
    return "\"cores\"";
  if (mentions_any(name, {"core", "block"})) return "\"ceil(n / cores)\"";
  return lower_case(name) == "n" || mentions_any(name, {"total", "len", "size", "count", "num"}) ? "\"n\"" : "1";
}

bool can_be_spelt(const ValueLayout& value) {
  return value.kind == 's' ? !value.members.empty() && std::ranges::all_of(value.members, can_be_spelt)
                           : element_type_of(value).has_value();
}

/// An array of structs becomes one table for each.
std::vector<std::string> field_tables(const ValueLayout& parent) {
  std::vector<std::string> tables;
  for (const ValueLayout& field : parent.members) {
    if (const auto type = element_type_of(field)) {
      std::string value = guessed_value(field.name, *type);
      if (field.length > 0) value = "[" + joined(std::vector(field.length, value)) + "]";
      tables.push_back(fmt::format(R"({{ name = "{}", dtype = "{}", value = {} }})", field.name, type->name(), value));
    }
    for (uint64_t index = 0; field.kind == 's' && index < std::max<uint64_t>(field.length, 1); ++index) {
      const std::string name = field.length > 0 ? fmt::format("{}_{}", field.name, index) : field.name;
      tables.push_back(fmt::format("{{ name = \"{}\", fields = [{}] }}", name, joined(field_tables(field))));
    }
  }
  return tables;
}

std::string struct_table(const std::string& name, ValueLayout layout) {
  const bool is_known = layout.kind == 's' && can_be_spelt(layout);
  const char* comment = is_known ? "the values are guesses" : "list the struct's members here, in their order";
  if (!is_known) layout.members = {{"total", 'u', 0, sizeof(uint32_t)}};
  std::string text = fmt::format("\n[[arg]]  # {}\nname = \"{}\"\nfields = [\n", comment, name);
  for (const std::string& table : field_tables(layout)) text += fmt::format("  {},\n", table);
  return text + "]\n";
}

/// What the source suggests about one parameter of the entry.
struct ParameterGuess {
  std::string name;
  /// The finished table, unless it is a tensor.
  std::string table;
  ElementType type = float32;
  ParameterSignature use;
};

ParameterGuess guess_parameter(const std::string& name, const ParameterSignature& parameter) {
  ParameterGuess guess{name, {}, float32, parameter};
  const auto structure = std::ranges::find(parameter.layouts, 's', &ValueLayout::kind);
  // A kernel may take floats for integers to get at their bits, but hardly the other way round.
  auto view = std::ranges::find_if(parameter.layouts,
                                   [](const ValueLayout& one) { return one.kind == 'f' || one.kind == 'g'; });
  if (view == parameter.layouts.end()) view = parameter.layouts.begin();
  const auto type = parameter.layouts.empty() ? std::nullopt : element_type_of(*view);

  if (structure != parameter.layouts.end() || (mentions_any(name, {"tiling"}) && (parameter.is_pointer || !type))) {
    guess.table = struct_table(name, structure != parameter.layouts.end() ? *structure : ValueLayout());
  } else if (!parameter.is_pointer) {
    guess.table = fmt::format("\n[[arg]]\nname = \"{}\"\ndtype = \"{}\"\nvalue = {}  # a guess\n", name,
                              type.value_or(float32).name(), guessed_value(name, type.value_or(float32)));
  } else if (mentions_any(name, {"workspace"})) {
    guess.table = fmt::format(
        "\n[[arg]]  # the system's 16 MiB, then the kernel's part\nname = \"{}\"\ndtype = \"uint8\"\n"
        "shape = [\"17 * 2^20\"]\nfill = 0\n",
        name);
  }
  guess.type = type.value_or(float32);
  return guess;
}

/// Where no copy shows which tensors are written: those named like outputs, or else the last.
void guess_outputs(std::vector<ParameterGuess>& guesses) {
  std::vector<ParameterGuess*> tensors;
  for (ParameterGuess& guess : guesses) {
    if (guess.table.empty()) tensors.push_back(&guess);
  }
  const auto any_written = [&] {
    return std::any_of(tensors.begin(), tensors.end(), [](const auto* tensor) { return tensor->use.is_written; });
  };
  if (tensors.empty() || any_written()) return;
  for (ParameterGuess* tensor : tensors) tensor->use.is_written = mentions_any(tensor->name, {"out", "dst", "result"});
  if (!any_written()) tensors.back()->use.is_written = true;
}

}  // namespace

std::string launch_file_for_source(const std::filesystem::path& source, CompileRequest request,
                                   const std::string& wanted) {
  request.sources = {source};
  const std::string preprocessed = preprocess(request);
  const Tokens tokens(preprocessed);
  const std::vector<SourceEntry> entries = entries_in(tokens, source);
  const SourceEntry entry =
      wanted.empty() && !entries.empty() ? entries.front() : choose_entry(request, wanted, source.string());
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const SourceEntry& other : entries) names.push_back(other.full_name);

  if (entry.is_template) request.epilogue = entry.table_definition("<float>", "launch.toml:1");
  std::vector<ParameterSignature> parameters = entry.parameters_in(signatures_of(request));
  std::vector<ParameterGuess> guesses;
  for (const auto& [name, type] : entry.parameters) {
    if (guesses.size() == parameters.size()) parameters.push_back({.is_pointer = type.find('*') != std::string::npos});
    guesses.push_back(guess_parameter(name.empty() ? fmt::format("unnamed{}", guesses.size() + 1) : name,
                                      parameters[guesses.size()]));
  }
  guess_outputs(guesses);
  std::string tables;
  for (const auto& [name, table, type, use] : guesses) {
    tables += table.empty() ? tensor_table(name, type.name(), use.is_read || !use.is_written, use.is_written) : table;
  }

  const std::filesystem::path folder = std::filesystem::absolute(source).parent_path();
  return fmt::format(
      "{}sources = [{}]\nkernel = \"{}{}\"{}\nblock_dim = \"cores\"\n{}\n[params]\nn = 16384\ncores = 8\n{}{}",
      folder.filename() == "op_kernel" ? "# To run its tiling function too, init the project's folder.\n" : "",
      toml_string(source), entry.full_name, entry.is_template ? "<float>" : "", others_comment(names, entry.full_name),
      build_lines(request),
      tables.find("tile\"") != std::string::npos || tables.find("tile)") != std::string::npos ? "tile = 1024\n" : "",
      tables);
}

}  // namespace aivsim::launch
