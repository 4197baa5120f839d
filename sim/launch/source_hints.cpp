#include "sim/launch/source_hints.h"

#include <charconv>
#include <sstream>

#include "sim/launch/messages.h"

namespace aivsim::launch {

std::string base_type_of(const std::string& type) {
  std::istringstream words(type);
  std::string base;
  for (std::string word; words >> word;) {
    const bool is_qualifier = word == "const" || word == "volatile" || word.starts_with("__restrict");
    if (is_name(word) && !is_qualifier && !(base == "unsigned" && word == "int")) base = word;
  }
  return base;
}

void SourceHints::note_tensor_uses(std::string_view tensor, PointerUse& use) const {
  for (size_t index = 2; index < tokens_.size(); ++index) {
    if (!tokens_.is(index, tensor)) continue;
    const std::string_view method = tokens_.is(index + 1, ".") ? tokens_[index + 2].text : "";
    const bool is_destination = tokens_.is(index - 1, "(") && tokens_[index - 2].text.starts_with("DataCopy");
    use.written |= is_destination || method == "SetValue";
    use.read |= method == "GetValue" || (tokens_.is(index - 1, ",") && tokens_.is(index + 1, "["));
  }
}

/// The T of (T*)x or of a cast<T*>(x); else empty.
std::string SourceHints::cast_before(size_t index) const {
  const size_t star = tokens_.is(index - 1, ")") ? index - 2 : tokens_.is(index - 2, ">") ? index - 3 : 0;
  return std::string(tokens_.is(star, "*") ? tokens_[star - 1].text : "");
}

PointerUse SourceHints::use_of(const std::string& pointer) const {
  PointerUse use;
  std::string first_cast;
  for (size_t index = 4; index < tokens_.size(); ++index) {
    if (first_cast.empty() && tokens_.is(index, pointer)) first_cast = cast_before(index);
    if (!tokens_.is(index, "SetGlobalBuffer") || !tokens_.is(index + 1, "(")) continue;
    for (size_t inside = index + 2; inside < tokens_.after(index + 1) && !tokens_.is(inside, ","); ++inside) {
      if (!tokens_.is(inside, pointer)) continue;
      note_tensor_uses(tokens_[index - 2].text, use);
      if (use.target.empty()) use.target = cast_before(inside);
    }
  }
  if (use.target.empty()) use.target = first_cast;
  return use;
}

std::optional<ElementType> SourceHints::element_type(const std::string& name) const {
  if (const auto type = element_type_spelt_in_c(name)) return type;
  for (size_t index = 2; index < tokens_.size(); ++index) {
    if (!tokens_.is(index, name)) continue;
    if (tokens_.is(index - 1, "using")) return element_type_spelt_in_c(tokens_[index + 2].text);
    if (tokens_.is(index - 2, "typedef")) return element_type_spelt_in_c(tokens_[index - 1].text);
  }
  return std::nullopt;
}

/// A literal, or the name of one; else 0.
size_t SourceHints::constant_at(size_t index) const {
  std::string_view text = tokens_[index].text;
  for (size_t earlier = 0; earlier < index && is_name(text); ++earlier) {
    if (tokens_.is(earlier, text) && tokens_.is(earlier + 1, "=") && tokens_.is(earlier + 3, ";")) {
      text = tokens_[earlier + 2].text;
    }
  }
  size_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

/// Reads `TYPE a, b[4] = {}`; false if it is anything else.
bool SourceHints::read_members(size_t first, size_t end, int depth, std::vector<StructField>& fields) const {
  size_t name = first;
  while (name + 1 < end && (tokens_[name + 1].is_word() || tokens_.is(name + 1, "::"))) ++name;
  const std::string type = base_type_of(tokens_.spelling(first, name));
  const std::string plain = type.empty() ? std::string(tokens_[name - 1].text) : type;
  StructField field{{}, element_type(plain), {}, 0};
  if (!field.type) field.fields = fields_of(plain, depth + 1);
  if (!field.type && field.fields.empty()) return false;

  for (size_t index = name; index < end; ++index) {
    const bool is_array = tokens_.is(index + 1, "[");
    field.name = tokens_[index].text;
    field.length = is_array && tokens_.after(index + 1) == index + 4 ? constant_at(index + 2) : 0;
    const bool is_plain_array = field.length > 0 && field.type && !tokens_.is(index + 4, "[");
    if (!is_name(field.name) || tokens_.is(index + 1, "*") || (is_array && !is_plain_array)) return false;
    fields.push_back(field);
    while (index < end && !tokens_.is(index, ",")) index = tokens_.after(index);
  }
  return true;
}

std::vector<StructField> SourceHints::fields_of(const std::string& name, int depth) const {
  constexpr int deepest = 8;
  size_t open = Tokens::none;
  for (size_t index = 1; index < tokens_.size() && open == Tokens::none; ++index) {
    if (!tokens_.is(index, name)) continue;
    if ((tokens_.is(index - 1, "struct") || tokens_.is(index - 1, "class")) && tokens_.is(index + 1, "{"))
      open = index + 1;
    // typedef struct { ... } NAME;
    if (tokens_.is(index - 1, "}") && tokens_.is(index + 1, ";")) open = tokens_.partner(index - 1);
  }
  if (tokens_.partner(open) == Tokens::none || depth > deepest) return {};

  std::vector<StructField> fields;
  size_t first = open + 1;
  for (size_t index = first; index < tokens_.partner(open); index = tokens_.after(index)) {
    if (tokens_.is(index, ":")) first = index + 1;
    if (tokens_.is(index, "{") && tokens_.is(index - 1, ")")) first = tokens_.after(index);
    if (!tokens_.is(index, ";")) continue;
    if (first < index && !tokens_.is(first, "static") && !read_members(first, index, depth, fields)) return {};
    first = index + 1;
  }
  return fields;
}

std::string SourceHints::tiling_struct() const {
  for (size_t index = tokens_.size(); index-- > 1;) {
    std::string name(tokens_[index].text);
    if (tokens_.is(index - 1, "struct") && lower_case(name).find("tiling") != std::string::npos) return name;
  }
  return {};
}

}  // namespace aivsim::launch
