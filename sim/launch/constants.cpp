#include "sim/launch/constants.h"

#include <array>
#include <cmath>

#include "sim/common/escape.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

struct JsonWriter {
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(int64_t value) const { return std::to_string(value); }
  std::string operator()(uint64_t value) const { return std::to_string(value); }
  std::string operator()(const std::string& value) const { return json_string(value); }
  std::string operator()(double value) const {
    if (std::isnan(value)) return "NaN";
    if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
    return real_text(value);
  }
  template <typename Item>
  std::string operator()(const std::vector<Item>& list) const {
    std::vector<std::string> items;
    items.reserve(list.size());
    for (const Item& item : list) items.push_back((*this)(item));
    return "[" + joined(items) + "]";
  }
};

}  // namespace

Constants formula_constants(const LaunchFile& file, const Attributes& attributes) {
  Constants constants;
  const auto add = [&](const std::string& name, const auto& value) {
    std::visit(
        [&]<typename T>(const T& held) {
          if constexpr (std::is_arithmetic_v<T>) constants[name] = number_in(held).value();
        },
        value);
  };
  for (const Parameter& parameter : file.parameters.all()) add(parameter.name, parameter.value);
  for (const auto& [name, value] : attributes) add(name, value);
  for (const Argument& argument : file.arguments) {
    const auto* scalar = std::get_if<ScalarSpec>(&argument.spec);
    if (scalar == nullptr) continue;
    std::array<std::byte, 8> rounded{};
    scalar->type.store(scalar->value, rounded.data());
    constants[argument.name] = scalar->type.load_exact(rounded.data());
  }
  return constants;
}

std::string params_json(const LaunchFile& file, const Attributes& attributes) {
  std::vector<std::string> members;
  const auto add = [&](const std::string& name, const auto& value) {
    members.push_back(fmt::format("{}: {}", json_string(name), std::visit(JsonWriter(), value)));
  };
  for (const Parameter& parameter : file.parameters.all()) {
    if (!attributes.contains(parameter.name)) add(parameter.name, parameter.value);
  }
  for (const auto& [name, value] : attributes) add(name, value);
  return "{" + joined(members) + "}\n";
}

}  // namespace aivsim::launch
