#include <map>

#include "sim/launch/element.h"
#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

/// "<f4", as in a .npy file.
std::optional<ElementType> type_with_numpy_code(std::string_view code) {
  for (const ElementType type : element_types()) {
    if (type != bfloat16 && code == fmt::format("{}{}", static_cast<char>(type.kind), type.bytes)) return type;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> element_type_names() {
  std::vector<std::string> names;
  for (const ElementType type : element_types()) names.push_back(type.name());
  return names;
}

std::optional<ElementType> element_type_named(std::string_view spelling) {
  static const std::map<std::string_view, std::string_view> synonyms{
      {"half", "float16"},   {"fp16", "float16"},    {"f16", "float16"},      {"bf16", "bfloat16"},
      {"float", "float32"},  {"fp32", "float32"},    {"f32", "float32"},      {"single", "float32"},
      {"fp64", "float64"},   {"f64", "float64"},     {"double", "float64"},   {"float_", "float64"},
      {"short", "int16"},    {"int", "int32"},       {"intc", "int32"},       {"long", "int64"},
      {"longlong", "int64"}, {"int_", "int64"},      {"ubyte", "uint8"},      {"ushort", "uint16"},
      {"uintc", "uint32"},   {"unsigned", "uint32"}, {"ulonglong", "uint64"}, {"bool_", "bool"}};
  const std::string lowered = lower_case(std::string(spelling));
  std::string_view name = lowered;
  if (name.starts_with('<') || name.starts_with('|')) return type_with_numpy_code(name.substr(1));
  // To NumPy these two have 64 bits, and to the others 32.
  for (const std::string_view ambiguous : {"np.float", "np.int", "numpy.float", "numpy.int"}) {
    if (name == ambiguous) return std::nullopt;
  }
  for (const std::string_view prefix : {"torch.", "np.", "numpy.", "ml_dtypes.", "at::k", "torch::k",
                                        "std::", "ascendc::", "ge::", "datatype::", "dt_", "acldatatype::", "acl_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  if (name.ends_with("_t")) name.remove_suffix(2);
  if (const auto synonym = synonyms.find(name); synonym != synonyms.end()) name = synonym->second;
  for (const ElementType type : element_types()) {
    if (type.name() == name) return type;
  }
  return std::nullopt;
}

std::optional<ElementType> element_type_spelt_in_c(std::string_view name) {
  if (name == "int") name = "int32_t";
  if (name == "unsigned") name = "uint32_t";
  if (name == "size_t") name = "uint64_t";
  for (const ElementType type : element_types()) {
    if (type.c_name() == name) return type;
  }
  return std::nullopt;
}

}  // namespace aivsim::launch
