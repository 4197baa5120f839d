#include "sim/launch/launch_file.h"

#include <algorithm>
#include <set>

#include "isa/machine.h"
#include "sim/common/escape.h"
#include "sim/common/file_kinds.h"
#include "sim/common/files.h"
#include "sim/launch/messages.h"
#include "sim/launch/toml_reader.h"
#include "sim/runtime/accept/allowance.h"

namespace aivsim::launch {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string>& top_level_keys() {
  static const std::vector<std::string> keys{"schema",    "sources", "project",   "kernel",    "operator", "defines",
                                             "block_dim", "include", "auto_sync", "reference", "seed",     "params",
                                             "arg",       "attrs",   "tiling",    "allow"};
  return keys;
}

std::vector<Setting> members_of(const Setting& root, std::string_view key) {
  const auto table = root.find(key);
  return table ? table->members() : std::vector<Setting>();
}

std::vector<Setting> items_of(const Setting& root, std::string_view key) {
  const auto list = root.find(key);
  return list ? list->items() : std::vector<Setting>();
}

void note_type_words(const Setting& setting, std::set<std::string>& words) {
  if (!setting.is_list() && !setting.is_table()) {
    if (setting.key() == "dtype") words.insert(setting.text());
    return;
  }
  for (const Setting& part : setting.is_list() ? setting.items() : setting.members()) note_type_words(part, words);
}

Parameters read_parameters(const Setting& root, LaunchFile& file, const std::vector<Parameter>& overrides) {
  std::vector<Parameter> parameters;
  std::vector<std::string> names;
  for (const Setting& setting : members_of(root, "params")) {
    if (!is_name(setting.key())) reject(setting.place(), "`{}` is no name: use letters, digits and _", setting.key());
    // TOML puts every key below a [header] into that table, so these would be ignored without a word.
    for (const char* key : {"sources", "project", "reference", "defines", "include", "auto_sync"}) {
      if (setting.key() == key) reject(setting.place(), "`{}` belongs at the top of the file, above [params]", key);
    }
    if (setting.key() == "allow" && setting.is_list()) {
      reject(setting.place(), "`allow` belongs at the top of the file, above [params]");
    }
    parameters.push_back({setting.key(), setting.value(), setting.place()});
    names.push_back(setting.key());
    if (std::holds_alternative<double>(setting.value())) file.real_parameters.insert(setting.key());
  }
  for (const Parameter& given : overrides) {
    const size_t index = std::find(names.begin(), names.end(), given.name) - names.begin();
    if (index == names.size()) {
      reject(given.place, "{} has no parameter `{}`{}", file.path.string(), given.name,
             alternatives(given.name, names));
    }
    parameters[index] = {given.name, given.value, given.place};
    if (given.typed) parameters[index].value = parse_value(*given.typed, file.real_parameters.contains(given.name));
  }
  for (Parameter& parameter : parameters) parameter.value = file.in_own_spelling(parameter.name, parameter.value);
  return Parameters(std::move(parameters));
}

fs::path existing_path(const Setting& setting, bool folder) {
  fs::path path = setting.path();
  std::error_code ignored;
  if (folder ? fs::is_directory(path, ignored) : fs::is_regular_file(path, ignored)) return path;
  reject(setting.place(), "there is no {} {}", folder ? "folder" : "file", path.string());
}

void read_code(const Setting& root, LaunchFile& file) {
  const auto project = root.find("project");
  if (project) {
    root.forbid({"sources"}, "beside `project`");
    root.forbid({"kernel"}, "for a project; `operator` picks one of several");
    root.forbid({"block_dim"}, "for a project, whose tiling function decides it");
    file.project = existing_path(*project, true);
  } else {
    for (const Setting& source : items_of(root, "sources")) file.sources.push_back(existing_path(source, false));
    if (file.sources.empty()) reject(root.place(), "it needs sources = [\"kernel.cpp\"] or project = \"FOLDER\"");
    root.forbid({"operator", "attrs", "tiling"}, "without `project`");
    if (const auto blocks = root.find("block_dim")) {
      file.block_dim = blocks->integer(1, isa::max_block_dim);
    } else if (const Parameter* unused = file.parameters.find("block_dim")) {
      file.warnings.push_back(unused->place +
                              ": this `block_dim` is only a parameter, so the launch has 1 block; put block_dim = "
                              "\"block_dim\" above [params]");
    }
  }
  const auto entry = root.find(project ? "operator" : "kernel");
  if (entry) file.entry = entry->text();
  file.entry_place = (entry ? *entry : project ? *project : root.require("sources")).place();
  for (const Setting& folder : items_of(root, "include")) file.include_folders.push_back(existing_path(folder, true));
  if (const auto auto_sync = root.find("auto_sync")) file.auto_sync = auto_sync->flag();
}

/// A word such as DT_FLOAT or Half may be the kernel's own name, unless the file uses it as a `dtype` too.
std::optional<ElementType> type_for_macro(const std::string& text, const LaunchFile& file) {
  const bool is_plainly_type =
      text.find_first_of(".<|") != std::string::npos ||
      (is_name(text) && text == lower_case(text) && text.find_first_of("12468") != std::string::npos);
  return is_plainly_type || file.type_words.contains(text) ? element_type_named(text) : std::nullopt;
}

std::string macro_text(const Setting& setting, const LaunchFile& file) {
  const Parameters& parameters = file.parameters;
  const Value written = setting.value();
  const auto* literal = std::get_if<std::string>(&written);
  if (literal != nullptr && number_in(parse_value(*literal))) return *literal;
  // In a macro, `pi` stays the kernel's own.
  const Value value = parameters.number_or_text(written, setting.place(), false);
  std::string text = value_text(value);
  if (std::holds_alternative<bool>(value)) return std::get<bool>(value) ? "1" : "0";
  if (std::holds_alternative<uint64_t>(value)) return text + "ULL";
  // C++ has no literal for it, only the negative of one that is too large.
  if (value == Value(INT64_MIN)) return fmt::format("({} - 1)", INT64_MIN + 1);
  if (text.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos) {
    reject(setting.place(), "the value of `{}` must be one line", setting.key());
  }
  if (const auto type = type_for_macro(text, file)) return type->c_name();

  // In an #if, the compiler would take a misspelt parameter for 0.
  const bool could_be_misspelt = value == written && text.size() > 3 && is_name(text) && text == lower_case(text);
  const std::string meant = could_be_misspelt ? likely_meant(text, parameters.names()) : "";
  if (!meant.empty() && !element_type_spelt_in_c(text)) {
    reject(setting.place(), "unknown name `{}`; did you mean `{}`? For the text itself, pass -D{}={}", text, meant,
           setting.key(), text);
  }
  return text;
}

void read_defines(const Setting& root, LaunchFile& file) {
  for (const Setting& define : members_of(root, "defines")) {
    if (!is_name(define.key())) reject(define.place(), "`{}` cannot be the name of a macro", define.key());
    file.defines.push_back(define.key() + "=" + macro_text(define, file));
  }
}

void read_arguments(const Setting& root, LaunchFile& file) {
  const auto seed = root.find("seed");
  const auto list = root.find("arg");
  if (list && list->is_table()) reject(list->place(), "write [[arg]], with two brackets");
  std::set<std::string> names;
  for (const Setting& table : items_of(root, "arg")) {
    const Argument& argument =
        file.arguments.emplace_back(read_argument(table, !file.project.empty(), seed ? seed->integer(0) : 0));
    if (!names.insert(argument.name).second && file.project.empty()) {
      reject(argument.place, "a second argument is named `{}`", argument.name);
    }
  }
}

AttributeSpec read_attribute(const Setting& setting) {
  AttributeSpec attribute{setting.key(), setting.place(), {}, {}};
  if (setting.is_list()) {
    for (const Setting& item : setting.items()) attribute.items.push_back(read_attribute(item));
  } else {
    attribute.value = setting.value();
  }
  return attribute;
}

void read_tiling_field(const Setting& setting, const std::string& name, LaunchFile& file) {
  if (setting.is_table()) {
    for (const Setting& member : setting.members()) read_tiling_field(member, name + "." + member.key(), file);
  } else if (setting.is_list()) {
    size_t index = 0;
    for (const Setting& item : setting.items()) read_tiling_field(item, fmt::format("{}[{}]", name, index++), file);
  } else {
    file.tiling.push_back({name, setting.place(), file.parameters.number(setting.value(), setting.place())});
  }
}

void read_allowances(const Setting& root, LaunchFile& file) {
  for (const Setting& setting : items_of(root, "allow")) {
    const std::string text = setting.text();
    Allowance allowance;
    try {
      allowance = Allowance::parse(text);
    } catch (const InputError& error) {
      reject(setting.place(), "{}", error.what());
    }
    // Like all paths here, it may start from the launch file.
    const fs::path beside = file.path.parent_path() / allowance.place.file;
    std::error_code ignored;
    if (fs::is_regular_file(beside, ignored) && beside.string().find(':') == std::string::npos) {
      allowance.text.replace(text.find('@') + 1, allowance.place.file.size(), beside.string());
    }
    file.allow.push_back(allowance.text);
  }
}

void read_reference(const Setting& root, LaunchFile& file) {
  const auto reference = root.find("reference");
  if (!reference) return;
  file.reference_place = reference->place();
  for (const Setting& word : reference->items()) {
    std::error_code ignored;
    const bool is_beside = fs::is_regular_file(word.path(), ignored);
    file.reference.push_back(is_beside ? fs::absolute(word.path()).string() : word.text());
  }
  if (file.reference.empty())
    reject(file.reference_place, "`reference` needs a command, like [\"python3\", \"ref.py\"]");
}

/// The parser would name the wrong line.
void check_encoding(std::string_view text, const fs::path& path) {
  constexpr char32_t replacement = 0xFFFD;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view before = text.substr(0, text.size() - rest.size());
    if (take_character(rest) != replacement || text.substr(before.size()).starts_with("\uFFFD")) continue;
    reject(fmt::format("{}:{}", path.string(), std::count(before.begin(), before.end(), '\n') + 1),
           "this is not UTF-8, which TOML needs; save the file as UTF-8");
  }
}

toml::table parse_toml(std::string_view text, const fs::path& path) {
  check_encoding(text, path);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    reject(fmt::format("{}:{}", path.string(), error.source().begin.line), "not valid TOML: {}{}", error.description(),
           error.description().find("not representable") == std::string_view::npos
               ? ""
               : "; put an integer from 2^63 on in quotes");
  }
}

}  // namespace

Value LaunchFile::in_own_spelling(const std::string& parameter, const Value& value) const {
  const auto type = type_words.contains(parameter) ? element_type_named(value_text(value)) : std::nullopt;
  return type ? Value(type->name()) : value;
}

std::vector<fs::path> LaunchFile::input_files() const {
  std::vector<fs::path> files = sources;
  files.push_back(path);
  std::copy_if(reference.begin(), reference.end(), std::back_inserter(files),
               [](const std::string& word) { return word.starts_with('/'); });
  for (const Argument& argument : arguments) {
    const auto* tensor = std::get_if<TensorSpec>(&argument.spec);
    if (tensor == nullptr) continue;
    if (const auto* data = std::get_if<DataFile>(&tensor->fill)) files.push_back(data->path);
    if (tensor->expect) files.push_back(tensor->expect->path);
  }
  if (project.empty()) return files;
  files.push_back(project / "CMakeLists.txt");
  for (const char* side : {"op_host", "op_kernel"}) {
    std::error_code ignored;
    for (const auto& entry : fs::recursive_directory_iterator(project / side, ignored)) {
      if (is_source_code(entry.path()) || entry.path().filename() == "CMakeLists.txt") files.push_back(entry.path());
    }
  }
  return files;
}

Parameter parse_assignment(const std::string& option, const std::string& assignment) {
  const std::string place = option + " " + assignment;
  const size_t sign = assignment.find('=');
  if (sign == 0 || sign == std::string::npos || sign + 1 == assignment.size()) reject(place, "write NAME=VALUE");
  const std::string typed = assignment.substr(sign + 1);
  return {assignment.substr(0, sign), parse_value(typed), place, typed};
}

LaunchFile parse_launch_file(std::string_view text, const fs::path& path, const std::vector<Parameter>& overrides) {
  const toml::table document = parse_toml(text, path);
  LaunchFile file;
  file.path = path;
  const Setting root(document, "", file);
  if (const auto schema = root.find("schema"); schema && schema->integer() != 1) {
    reject(schema->place(), "this aivsim reads schema 1, not {}", schema->integer());
  }
  root.allow_only(top_level_keys());
  if (const auto arguments = root.find("arg")) note_type_words(*arguments, file.type_words);
  file.parameters = read_parameters(root, file, overrides);
  read_code(root, file);
  read_defines(root, file);
  read_arguments(root, file);
  for (const Setting& attribute : members_of(root, "attrs")) file.attributes.push_back(read_attribute(attribute));
  for (const Setting& field : members_of(root, "tiling")) read_tiling_field(field, field.key(), file);
  read_reference(root, file);
  read_allowances(root, file);
  return file;
}

LaunchFile load_launch_file(const fs::path& path, const std::vector<Parameter>& overrides) {
  return parse_launch_file(read_file(path), path, overrides);
}

}  // namespace aivsim::launch
