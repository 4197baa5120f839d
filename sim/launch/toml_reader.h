// Typed access to a launch file's TOML, in which every complaint names its line.
#pragma once

#include <toml++/toml.h>

#include "sim/launch/launch_file.h"

namespace aivsim::launch {

/// A key's value, or an item of it. Each conversion throws InputError if it is of another type.
class Setting {
 public:
  Setting(const toml::node& node, std::string key, const LaunchFile& file)
      : node_(&node), key_(std::move(key)), file_(&file) {}

  const std::string& key() const { return key_; }
  const Parameters& parameters() const { return file_->parameters; }
  std::string place() const;
  bool is_list() const { return node_->is_array(); }
  bool is_table() const { return node_->is_table(); }
  bool is_text(std::string_view text) const { return node_->value<std::string_view>() == text; }

  Value value() const;
  std::string text() const;
  bool flag() const;
  Number number() const;
  int64_t integer(int64_t least = INT64_MIN, int64_t greatest = INT64_MAX) const;
  Integer wide_integer() const;
  /// A number that `type` can hold.
  Number element(ElementType type) const;
  /// A type's name, or a parameter that holds one.
  ElementType element_type() const;
  /// Relative to the launch file.
  std::filesystem::path path() const;

  std::vector<Setting> items() const;
  /// A table's, in the file's order.
  std::vector<Setting> members() const;
  void allow_only(const std::vector<std::string>& keys) const;
  std::optional<Setting> find(std::string_view key) const;
  Setting require(std::string_view key) const;
  /// Complains that the first of `keys` that is present "has no meaning `where`".
  void forbid(std::initializer_list<std::string_view> keys, std::string_view where) const;

 private:
  [[noreturn]] void wrong_type(std::string_view wanted) const;
  const toml::table& table() const;

  const toml::node* node_;
  std::string key_;
  const LaunchFile* file_;
};

/// Reads one [[arg]].
Argument read_argument(const Setting& table, bool of_project, uint64_t default_seed);

}  // namespace aivsim::launch
