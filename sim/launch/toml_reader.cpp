#include "sim/launch/toml_reader.h"

#include <algorithm>

#include "sim/launch/messages.h"

namespace aivsim::launch {

std::string Setting::place() const {
  return fmt::format("{}:{}", file_->path.string(), std::max<uint32_t>(node_->source().begin.line, 1));
}

void Setting::wrong_type(std::string_view wanted) const {
  const char* found = is_table()            ? "a table"
                      : is_list()           ? "a list"
                      : node_->is_string()  ? "a string"
                      : node_->is_number()  ? "a number"
                      : node_->is_boolean() ? "true or false"
                                            : "a date or time";
  reject(place(), "`{}` needs {}, not {}", key_, wanted, found);
}

Value Setting::value() const {
  if (const auto* truth = node_->as_boolean()) return truth->get();
  if (const auto* whole = node_->as_integer()) return whole->get();
  if (const auto* real = node_->as_floating_point()) return real->get();
  if (const auto* string = node_->as_string()) return string->get();
  wrong_type("a number or a string");
}

std::string Setting::text() const {
  if (!node_->is_string()) wrong_type("a string");
  const std::string& text = node_->as_string()->get();
  if (text.empty()) reject(place(), "`{}` is empty", key_);
  if (text.find('\0') != std::string::npos) reject(place(), "`{}` holds a NUL character", key_);
  return text;
}

bool Setting::flag() const {
  if (!node_->is_boolean()) wrong_type("true or false");
  return node_->as_boolean()->get();
}

Number Setting::number() const {
  if (!node_->is_number() && !node_->is_string()) wrong_type("a number or a formula");
  return file_->parameters.number(value(), place());
}

int64_t Setting::integer(int64_t least, int64_t greatest) const {
  if (!node_->is_number() && !node_->is_string()) wrong_type("an integer or a formula");
  const int64_t result = file_->parameters.integer(value(), place());
  if (result >= least && result <= greatest) return result;
  reject(place(), "`{}` needs {}, not {}", key_,
         greatest == INT64_MAX ? fmt::format("{} or more", least) : fmt::format("{} to {}", least, greatest),
         written_and_computed(value(), result));
}

Integer Setting::wide_integer() const {
  if (!node_->is_number() && !node_->is_string()) wrong_type("an integer or a formula");
  return file_->parameters.wide_integer(value(), place());
}

Number Setting::element(ElementType type) const {
  const Number result = node_->is_boolean() ? Number(int64_t{flag()}) : type.is_real() ? number() : wide_integer();
  if (type.holds(result)) return result;
  reject(place(), "{} does not fit in {}", written_and_computed(value(), result), type.name());
}

ElementType Setting::element_type() const {
  const Parameter* parameter = file_->parameters.find(text());
  const std::string name = parameter != nullptr ? value_text(parameter->value) : text();
  if (const auto type = element_type_named(name)) return *type;
  reject(place(), "unknown dtype `{}`{}", name, alternatives(name, element_type_names()));
}

std::filesystem::path Setting::path() const {
  std::filesystem::path result = file_->path.parent_path();
  for (const std::filesystem::path& part : std::filesystem::path(text())) {
    // ".." stays, since the folder before it may be a link.
    if (part != "." && !part.empty()) result /= part;
  }
  return result.empty() ? "." : result;
}

std::vector<Setting> Setting::items() const {
  if (!is_list()) wrong_type("a list");
  std::vector<Setting> items;
  for (const toml::node& item : *node_->as_array()) items.emplace_back(item, key_, *file_);
  return items;
}

const toml::table& Setting::table() const {
  if (!is_table()) wrong_type("a table");
  return *node_->as_table();
}

std::vector<Setting> Setting::members() const {
  std::vector<Setting> members;
  for (const auto& [key, node] : table()) members.emplace_back(node, std::string(key.str()), *file_);
  std::sort(members.begin(), members.end(),
            [](const Setting& a, const Setting& b) { return a.node_->source().begin < b.node_->source().begin; });
  return members;
}

void Setting::allow_only(const std::vector<std::string>& keys) const {
  for (const Setting& member : members()) {
    if (std::find(keys.begin(), keys.end(), member.key()) != keys.end()) continue;
    reject(member.place(), "unknown key `{}`{}{}", member.key(), key_.empty() ? "" : fmt::format(" in `{}`", key_),
           alternatives(member.key(), keys));
  }
}

std::optional<Setting> Setting::find(std::string_view key) const {
  const toml::node* node = table().get(key);
  return node != nullptr ? std::optional(Setting(*node, std::string(key), *file_)) : std::nullopt;
}

Setting Setting::require(std::string_view key) const {
  if (auto found = find(key)) return *found;
  reject(place(), "this entry of `{}` needs `{}`", key_, key);
}

void Setting::forbid(std::initializer_list<std::string_view> keys, std::string_view where) const {
  for (const std::string_view key : keys) {
    if (const auto found = find(key)) reject(found->place(), "`{}` has no meaning {}", key, where);
  }
}

}  // namespace aivsim::launch
