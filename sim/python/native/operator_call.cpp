// aivsim.project: an operator of a project.
#include <algorithm>

#include "sim/launch/messages.h"
#include "sim/python/native/call.h"
#include "sim/python/native/session.h"
#include "sim/python/native/watched_files.h"

namespace aivsim::python {
namespace {

constexpr const char* no_project_place = "aivsim.project:1";

struct LoadedOperator {
  std::shared_ptr<const project::OperatorProject> project;
  const project::Operator* definition = nullptr;
  WatchedFiles::Clock::time_point loading_began = WatchedFiles::Clock::now();
  WatchedFiles files;
};

/// An input or an output of one call.
struct GivenTensor {
  const char* name;
  const char* dtype;
  /// A rank of -1 leaves the shape to InferShape.
  int64_t rank;
  const int64_t* dimensions;
  /// Null for an output that starts as fresh GM.
  const std::byte* data;
  bool is_output;
};

/// Reads one value, or a list of them between "[" and "]". A value's first letter is 's' for a text, 'r' for a real and
/// 'i' for an integer.
launch::AttributeSpec read_attribute(const std::string& name, const std::vector<std::string>& words, size_t& at) {
  launch::AttributeSpec attribute{name, no_project_place};
  const std::string& word = words.at(at++);
  if (word != "[") {
    attribute.value = word[0] == 's'   ? launch::Value(word.substr(1))
                      : word[0] == 'r' ? launch::Value(std::strtod(word.c_str() + 1, nullptr))
                                       : launch::parse_value(word.substr(1));
    return attribute;
  }
  while (words.at(at) != "]") attribute.items.push_back(read_attribute(name, words, at));
  ++at;
  return attribute;
}

launch::LaunchFile launch_file_for(const project::Operator& definition, std::span<const GivenTensor> tensors,
                                   const std::vector<std::string>& attributes) {
  launch::LaunchFile file{.entry = definition.name, .entry_place = no_project_place};
  for (const GivenTensor& tensor : tensors) {
    const auto type = launch::element_type_named(tensor.dtype);
    if (!type)
      launch::reject(no_project_place, "`{}` is {}, which aivsim has no tensors of", tensor.name, tensor.dtype);
    launch::TensorSpec spec{.type = *type, .output = tensor.is_output};
    if (tensor.rank >= 0) spec.shape.emplace(tensor.dimensions, tensor.dimensions + tensor.rank);
    file.arguments.push_back({tensor.name, no_project_place, spec});
  }
  for (size_t at = 0; at < attributes.size();) {
    const std::string& name = attributes[at++];
    file.attributes.push_back(read_attribute(name, attributes, at));
  }
  return file;
}

void describe_tensors(report::JsonWriter& json, const std::vector<project::TensorDeclaration>& tensors) {
  json.objects(tensors, [&](const project::TensorDeclaration& tensor) {
    json.member("name", tensor.name);
    json.member("presence", std::array{"required", "optional", "dynamic"}[static_cast<size_t>(tensor.presence)]);
    json.key("dtypes").values(tensor.dtypes);
    json.member("value_depend", tensor.value_depend);
  });
}

/// Inputs come first among `tensors`, and one that is computed in place is there once, as an output.
Call* prepare_call(LoadedOperator& loaded, const char* keywords, std::span<const GivenTensor> tensors,
                   const char* attributes) {
  Session::instance().use(keywords);
  const launch::LaunchFile file = launch_file_for(*loaded.definition, tensors, split_list(attributes));
  std::vector<launch::Operand> operands = launch::operands_of(file);
  for (size_t index = 0; index < operands.size(); ++index) {
    launch::Operand& operand = operands[index];
    operand.how_to_fill = fmt::format("pass an array with them as {}=", operand.name);
    if (tensors[index].data == nullptr) continue;
    operand.initial.emplace(operand.spec.type, *operand.spec.shape);
    std::copy_n(tensors[index].data, operand.bytes(), operand.initial->bytes.data());
  }
  launch::Kernel kernel = launch::kernel_from_project(file, loaded.project, operands);
  loaded.files.add(kernel.files_read, loaded.loading_began);

  std::vector<Placement> placements;
  report::JsonWriter json;
  json.object([&] {
    json.member("log", kernel.log);
    json.key("shapes").array([&] {
      for (const launch::Operand& operand : operands) {
        // An InitValue takes the place of what was given.
        placements.push_back({placements.size(), 0, operand.initial.has_value()});
        json.values(*operand.spec.shape);
      }
    });
  });
  hand_over(json.take_text());
  return new Call(keywords, std::move(kernel), std::move(operands), std::move(placements));
}

}  // namespace

AIVSIM_EXPORT void* aivsim_load_operator(const char* folder, const char* name, const char* defines,
                                         const char* include_folders) {
  return guarded([&] {
    if (!project::is_operator_project(folder)) {
      launch::reject(no_project_place, "{} is no operator project: it needs op_host/ and op_kernel/", folder);
    }
    project::ProjectSources sources{.folder = folder, .defines = split_list(defines), .operator_name = name};
    for (const std::string& include : split_list(include_folders)) sources.include_folders.emplace_back(include);
    auto loaded = std::make_unique<LoadedOperator>();
    loaded->project = std::make_shared<const project::OperatorProject>(sources);
    loaded->definition = &loaded->project->find(name, no_project_place);
    // A call may fail for a fault in these, before the compiler has told which files it read.
    std::set<std::filesystem::path> host_files;
    for (const auto& entry : std::filesystem::directory_iterator(sources.folder / "op_host")) host_files.insert(entry);
    loaded->files.add(host_files, loaded->loading_began);
    return loaded.release();
  });
}

AIVSIM_EXPORT const char* aivsim_describe_operator(void* loaded) {
  const project::Operator& definition = *static_cast<LoadedOperator*>(loaded)->definition;
  report::JsonWriter json;
  json.object([&] {
    json.member("name", definition.name);
    json.member("auto_sync", definition.auto_sync_off_at.empty());
    describe_tensors(json.key("inputs"), definition.inputs);
    describe_tensors(json.key("outputs"), definition.outputs);
    json.key("text_attributes").array([&] {
      for (const project::AttributeDeclaration& attribute : definition.attributes) {
        if (attribute.type == project::AttributeType::text) json.value(attribute.name);
      }
    });
  });
  return hand_over(json.take_text());
}

AIVSIM_EXPORT bool aivsim_operator_was_edited(void* loaded) {
  return static_cast<LoadedOperator*>(loaded)->files.any_changed();
}

/// Tiles and compiles. `aivsim_reply` then has the host code's log and each tensor's shape, as JSON.
AIVSIM_EXPORT void* aivsim_prepare_call(void* loaded, const char* keywords, const void* tensors, uint64_t count,
                                        const char* attributes) {
  return guarded([&] {
    const auto held = lock_simulation();
    return prepare_call(*static_cast<LoadedOperator*>(loaded), keywords,
                        {static_cast<const GivenTensor*>(tensors), count}, attributes);
  });
}

AIVSIM_EXPORT bool aivsim_run_call(Call* call, Buffer* buffers, const RecordHandle** notable) {
  return guarded([&] {
    const auto held = lock_simulation();
    *notable = call->run({buffers, call->placements().size()});
    return true;
  });
}

AIVSIM_EXPORT void aivsim_release_call(Call* call) {
  const auto held = lock_simulation();
  delete call;
}

}  // namespace aivsim::python
