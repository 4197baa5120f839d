#include <algorithm>

#include "sim/launch/constants.h"
#include "sim/launch/kernel.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

using project::AttributeType;

template <typename Item, typename Convert>
std::vector<Item> attribute_list(const AttributeSpec& list, const Convert& convert) {
  if (list.value) reject(list.place, "the attribute `{}` needs a list", list.name);
  std::vector<Item> items;
  items.reserve(list.items.size());
  for (const AttributeSpec& item : list.items) items.push_back(convert(item));
  return items;
}

project::AttributeValue attribute_value(const AttributeSpec& written, AttributeType type,
                                        const Parameters& parameters) {
  const auto single = [](const AttributeSpec& item) -> const Value& {
    if (!item.value) reject(item.place, "the attribute `{}` needs a single value here, not a list", item.name);
    return *item.value;
  };
  const auto integer = [&](const AttributeSpec& item) { return parameters.integer(single(item), item.place); };
  const auto real = [&](const AttributeSpec& item) { return real_of(parameters.number(single(item), item.place)); };
  const auto integers = [&](const AttributeSpec& item) { return attribute_list<int64_t>(item, integer); };
  const auto truth = [&](const AttributeSpec& item) {
    const double value = real(item);
    if (value != 0 && value != 1) reject(item.place, "the attribute `{}` needs true or false", item.name);
    return value == 1;
  };

  switch (type) {
    case AttributeType::boolean:
      return truth(written);
    case AttributeType::integer:
      return integer(written);
    case AttributeType::real:
      return real(written);
    case AttributeType::booleans:
      return attribute_list<int64_t>(written, truth);
    case AttributeType::integers:
      return integers(written);
    case AttributeType::reals:
      return attribute_list<double>(written, real);
    case AttributeType::integer_lists:
      return attribute_list<std::vector<int64_t>>(written, integers);
    case AttributeType::text:
      break;
  }
  if (const auto* text = std::get_if<std::string>(&single(written))) return *text;
  reject(written.place, "the attribute `{}` needs a string", written.name);
}

template <typename Declaration>
const Declaration* declared_as(const std::string& name, const std::vector<Declaration>& declarations) {
  for (const Declaration& declaration : declarations) {
    if (declaration.name == name) return &declaration;
  }
  return nullptr;
}

template <typename Declaration>
std::vector<std::string> declared_names(const std::vector<Declaration>& declarations) {
  std::vector<std::string> names;
  names.reserve(declarations.size());
  for (const Declaration& declaration : declarations) names.push_back(declaration.name);
  return names;
}

/// Returns the operand behind each of the call's tensors; one that is computed in place stands behind two.
std::vector<size_t> add_tensors(project::OperatorCall& call, const project::Operator& definition,
                                const std::vector<Operand>& operands) {
  std::vector<size_t> owners;
  for (size_t index = 0; index < operands.size(); ++index) {
    const Operand& operand = operands[index];
    const bool is_input = declared_as(operand.name, definition.inputs) != nullptr;
    const bool is_output = declared_as(operand.name, definition.outputs) != nullptr;
    if (!is_input && !is_output) {
      std::vector<std::string> names = declared_names(definition.inputs);
      for (const auto& output : definition.outputs) names.push_back(output.name);
      reject(operand.place, "{} has no input or output `{}`{}", definition.name, operand.name,
             alternatives(operand.name, names));
    }
    if (is_output && !operand.spec.output) reject(operand.place, "`{}` needs output = true", operand.name);
    if (is_input && !operand.initial)
      reject(operand.place, "the input `{}` needs a `shape` and a `fill` or `file`", operand.name);

    for (const bool output : {false, true}) {
      if (!(output ? is_output : is_input)) continue;
      const auto data = operand.initial ? std::span(operand.initial->bytes) : std::span<const std::byte>();
      call.tensors.push_back({operand.name, output, operand.spec.type.name(), operand.spec.shape, data, operand.place});
      owners.push_back(index);
    }
  }
  return owners;
}

void add_settings(project::OperatorCall& call, const project::Operator& definition, const LaunchFile& file) {
  for (const AttributeSpec& written : file.attributes) {
    const auto* declaration = declared_as(written.name, definition.attributes);
    if (declaration == nullptr) {
      reject(written.place, "{} has no attribute `{}`{}", definition.name, written.name,
             alternatives(written.name, declared_names(definition.attributes)));
    }
    call.attributes.push_back(
        {written.name, attribute_value(written, declaration->type, file.parameters), written.place});
  }
  for (const TilingField& field : file.tiling) {
    call.overrides.push_back({field.name, field.value, field.place});
  }
}

std::set<std::string> constant_names(const LaunchFile& file, const project::Operator& definition) {
  std::set<std::string> names;
  for (const auto& [name, value] : formula_constants(file, {})) names.insert(name);
  for (const auto& attribute : definition.attributes) names.insert(attribute.name);
  return names;
}

/// {"a":1,"b":[2,3]} as the lines of "a = 1, b = [2, 3]".
std::string tiling_lines(std::string_view json) {
  constexpr size_t width = 100;
  if (json.size() <= 2) return {};
  std::string text = "  ";
  size_t line_start = 0;
  for (const char character : json.substr(1, json.size() - 2)) {
    if (character == ',' && text.size() - line_start > width) {
      line_start = text.size();
      text += ",\n  ";
    } else if (character == ',' || character == ':') {
      text += character == ',' ? ", " : " = ";
    } else if (character != '"' && character != ' ') {
      text += character;
    }
  }
  return text + "\n";
}

std::string workspace_phrase(uint64_t bytes) {
  constexpr uint64_t system_mib = 16, system_bytes = system_mib << 20;
  if (bytes < system_bytes) return counted(bytes, "byte") + " of workspace";
  return fmt::format("{} of workspace after the system's {} MiB", counted(bytes - system_bytes, "byte"), system_mib);
}

void describe_tiling(Kernel& kernel, const std::string& operator_name, const project::PreparedLaunch& prepared) {
  kernel.log = prepared.log + (prepared.log.empty() || prepared.log.ends_with('\n') ? "" : "\n");
  if (prepared.nothing_to_launch) {
    kernel.preface += fmt::format("every output of {} is empty, so nothing is launched\n", operator_name);
    return;
  }
  kernel.preface +=
      fmt::format("tiling of {}: {}, key {}, {}\n{}", operator_name, counted(prepared.block_dim, "block"),
                  prepared.tiling_key, workspace_phrase(prepared.workspace_bytes), tiling_lines(prepared.tiling_json));
  kernel.json_members = {fmt::format("\"tiling\": {}", prepared.tiling_json),
                         fmt::format("\"tiling_key\": {}", prepared.tiling_key),
                         fmt::format("\"workspace_bytes\": {}", prepared.workspace_bytes)};
}

}  // namespace

Kernel kernel_from_project(const LaunchFile& file, const ReplacedFiles& replaced_files,
                           std::vector<Operand>& operands) {
  if (!project::is_operator_project(file.project)) {
    reject(file.entry_place, "{} is no operator project: it needs op_host/ and op_kernel/", file.project.string());
  }
  const auto loaded = std::make_shared<const project::OperatorProject>(
      project::ProjectSources{file.project, file.defines, file.include_folders, replaced_files, file.entry});
  return kernel_from_project(file, loaded, operands);
}

Kernel kernel_from_project(const LaunchFile& file, const std::shared_ptr<const project::OperatorProject>& loaded,
                           std::vector<Operand>& operands) {
  const project::Operator& definition = loaded->find(file.entry, file.entry_place);
  project::OperatorCall call{definition.name, {}, {}, {}, file.entry_place};
  const std::vector<size_t> owners = add_tensors(call, definition, operands);
  add_settings(call, definition, file);
  check_formula_names(operands, constant_names(file, definition));
  const project::PreparedLaunch prepared = loaded->prepare(call);

  for (size_t slot = 0; slot < owners.size(); ++slot) {
    Operand& operand = operands[owners[slot]];
    if (!operand.spec.shape) operand.spec.shape = prepared.tensors[slot].shape;
    if (const auto& text = prepared.tensors[slot].initial_value) {
      const Number value = number_in(parse_value(*text)).value();
      if (!operand.spec.type.holds(value))
        reject(operand.place, "{} cannot hold its InitValue", operand.spec.type.name());
      operand.spec.fill = value;
      operand.initial.reset();
    }
  }

  Kernel kernel;
  kernel.name = prepared.entry_name;
  kernel.entry = {prepared.entry_file, prepared.entry_line};
  kernel.settings.block_dim = prepared.block_dim;
  kernel.settings.tiling_key = prepared.tiling_key;
  kernel.files_read = prepared.files_read;
  kernel.attributes = prepared.attributes;
  describe_tiling(kernel, definition.name, prepared);
  if (prepared.nothing_to_launch) return kernel;

  kernel.bind = [loaded, owners, bind = prepared.bind, place = file.entry_place](
                    const std::vector<Operand>& placed, DeviceMemory& memory, isa::LaunchSettings&) {
    std::vector<uint8_t*> addresses;
    addresses.reserve(owners.size());
    for (const size_t owner : owners) addresses.push_back(placed[owner].address);
    return bind(addresses, [&](const std::string& name, uint64_t bytes, std::span<const std::byte> contents) {
      if (name == project::workspace_name) return memory.allocate_workspace(name, bytes, place);
      return memory.allocate_copy(name, bytes, contents, place);
    });
  };
  return kernel;
}

}  // namespace aivsim::launch
