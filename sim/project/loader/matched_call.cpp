#include "sim/project/loader/matched_call.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "exe_graph/runtime/shape.h"
#include "sim/project/loader/element_types.h"
#include "sim/project/loader/messages.h"

namespace aivsim::project {
namespace {

const char* role_name(bool output) { return output ? "output" : "input"; }

size_t slot_of(const Definition& definition, const TensorArgument& tensor) {
  const std::vector<Slot>& slots = definition.slots;
  for (size_t at = 0; at < slots.size(); ++at) {
    if (slots[at].name == tensor.name && slots[at].output == tensor.output) return at;
  }
  fail_at(tensor.place, "{} has no {} named {}; it has {}", definition.name, role_name(tensor.output), tensor.name,
          list_of(slots, [](const Slot& slot) { return fmt::format("{} {}", role_name(slot.output), slot.name); }));
}

std::vector<std::vector<size_t>> match_tensors(const Definition& definition, const OperatorCall& call) {
  std::vector<std::vector<size_t>> members(definition.slots.size());
  for (size_t at = 0; at < call.tensors.size(); ++at) {
    const TensorArgument& tensor = call.tensors[at];
    const size_t slot = slot_of(definition, tensor);
    if (!members[slot].empty() && definition.slots[slot].presence != Presence::dynamic) {
      fail_at(tensor.place, "{} is given twice, but it is not a DYNAMIC list", tensor.name);
    }
    if (!tensor.shape && !tensor.output) fail_at(tensor.place, "input {} needs a shape", tensor.name);
    if (tensor.shape && tensor.shape->size() > gert::Shape::kMaxDimNum) {
      fail_at(tensor.place, "{} has more than {} dimensions", tensor.name, gert::Shape::kMaxDimNum);
    }
    members[slot].push_back(at);
  }
  for (size_t at = 0; at < members.size(); ++at) {
    const Slot& slot = definition.slots[at];
    if (members[at].empty() && slot.presence != Presence::optional) {
      fail_at(call.place, "{} needs its {} {}", definition.name, role_name(slot.output), slot.name);
    }
  }
  return members;
}

bool column_fits(const MatchedCall& matched, size_t column) {
  for (size_t slot = 0; slot < matched.members.size(); ++slot) {
    // A list's type is that of its first tensor.
    if (matched.members[slot].empty()) continue;
    const TensorArgument& tensor = matched.call.tensors[matched.members[slot].front()];
    if (tensor.dtype != dtype_name(matched.definition.slots[slot].types[column])) return false;
  }
  return true;
}

[[noreturn]] void fail_for_types(const MatchedCall& matched) {
  const Definition& definition = matched.definition;
  std::set<std::string> seen;
  std::string variants;
  for (size_t column = 0; column < definition.columns(); ++column) {
    const std::string variant =
        list_of(definition.slots, [&](const Slot& slot) { return slot.name + " " + dtype_name(slot.types[column]); });
    if (seen.insert(variant).second) variants += "\n  " + variant;
  }
  fail_at(matched.call.place, "{} has no variant for {}. Its OpDef lists:{}", definition.name,
          list_of(matched.call.tensors, [](auto& tensor) { return tensor.name + " " + tensor.dtype; }), variants);
}

/// Prefers a column in which every format is ND.
size_t choose_column(const MatchedCall& matched) {
  const std::vector<Slot>& slots = matched.definition.slots;
  std::optional<size_t> first;
  for (size_t column = 0; column < matched.definition.columns(); ++column) {
    if (!column_fits(matched, column)) continue;
    if (std::all_of(slots.begin(), slots.end(), [&](auto& slot) { return slot.formats[column] == ge::FORMAT_ND; })) {
      return column;
    }
    if (!first) first = column;
  }
  if (!first) fail_for_types(matched);
  return *first;
}

void check_lists(const MatchedCall& matched) {
  for (const std::vector<size_t>& list : matched.members) {
    for (const size_t member : list) {
      const TensorArgument& tensor = matched.call.tensors[member];
      const std::string& wanted = matched.call.tensors[list.front()].dtype;
      if (tensor.dtype != wanted) fail_at(tensor.place, "every tensor of the list {} must be {}", tensor.name, wanted);
    }
  }
}

std::optional<int64_t> whole_number(double value) {
  if (value != std::floor(value) || std::fabs(value) >= 0x1p63) return std::nullopt;
  return static_cast<int64_t>(value);
}

std::optional<int64_t> as_integer(const AttributeValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  if (const auto* integer = std::get_if<int64_t>(&value)) return *integer;
  if (const auto* real = std::get_if<double>(&value)) return whole_number(*real);
  return std::nullopt;
}

std::optional<std::vector<int64_t>> as_integers(const AttributeValue& value) {
  if (const auto* integers = std::get_if<std::vector<int64_t>>(&value)) return *integers;
  const auto* reals = std::get_if<std::vector<double>>(&value);
  if (reals == nullptr) return std::nullopt;
  std::vector<int64_t> integers;
  for (const double real : *reals) {
    const std::optional<int64_t> integer = whole_number(real);
    if (!integer) return std::nullopt;
    integers.push_back(*integer);
  }
  return integers;
}

std::optional<AttributeValue> converted(const AttributeValue& value, AttributeType type) {
  const auto is_flag = [](int64_t number) { return number == 0 || number == 1; };
  const std::optional<int64_t> integer = as_integer(value);
  const std::optional<std::vector<int64_t>> integers = as_integers(value);
  switch (type) {
    case AttributeType::boolean:
      if (integer && is_flag(*integer)) return *integer == 1;
      break;
    case AttributeType::integer:
      if (integer) return *integer;
      break;
    case AttributeType::real:
      if (std::holds_alternative<double>(value)) return value;
      if (integer) return static_cast<double>(*integer);
      break;
    case AttributeType::text:
      if (std::holds_alternative<std::string>(value)) return value;
      break;
    case AttributeType::booleans:
      if (integers && std::all_of(integers->begin(), integers->end(), is_flag)) return *integers;
      break;
    case AttributeType::integers:
      if (integers) return *integers;
      break;
    case AttributeType::reals:
      if (std::holds_alternative<std::vector<double>>(value)) return value;
      if (integers) return std::vector<double>(integers->begin(), integers->end());
      break;
    case AttributeType::integer_lists:
      if (std::holds_alternative<std::vector<std::vector<int64_t>>>(value)) return value;
      if (integers && integers->empty()) return std::vector<std::vector<int64_t>>{};
      break;
  }
  return std::nullopt;
}

const char* wanted_form(AttributeType type) {
  constexpr std::array forms{
      "true or false",      "an integer",         "a number",          "a string",
      "a list of booleans", "a list of integers", "a list of numbers", "a list of lists of integers"};
  return forms[static_cast<size_t>(type)];
}

std::vector<AttributeValue> match_attributes(const Definition& definition, const OperatorCall& call) {
  std::vector<AttributeDeclaration> declared = to_operator(definition).attributes;
  for (const AttributeArgument& given : call.attributes) {
    const auto found =
        std::find_if(declared.begin(), declared.end(), [&](auto& one) { return one.name == given.name; });
    if (found == declared.end()) {
      fail_at(given.place, "{} has no attribute {}; it has {}", definition.name, given.name, names_of(declared));
    }
    found->default_value = converted(given.value, found->type);
    if (!found->default_value) fail_at(given.place, "attribute {} must be {}", given.name, wanted_form(found->type));
  }
  std::vector<AttributeValue> values;
  for (const AttributeDeclaration& attribute : declared) {
    if (!attribute.default_value) {
      fail_at(call.place, "{} needs its attribute {}, {}", definition.name, attribute.name,
              wanted_form(attribute.type));
    }
    values.push_back(*attribute.default_value);
  }
  return values;
}

}  // namespace

MatchedCall match_call(const Definition& definition, const OperatorCall& call) {
  MatchedCall matched{definition, call, match_tensors(definition, call)};
  matched.column = choose_column(matched);
  check_lists(matched);
  matched.attributes = match_attributes(definition, call);
  return matched;
}

}  // namespace aivsim::project
