#include <algorithm>

#include "sim/launch/init.h"
#include "sim/launch/messages.h"
#include "sim/launch/parameters.h"
#include "sim/project/loader/operator_project.h"

namespace aivsim::launch {
namespace {

struct TomlWriter {
  std::string operator()(const std::string& text) const { return toml_string(text); }
  template <typename Item>
  std::string operator()(const std::vector<Item>& list) const {
    std::vector<std::string> items;
    items.reserve(list.size());
    for (const Item& item : list) items.push_back((*this)(item));
    return "[" + joined(items) + "]";
  }
  std::string operator()(double value) const { return real_text(value); }
  std::string operator()(int64_t value) const { return std::to_string(value); }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
};

const char* stand_in_for(project::AttributeType type) {
  using enum project::AttributeType;
  if (type == boolean) return "false";
  if (type == integer) return "0";
  if (type == real) return "1.0";
  if (type == text) return "\"\"";
  return type == integer_lists ? "[[0]]" : type == booleans ? "[false]" : "[0]";
}

std::string attributes_table(const project::Operator& definition) {
  std::string text = definition.attributes.empty() ? "" : "\n[attrs]\n";
  for (const auto& [name, type, default_value, version] : definition.attributes) {
    text += fmt::format("{} = {}\n", is_name(name) ? name : toml_string(name),
                        default_value ? std::visit(TomlWriter(), *default_value)
                                      : std::string(stand_in_for(type)) + "  # a guess: it has no default");
  }
  return text;
}

std::string project_tensor(const project::TensorDeclaration& tensor, const std::vector<std::string>& leading_dtypes,
                           size_t variant, bool filled, bool output) {
  const std::string dtype = tensor.dtypes == leading_dtypes ? "dtype"
                            : tensor.dtypes.empty()         ? "float32"
                                                    : tensor.dtypes[std::min(variant, tensor.dtypes.size() - 1)];
  std::vector<std::string> remarks;
  if (tensor.presence == project::Presence::optional) remarks.emplace_back("optional: it may be left out");
  if (tensor.presence == project::Presence::dynamic) remarks.emplace_back("a list: repeat this table for each tensor");
  if (tensor.value_depend) remarks.emplace_back("the host code reads its values");
  if (filled && output) remarks.emplace_back("computed in place");
  return tensor_table(tensor.name, dtype, filled, output, joined(remarks, "; "));
}

}  // namespace

std::string launch_file_for_project(const std::filesystem::path& folder, const CompileRequest& request,
                                    const std::string& wanted) {
  const project::OperatorProject loaded({folder, request.defines, request.include_folders, {}, wanted});
  const project::Operator& definition = wanted.empty() ? loaded.operators().front() : loaded.find(wanted, "--kernel");
  std::vector<std::string> names;
  for (const project::Operator& other : loaded.operators()) names.push_back(other.name);

  std::string text = fmt::format("project = {}\n", toml_string(folder));
  if (names.size() > 1)
    text += fmt::format("operator = \"{}\"{}\n", definition.name, others_comment(names, definition.name));
  if (!definition.auto_sync_off_at.empty()) text += "auto_sync = false  # as in the project's CMakeLists.txt\n";
  text += build_lines(request) + "\n[params]\nn = 16384\n";

  // The first tensor's type becomes a parameter, for all tensors whose type follows it.
  const auto& leading = definition.inputs.empty() ? definition.outputs : definition.inputs;
  const std::vector<std::string> dtypes = leading.empty() ? std::vector<std::string>() : leading.front().dtypes;
  const auto preferred = std::find(dtypes.begin(), dtypes.end(), "float32");
  const size_t variant = preferred == dtypes.end() ? 0 : preferred - dtypes.begin();
  std::vector<std::string> distinct;
  for (const std::string& dtype : dtypes) {
    if (std::find(distinct.begin(), distinct.end(), dtype) == distinct.end()) distinct.push_back(dtype);
  }
  text += fmt::format("dtype = \"{}\"  # the operator takes {}\n", dtypes.empty() ? "float32" : dtypes[variant],
                      dtypes.empty() ? "any" : joined(distinct));
  text += attributes_table(definition);

  const auto is_among = [](const auto& tensors, const std::string& name) {
    return std::any_of(tensors.begin(), tensors.end(), [&](const auto& tensor) { return tensor.name == name; });
  };
  for (const auto& input : definition.inputs) {
    text += project_tensor(input, dtypes, variant, true, is_among(definition.outputs, input.name));
  }
  for (const auto& output : definition.outputs) {
    if (!is_among(definition.inputs, output.name)) text += project_tensor(output, dtypes, variant, false, true);
  }
  return text;
}

}  // namespace aivsim::launch
