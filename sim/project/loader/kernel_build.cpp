#include "sim/project/loader/kernel_build.h"

#include <dlfcn.h>

#include <algorithm>
#include <cctype>

#include "aivsim/highlevel/tiling_structs.h"
#include "graph/utils/type_utils.h"
#include "sim/project/loader/element_types.h"
#include "sim/project/loader/generated_structs.h"
#include "sim/project/loader/messages.h"
#include "sim/project/loader/project_files.h"

namespace aivsim::project {
namespace {

/// DTYPE_X, ORIG_DTYPE_X and FORMAT_X. An absent tensor has them too, as in the device's prebuilt kernels.
void add_type_defines(const MatchedCall& matched, std::vector<std::string>& defines) {
  std::set<std::string> names;
  for (const Slot& slot : matched.definition.slots) {
    std::string name = slot.name;
    for (char& letter : name) letter = static_cast<char>(std::toupper(letter & 0xff));
    if (!names.insert(name).second) name += "_REF";
    const ge::DataType type = slot.types[matched.column];
    const std::string spelling = kernel_type_name(type);
    if (!spelling.empty()) defines.push_back(fmt::format("DTYPE_{}={}", name, spelling));
    defines.push_back(fmt::format("ORIG_DTYPE_{}={}", name, ge::TypeUtils::DataTypeToSerialString(type)));
    defines.push_back(fmt::format("FORMAT_{}={}", name, static_cast<int>(slot.formats[matched.column])));
  }
}

std::vector<TilingField> structs_of_operator(const Catalogue& catalogue, const std::string& name, uint64_t key) {
  std::vector<TilingField> structs;
  for (const std::string& registered : {fmt::format("{}_{}", name, key), name}) {
    if (catalogue.tiling_classes.contains(registered)) structs.push_back(catalogue.tiling_classes.at(registered));
  }
  for (const auto& [registered, layout] : catalogue.tiling_classes) {
    if (registered.starts_with(name + "_")) structs.push_back(layout);
  }
  return structs;
}

bool nests_a_struct(const TilingField& layout) {
  const auto is_struct = [](const TilingField& field) { return field.kind == FieldKind::structure; };
  return std::any_of(layout.members.begin(), layout.members.end(), is_struct);
}

/// The tiling structs of the high-level APIs, which kernels get from a header and not from the build.
std::set<std::string> api_tiling_structs() {
#define AIVSIM_TILING_NAME(name, fields) #name,
  return {AIVSIM_API_TILINGS(AIVSIM_TILING_NAME)};
#undef AIVSIM_TILING_NAME
}

std::string place_of_entry(const KernelEntry& entry) { return fmt::format("{}:{}", entry.file, entry.line); }

std::vector<std::string> argument_names(const Definition& definition) {
  std::vector<std::string> names;
  names.reserve(definition.slots.size() + 3);
  for (const Slot& slot : definition.slots) names.push_back(slot.name);
  if (computed_shape_count(definition) > 0) names.emplace_back("the outputs' shapes");
  names.insert(names.end(), {"workspace", "tiling"});
  return names;
}

}  // namespace

size_t computed_shape_count(const Definition& definition) {
  const auto is_computed = [](const Slot& slot) { return slot.computed_shape; };
  return std::count_if(definition.slots.begin(), definition.slots.end(), is_computed);
}

std::set<uint64_t> likely_keys(const ProjectSources& project, const MatchedCall& matched) {
  CompileRequest request = kernel_request(project, matched.definition);
  request.defines.emplace_back("TILING_KEY_VAR=0UL");
  add_type_defines(matched, request.defines);
  const KernelScan scan = scan_kernel(request, "0UL");
  if (!scan.templates.empty()) return {};
  return scan.named_keys && !scan.named_keys->empty() ? *scan.named_keys : std::set<uint64_t>{0};
}

KernelBuild::KernelBuild(const ProjectSources& project, const Catalogue& catalogue, const MatchedCall& matched,
                         uint64_t key)
    : definition_(matched.definition),
      key_(key),
      request_(kernel_request(project, definition_)),
      macro_structs_(structs_of_operator(catalogue, definition_.name, key)) {
  const std::string key_literal = fmt::format("{}UL", key);
  request_.defines.push_back("TILING_KEY_VAR=" + key_literal);
  add_type_defines(matched, request_.defines);
  scan_ = scan_kernel(request_, key_literal);
  choose_entry();
  check_key();
}

void KernelBuild::choose_entry() {
  const std::string wanted = definition_.entry_name.empty() ? snake_case(definition_.name) : definition_.entry_name;
  const std::vector<KernelEntry>& entries = scan_.entries;
  const auto named = std::find_if(entries.begin(), entries.end(), [&](auto& entry) { return entry.name == wanted; });
  if (named == entries.end() && entries.size() != 1) {
    fail_at(request_.sources.front(), "the entry of {} must be named {}; the __global__ functions here are: {}",
            definition_.name, wanted, names_of(entries));
  }
  entry_ = named != entries.end() ? *named : entries.front();
  if (named == entries.end() && entry_.name != definition_.kernel_file) {
    warnings_.push_back(fmt::format("the device's build looks for an entry named {}, not {}", wanted, entry_.name));
  }

  const std::vector<std::string> names = argument_names(definition_);
  if (entry_.parameters.size() != names.size()) {
    fail_at(place_of_entry(entry_), "{} takes {} arguments, but the OpDef of {} passes {}: {}", entry_.name,
            entry_.parameters.size(), definition_.name, names.size(), list_of(names));
  }
}

void KernelBuild::check_key() {
  if (entry_.is_template) {
    if (scan_.templates.empty()) {
      fail_at(place_of_entry(entry_), "{} is a template, but its file includes no ASCENDC_TPL_ARGS_DECL", entry_.name);
    }
    instance_ = scan_.templates.instance_for(key_);
  } else if (scan_.named_keys && !scan_.named_keys->contains(key_)) {
    if (!scan_.named_keys->empty()) {
      fail_at(place_of_entry(entry_), "the tiling key is {}, but the kernel is built only for the keys it names: {}",
              key_, list_of(*scan_.named_keys));
    }
    if (key_ == 0) return;
    warnings_.push_back(
        fmt::format("the tiling key is {}, but {} has no TILING_KEY_IS, so the device's build probably makes a kernel "
                    "only for key 0",
                    key_, entry_.name));
  }
}

std::string KernelBuild::prologue() const {
  std::string code = "#include <cstdint>\n";
  // A kernel that registers its own struct brings its own definitions.
  std::set<std::string> defined = scan_.default_struct.empty() ? std::set<std::string>{} : scan_.defined_types;
  if (std::any_of(macro_structs_.begin(), macro_structs_.end(), nests_a_struct)) {
    code += "#include \"kernel_tiling/kernel_tiling.h\"\n";
    defined.merge(api_tiling_structs());
  }
  code += generate_structs(macro_structs_, defined);

  std::string type = instance_.tiling_struct.empty() ? scan_.default_struct : instance_.tiling_struct;
  if (type.empty())
    type = macro_structs_.empty() ? "NoTilingStructIsRegistered" : "::" + macro_structs_.front().struct_name;
  code += "#if 0\n";
  for (const KeyedStruct& keyed : scan_.keyed_structs) {
    code += fmt::format("#elif {}\n#define AIVSIM_TILING_TYPE {}\n", keyed.condition, keyed.type);
  }
  return code + fmt::format("#else\n#define AIVSIM_TILING_TYPE {}\n#endif\n", type);
}

std::string KernelBuild::epilogue() const {
  const size_t workspace = entry_.parameters.size() - 2;
  std::vector<std::string> arguments;
  for (size_t at = 0; at < entry_.parameters.size(); ++at) {
    const std::string given = fmt::format("aivsim_arguments[{}]", at);
    const std::string address = at == workspace ? fmt::format("AscendC::GetUserWorkspace({})", given) : given;
    arguments.push_back(fmt::format("aivsim::isa::AnyPointer{{{}}}", address));
  }
  return fmt::format(
      "#include \"kernel_operator.h\"\n"
      "extern \"C\" __attribute__((visibility(\"default\"))) void aivsim_project_entry(uint8_t* const* "
      "aivsim_arguments) {{\n"
      "  AscendC::SetSysWorkspaceForce(aivsim_arguments[{}]);\n"
      "  {}{}({});\n"
      "}}\n",
      workspace, entry_.name, entry_.is_template ? "<" + instance_.arguments + ">" : "", list_of(arguments));
}

Product KernelBuild::compile() const {
  CompileRequest request = request_;
  request.prologue = prologue();
  request.epilogue = epilogue();
  return build(request);
}

KernelFunction KernelBuild::load(std::set<std::filesystem::path>& files_read) const {
  Product product = compile();
  files_read.merge(product.files_read);
  void* library = dlopen(product.path.c_str(), RTLD_NOW);
  void* function = library != nullptr ? dlsym(library, "aivsim_project_entry") : nullptr;
  if (function == nullptr) fail_at(request_.sources.front(), "cannot load the kernel: {}", dlerror());
  return reinterpret_cast<KernelFunction>(function);
}

}  // namespace aivsim::project
