#include <dlfcn.h>

#include <algorithm>
#include <cstring>

#include "aivsim/entry_table.h"
#include "sim/common/files.h"
#include "sim/launch/kernel.h"
#include "sim/launch/messages.h"
#include "sim/launch/source_entries.h"
#include "sim/launch/struct_check.h"

namespace aivsim::launch {
namespace {

/// Bytes and void take anything, and uint16_t the bits of a 16-bit float.
bool may_point_at(ElementType target, ElementType tensor) {
  if (target == tensor || target.bytes == 1) return true;
  return target.bytes == tensor.bytes && !target.is_real() && (!tensor.is_real() || target.bytes == 2);
}

/// What is wrong with passing `argument` for `parameter`; else empty.
std::string misfit(const Argument& argument, ParameterType parameter) {
  const bool is_number = parameter.kind != 's';
  const ElementType type{static_cast<ElementType::Kind>(parameter.kind), parameter.bytes};
  const auto* tensor = std::get_if<TensorSpec>(&argument.spec);
  const auto* scalar = std::get_if<ScalarSpec>(&argument.spec);
  const auto* fields = std::get_if<StructSpec>(&argument.spec);

  if (fields != nullptr && !is_number && parameter.bytes != 0 && parameter.bytes != fields->bytes.size()) {
    return fmt::format("a struct of {} bytes, and these fields make {}", parameter.bytes, fields->bytes.size());
  }
  if (parameter.is_pointer) {
    if (scalar != nullptr) return "a pointer, so it needs `shape` or `fields` and not `value`";
    if (tensor == nullptr || !is_number || may_point_at(type, tensor->type)) return {};
    return fmt::format("a pointer to {}, not to {}", type.name(), tensor->type.name());
  }
  if (!is_number) return fields != nullptr ? "" : "a struct by value, so it needs `fields`";
  if (scalar == nullptr) return fmt::format("a {} by value, so it needs `value` and no `shape`", type.name());
  return scalar->type == type ? "" : fmt::format("{}, not {}", type.name(), scalar->type.name());
}

void check_order(const LaunchFile& file, const SourceEntry& entry) {
  const auto& arguments = file.arguments;
  const auto& parameters = entry.parameters;
  if (arguments.size() != parameters.size()) {
    reject(arguments.size() > parameters.size() ? arguments[parameters.size()].place : file.entry_place,
           "the file gives {}, but the kernel takes {}: {}", counted(arguments.size(), "argument"), parameters.size(),
           entry.signature());
  }
  // Names are free; but where the file and the kernel use the same ones at different places, the order is wrong.
  for (size_t index = 0; index < arguments.size(); ++index) {
    const auto is_given = [&](const EntryParameter& parameter) { return parameter.name == arguments[index].name; };
    const auto is_taken = [&](const Argument& argument) { return argument.name == parameters[index].name; };
    if (is_given(parameters[index]) || std::none_of(parameters.begin(), parameters.end(), is_given) ||
        std::none_of(arguments.begin(), arguments.end(), is_taken)) {
      continue;
    }
    reject(arguments[index].place, "arguments go in the kernel's order, and its argument {} is `{}`, not `{}`: {}",
           index + 1, parameters[index].name, arguments[index].name, entry.signature());
  }
}

void check_types(const LaunchFile& file, const SourceEntry& entry, const EntryTable& table) {
  if (table.count != file.arguments.size()) {
    reject(file.entry_place, "the file gives {}, but `{}` takes {}", counted(file.arguments.size(), "argument"),
           file.entry, table.count);
  }
  for (size_t index = 0; index < table.count; ++index) {
    const Argument& argument = file.arguments[index];
    const std::string fault = misfit(argument, table.parameters[index]);
    if (fault.empty()) continue;
    reject(argument.place, "`{}` does not match the kernel: its argument {} is {}\n  {}", argument.name, index + 1,
           fault, entry.signature());
  }
}

/// What the entry receives for this argument.
std::vector<std::byte> passed_bytes(const Argument& argument, ParameterType parameter,
                                    const std::vector<Operand>& operands, DeviceMemory& memory,
                                    isa::LaunchSettings& settings) {
  const auto* fields = std::get_if<StructSpec>(&argument.spec);
  if (fields != nullptr && !parameter.is_pointer) return fields->bytes;
  std::vector<std::byte> bytes(sizeof(uint64_t));
  if (const auto* scalar = std::get_if<ScalarSpec>(&argument.spec)) {
    scalar->type.store(scalar->value, bytes.data());
    return bytes;
  }
  const auto is_it = [&](const Operand& operand) { return operand.name == argument.name; };
  uint8_t* const address =
      fields != nullptr ? memory.allocate_copy(argument.name, fields->bytes.size(), fields->bytes, argument.place)
                        : std::find_if(operands.begin(), operands.end(), is_it)->address;
  if (lower_case(argument.name) == "workspace") settings.workspace = address;
  std::memcpy(bytes.data(), &address, sizeof(address));
  return bytes;
}

}  // namespace

LoadedEntry load_entry(CompileRequest request, const SourceEntry& entry, const std::string& template_arguments,
                       const std::string& place) {
  const std::string definition = entry.table_definition(template_arguments, place);
  // An epilogue is cheaper than a replaced file, but would follow every source.
  if (request.sources.size() == 1) {
    request.epilogue = definition;
  } else {
    const std::filesystem::path source = std::filesystem::canonical(entry.source);
    if (!request.replaced_files.contains(source)) request.replaced_files[source] = read_file(source);
    request.replaced_files[source] += definition;
  }
  Product product = build(request);
  void* library = ::dlopen(product.path.c_str(), RTLD_NOW | RTLD_LOCAL);
  const void* table = library != nullptr ? ::dlsym(library, "aivsim_entry_table") : nullptr;
  if (table == nullptr) reject(place, "cannot load the kernel: {}", ::dlerror());
  return {*static_cast<const EntryTable*>(table), std::move(product)};
}

Kernel kernel_from_sources(const LaunchFile& file, const ReplacedFiles& replaced_files) {
  CompileRequest request;
  request.sources = file.sources;
  request.defines = file.defines;
  request.include_folders = file.include_folders;
  request.replaced_files = replaced_files;
  request.shared = true;

  const size_t name_end = std::min(file.entry.find_first_of("< "), file.entry.size());
  const std::string template_arguments = file.entry.substr(name_end);
  const SourceEntry entry = choose_entry(request, file.entry.substr(0, name_end), file.entry_place);
  if (entry.is_template && template_arguments.empty()) {
    reject(file.entry_place, "`{0}` is a template; give its arguments, as in kernel = \"{0}<float>\"", entry.name);
  }
  check_order(file, entry);
  const auto is_struct = [](const Argument& argument) { return std::holds_alternative<StructSpec>(argument.spec); };
  request.with_signatures = std::ranges::any_of(file.arguments, is_struct);
  const LoadedEntry loaded = load_entry(request, entry, template_arguments, file.entry_place);
  const EntryTable& table = loaded.table;
  check_types(file, entry, table);
  const std::vector<ParameterSignature> parameters = entry.parameters_in(loaded.product.signatures);
  for (size_t index = 0; index < parameters.size(); ++index) {
    if (is_struct(file.arguments[index])) check_struct(file.arguments[index], parameters[index].layouts);
  }

  Kernel kernel;
  kernel.files_read = loaded.product.files_read;
  kernel.name = entry.name;
  kernel.entry = {entry.file, entry.line};
  kernel.settings.block_dim = file.block_dim;
  kernel.settings.vector_only = entry.vector_only;
  kernel.bind = [&file, &table](const std::vector<Operand>& operands, DeviceMemory& memory,
                                isa::LaunchSettings& settings) -> std::function<void()> {
    const auto values = std::make_shared<std::vector<std::vector<std::byte>>>();
    std::vector<void*> addresses;
    for (size_t index = 0; index < table.count; ++index) {
      values->push_back(passed_bytes(file.arguments[index], table.parameters[index], operands, memory, settings));
      addresses.push_back(values->back().data());
    }
    return [&table, values, addresses] { table.call(addresses.data()); };
  };
  return kernel;
}

}  // namespace aivsim::launch
