#include "sim/project/loader/definition.h"

#include <algorithm>

#include "sim/project/loader/element_types.h"
#include "sim/project/loader/messages.h"
#include "sim/project/runtime/registry.h"

namespace aivsim::project {
namespace {

/// A chip's config restates only what differs from the OpDef.
ParameterFacts merged(ParameterFacts common, const std::list<ops::OpParamDef>& restated) {
  for (const ops::OpParamDef& parameter : restated) {
    const ParameterFacts& special = parameter.aivsim_facts;
    if (special.name != common.name) continue;
    if (special.presence) common.presence = special.presence;
    if (!special.types.empty()) std::tie(common.types, common.free_types) = std::tie(special.types, special.free_types);
    if (!special.formats.empty())
      std::tie(common.formats, common.free_formats) = std::tie(special.formats, special.free_formats);
    if (!special.initial_values.empty()) common.initial_values = special.initial_values;
    common.value_depend |= special.value_depend;
    common.calling.auto_contiguous |= special.calling.auto_contiguous;
    common.calling.takes_strides |= special.calling.takes_strides;
    common.computed_shape |= special.computed_shape;
  }
  return common;
}

bool follows(const ParameterFacts& facts, ops::FollowType what) {
  return !facts.followed.empty() && (facts.follows == what || facts.follows == ops::FollowType::ALL);
}

bool has_type_columns(const ParameterFacts& facts) {
  return !facts.free_types && !follows(facts, ops::FollowType::DTYPE);
}

/// Entry `column` of a list whose last entry stands for any that are missing.
template <typename T>
T entry_for(const std::vector<T>& list, size_t column) {
  return list[std::min(column, list.size() - 1)];
}

Slot make_slot(const ParameterFacts& facts, bool output, size_t columns) {
  Slot slot{.name = facts.name, .output = output};
  if (facts.presence == ops::OPTIONAL) slot.presence = Presence::optional;
  if (facts.presence == ops::DYNAMIC) slot.presence = Presence::dynamic;
  slot.value_depend = facts.value_depend;
  slot.calling = facts.calling;
  slot.computed_shape = facts.computed_shape;
  if (follows(facts, ops::FollowType::SHAPE)) slot.shape_source = facts.followed;

  // Launch files have no formats, so a free list needs no columns of its own: ND serves if it is offered.
  const bool plain = facts.formats.empty() ||
                     (facts.free_formats && std::count(facts.formats.begin(), facts.formats.end(), ge::FORMAT_ND) > 0);
  for (size_t column = 0; column < columns; ++column) {
    slot.types.push_back(facts.types.empty() ? ge::DT_UNDEFINED : entry_for(facts.types, column));
    slot.formats.push_back(plain ? ge::FORMAT_ND : entry_for(facts.formats, facts.free_formats ? 0 : column));
    if (!facts.initial_values.empty()) {
      slot.initial_values.push_back(fmt::format("{:.21g}", entry_for(facts.initial_values, column)));
    }
  }
  return slot;
}

template <typename T>
void repeat_list(std::vector<T>& list, size_t times) {
  const std::vector<T> once = list;
  for (size_t copy = 1; copy < times; ++copy) list.insert(list.end(), once.begin(), once.end());
}

/// Combines each of a DataTypeList's types with every column.
void spread_free_types(Definition& definition, size_t free_slot, const std::vector<ge::DataType>& types) {
  constexpr size_t most_columns = 1 << 16;
  const size_t columns = definition.columns();
  if (columns * types.size() > most_columns) fail_at(definition.name, "its DataTypeLists make too many variants");
  for (Slot& slot : definition.slots) {
    repeat_list(slot.types, types.size());
    repeat_list(slot.formats, types.size());
    repeat_list(slot.initial_values, types.size());
  }
  for (size_t column = 0; column < definition.columns(); ++column) {
    definition.slots[free_slot].types[column] = types[column / columns];
  }
}

size_t count_columns(const std::string& name, const std::vector<ParameterFacts>& parameters) {
  const ParameterFacts* first = nullptr;
  for (const ParameterFacts& facts : parameters) {
    if (facts.types.empty() && !follows(facts, ops::FollowType::DTYPE)) fail_at(name, "{} has no DataType", facts.name);
    if (!has_type_columns(facts)) continue;
    if (first == nullptr) first = &facts;
    if (facts.types.size() != first->types.size()) {
      fail_at(name, "{} lists {} data types and {} lists {}; entry k of every list makes one variant", first->name,
              first->types.size(), facts.name, facts.types.size());
    }
  }
  return first != nullptr ? first->types.size() : 1;
}

void add_slots(Definition& definition, const ops::OpAICoreConfig& common, const ops::OpAICoreConfig& config) {
  std::vector<ParameterFacts> parameters;
  for (const auto& input : common.aivsim_inputs) parameters.push_back(merged(input.aivsim_facts, config.aivsim_inputs));
  for (const auto& output : common.aivsim_outputs) {
    parameters.push_back(merged(output.aivsim_facts, config.aivsim_outputs));
  }
  if (parameters.empty()) fail_at(definition.name, "the OpDef has neither inputs nor outputs");

  const size_t columns = count_columns(definition.name, parameters);
  std::vector<Slot>& slots = definition.slots;
  for (const ParameterFacts& facts : parameters) {
    slots.push_back(make_slot(facts, slots.size() >= common.aivsim_inputs.size(), columns));
  }
  for (size_t at = 0; at < slots.size(); ++at) {
    if (parameters[at].free_types) spread_free_types(definition, at, parameters[at].types);
  }
  for (size_t at = 0; at < slots.size(); ++at) {
    const ParameterFacts& facts = parameters[at];
    if (facts.followed.empty()) continue;
    const auto leader =
        std::find_if(slots.begin(), slots.end(), [&](auto& slot) { return slot.name == facts.followed; });
    if (leader == slots.end())
      fail_at(definition.name, "{} follows {}, which is not declared", facts.name, facts.followed);
    if (follows(facts, ops::FollowType::DTYPE)) slots[at].types = leader->types;
    if (follows(facts, ops::FollowType::FORMAT)) slots[at].formats = leader->formats;
  }
}

ops::OpAICoreConfig choose_config(Definition& definition, const ops::OpDef& declared) {
  auto configs = declared.aivsim_core.aivsim_configs;
  configs.merge(registry().configs[definition.name]);
  for (const char* soc : {"ascend910b", "ascend910_93"}) {
    if (configs.contains(soc)) return configs[soc];
  }
  definition.warnings.push_back(fmt::format(
      "{} has no AddConfig(\"ascend910b\"), so the device's build makes no kernel for this chip (it has: {})",
      definition.name, list_of(configs, [](auto& entry) { return entry.first; })));
  return configs.empty() ? ops::OpAICoreConfig{} : configs.begin()->second;
}

Definition define(const std::string& name, const ops::OpDef& declared) {
  Definition definition{.name = name, .launch_empty = declared.aivsim_core.aivsim_launch_empty};
  ops::OpAICoreConfig config = choose_config(definition, declared);
  definition.kernel_file = config.aivsim_settings["opFile.value"];
  definition.entry_name = config.aivsim_settings["opInterface.value"];
  add_slots(definition, declared.aivsim_common, config);
  for (const ops::OpAttrDef& attribute : declared.aivsim_attributes) {
    definition.attributes.push_back(attribute.aivsim_facts);
  }

  const HostFunctions& functions = registry().functions[name];
  definition.has_tiling = functions.tiling != nullptr;
  const size_t inputs = declared.aivsim_common.aivsim_inputs.size();
  for (const size_t input : functions.value_inputs) {
    if (input < inputs) definition.slots[input].value_depend = true;
  }
  for (const size_t output : functions.computed_shape_outputs) {
    if (output < definition.slots.size() - inputs) definition.slots[inputs + output].computed_shape = true;
  }
  return definition;
}

/// The double with the float's shortest decimal spelling, so that a default of 0.1f reads 0.1.
double widened(float value) { return std::strtod(fmt::format("{}", value).c_str(), nullptr); }

AttributeValue default_of(const AttributeFacts& facts) {
  std::vector<double> reals(facts.reals.size());
  std::transform(facts.reals.begin(), facts.reals.end(), reals.begin(), widened);
  switch (facts.type) {
    case AttributeType::boolean:
      return facts.integers.front() != 0;
    case AttributeType::integer:
      return facts.integers.front();
    case AttributeType::real:
      return reals.front();
    case AttributeType::text:
      return facts.text;
    case AttributeType::reals:
      return reals;
    case AttributeType::integer_lists:
      return facts.lists;
    default:
      return facts.integers;
  }
}

}  // namespace

Catalogue read_registry() {
  Catalogue catalogue{.tiling_classes = registry().tiling_classes};
  for (const auto& [name, declared] : registry().operators) catalogue.definitions.push_back(define(name, declared));
  return catalogue;
}

Operator to_operator(const Definition& definition) {
  Operator result{.name = definition.name};
  for (const Slot& slot : definition.slots) {
    TensorDeclaration tensor{.name = slot.name,
                             .presence = slot.presence,
                             .value_depend = slot.value_depend,
                             .computed_shape = slot.computed_shape,
                             .calling = slot.calling};
    for (const ge::DataType type : slot.types) tensor.dtypes.push_back(dtype_name(type));
    (slot.output ? result.outputs : result.inputs).push_back(std::move(tensor));
  }
  for (const AttributeFacts& facts : definition.attributes) {
    result.attributes.push_back({.name = facts.name, .type = facts.type, .version = facts.version});
    if (facts.has_default) result.attributes.back().default_value = default_of(facts);
  }
  return result;
}

}  // namespace aivsim::project
