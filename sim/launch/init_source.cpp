#include <algorithm>

#include "sim/launch/init.h"
#include "sim/launch/messages.h"
#include "sim/launch/source_entries.h"
#include "sim/launch/source_hints.h"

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

std::string field_table(const StructField& field) {
  std::vector<std::string> parts;
  for (const StructField& member : field.fields) parts.push_back(field_table(member));
  if (!field.type) return fmt::format("{{ name = \"{}\", fields = [{}] }}", field.name, joined(parts));
  std::string value = guessed_value(field.name, *field.type);
  if (field.length > 0) value = "[" + joined(std::vector(field.length, value)) + "]";
  return fmt::format(R"({{ name = "{}", dtype = "{}", value = {} }})", field.name, field.type->name(), value);
}

std::string struct_table(const std::string& name, std::vector<StructField> fields) {
  const char* comment = fields.empty() ? "list the struct's members here, in their order" : "the values are guesses";
  if (fields.empty()) fields.push_back({"total", element_type_named("uint32"), {}, 0});
  std::string text = fmt::format("\n[[arg]]  # {}\nname = \"{}\"\nfields = [\n", comment, name);
  for (const StructField& field : fields) text += fmt::format("  {},\n", field_table(field));
  return text + "]\n";
}

/// What the source suggests about one parameter of the entry.
struct ParameterGuess {
  std::string name;
  /// The finished table, unless it is a tensor.
  std::string table;
  ElementType type = float32;
  PointerUse use;
};

ParameterGuess guess_parameter(const std::string& name, const std::string& declared, const SourceHints& hints) {
  ParameterGuess guess{name, {}, float32, hints.use_of(name)};
  const bool is_pointer = declared.find('*') != std::string::npos;
  std::string target = base_type_of(declared);
  if (is_pointer && (target == "uint8_t" || target == "void")) target = guess.use.target;
  const auto type = hints.element_type(target);
  const std::vector<StructField> fields = target.empty() || type ? std::vector<StructField>() : hints.fields_of(target);

  if (!is_pointer && fields.empty() && (type || !mentions_any(name + target, {"tiling"}))) {
    guess.table = fmt::format("\n[[arg]]\nname = \"{}\"\ndtype = \"{}\"\nvalue = {}  # a guess\n", name,
                              type.value_or(float32).name(), guessed_value(name, type.value_or(float32)));
  } else if (!fields.empty() || !is_pointer) {
    guess.table = struct_table(name, fields);
  } else if (mentions_any(name, {"tiling"})) {
    guess.table = struct_table(name, hints.fields_of(hints.tiling_struct()));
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
    return std::any_of(tensors.begin(), tensors.end(), [](const auto* tensor) { return tensor->use.written; });
  };
  if (tensors.empty() || any_written()) return;
  for (ParameterGuess* tensor : tensors) tensor->use.written = mentions_any(tensor->name, {"out", "dst", "result"});
  if (!any_written()) tensors.back()->use.written = true;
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

  const SourceHints hints(tokens);
  std::vector<ParameterGuess> guesses;
  for (const auto& [name, type] : entry.parameters) {
    guesses.push_back(guess_parameter(name.empty() ? fmt::format("unnamed{}", guesses.size() + 1) : name, type, hints));
  }
  guess_outputs(guesses);
  std::string tables;
  for (const auto& [name, table, type, use] : guesses) {
    tables += table.empty() ? tensor_table(name, type.name(), use.read || !use.written, use.written) : table;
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
