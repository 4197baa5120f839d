#include "sim/project/loader/template_instance.h"

#include <algorithm>

#include "sim/project/loader/element_types.h"
#include "sim/project/loader/macro_calls.h"
#include "sim/project/loader/messages.h"

namespace aivsim::project {
namespace {

/// A call such as ASCENDC_TPL_UINT_DECL(name, 2, ASCENDC_TPL_UI_LIST, 8, 16).
class TemplateMacro {
 public:
  TemplateMacro(const Tokens& tokens, size_t at) : tokens_(tokens), at_(at), arguments_(tokens.arguments(at + 1)) {
    if (arguments_.empty()) fail_at(place_of(tokens, at), "{} has no arguments", tokens[at].text);
  }

  bool is(std::string_view kind) const { return tokens_[at_].text.starts_with(fmt::format("ASCENDC_TPL_{}_", kind)); }
  std::string name() const { return tokens_.spelling(arguments_[0].first, arguments_[0].end); }

  uint64_t number(size_t index) const {
    if (index >= arguments_.size()) fail_at(place_of(tokens_, at_), "{} has too few arguments", tokens_[at_].text);
    const TokenRange range = arguments_[index];
    if (const std::optional<uint64_t> value = constant_in(tokens_, range)) return *value;
    fail_at(place_of(tokens_, range.first),
            "{} is not a number or a macro for one, and the device's build reads {} from preprocessed text",
            tokens_.spelling(range.first, range.end), tokens_[at_].text);
  }

  /// Expands the ranges of a UINT. As in the device's build, a selection may list names that mean nothing.
  std::vector<uint64_t> values_from(size_t index) const {
    const bool is_selection = tokens_[at_].text.ends_with("_SEL");
    std::vector<uint64_t> numbers;
    for (; index < arguments_.size(); ++index) {
      if (!is_selection || constant_in(tokens_, arguments_[index])) numbers.push_back(number(index));
    }
    return is("UINT") ? listed_values(std::vector<KeyValue>(numbers.begin(), numbers.end())) : numbers;
  }

 private:
  const Tokens& tokens_;
  size_t at_;
  std::vector<TokenRange> arguments_;
};

std::string type_argument(uint64_t number) {
  return number < ge::DT_MAX ? kernel_type_name(static_cast<ge::DataType>(number)) : "";
}

}  // namespace

void TemplateDeclaration::read_parameters(const Tokens& tokens, size_t at) {
  place_ = place_of(tokens, at);
  parameters_.clear();
  const std::vector<TokenRange> arguments = tokens.arguments(at + 1);
  for (size_t index = 1; index < arguments.size(); ++index) {
    const TemplateMacro macro(tokens, arguments[index].first);
    Parameter& parameter = parameters_.emplace_back();
    parameter.name = macro.name();
    parameter.is_type = macro.is("DATATYPE");
    parameter.bits = macro.is("BOOL") ? 1 : 8;
    if (!macro.is("UINT")) continue;
    parameter.bits = macro.number(1);
    parameter.listed = macro.values_from(2);
  }
}

void TemplateDeclaration::read_selection(const Tokens& tokens, size_t at) {
  Selection& selection = selections_.emplace_back();
  for (const TokenRange argument : tokens.arguments(at + 1)) {
    const TemplateMacro macro(tokens, argument.first);
    if (macro.is("TILING_STRUCT")) {
      selection.tiling_struct = macro.name();
    } else {
      selection.values[macro.name()] = macro.values_from(1);
    }
  }
}

std::vector<uint64_t> TemplateDeclaration::unpack(uint64_t key) const {
  if (key == UINT64_MAX)
    fail_at(place_, "the tiling function gave GET_TPL_TILING_KEY values that this does not declare");
  std::vector<uint64_t> values;
  uint64_t rest = key;
  for (const Parameter& parameter : parameters_) {
    const uint64_t code = parameter.bits < 64 ? rest & ((uint64_t{1} << parameter.bits) - 1) : rest;
    rest = parameter.bits < 64 ? rest >> parameter.bits : 0;
    if (!parameter.listed.empty() && code >= parameter.listed.size()) {
      fail_at(place_, "tiling key {} asks for value number {} of {}, which lists {}", key, code, parameter.name,
              list_of(parameter.listed));
    }
    values.push_back(parameter.listed.empty() ? code : parameter.listed[code]);
  }
  if (rest != 0) fail_at(place_, "tiling key {} has more bits than the parameters {}", key, names_of(parameters_));
  return values;
}

bool TemplateDeclaration::selects(const Selection& selection, const std::vector<uint64_t>& values) const {
  for (size_t at = 0; at < values.size(); ++at) {
    const auto offered = selection.values.find(parameters_[at].name);
    if (offered == selection.values.end()) continue;
    if (std::find(offered->second.begin(), offered->second.end(), values[at]) == offered->second.end()) return false;
  }
  return true;
}

TemplateInstance TemplateDeclaration::instance_for(uint64_t key) const {
  const std::vector<uint64_t> values = unpack(key);
  std::vector<std::string> arguments;
  std::vector<std::string> meanings;
  for (size_t at = 0; at < values.size(); ++at) {
    const Parameter& parameter = parameters_[at];
    arguments.push_back(parameter.is_type ? type_argument(values[at]) : std::to_string(values[at]));
    if (arguments.back().empty()) {
      fail_at(place_, "tiling key {} gives {} data type {}, which A2 kernels do not have", key, parameter.name,
              values[at]);
    }
    meanings.push_back(parameter.name + " = " + arguments.back());
  }
  for (const Selection& selection : selections_) {
    if (selects(selection, values)) return {list_of(arguments), selection.tiling_struct};
  }
  fail_at(place_, "tiling key {} means {}; no ASCENDC_TPL_ARGS_SEL selects that, so the device has no such kernel", key,
          list_of(meanings));
}

}  // namespace aivsim::project
