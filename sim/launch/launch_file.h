// What a launch file says, with its formulas worked out. Each `place` is like "launch.toml:12".
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "sim/launch/data_file.h"
#include "sim/launch/parameters.h"

namespace aivsim::launch {

struct RandomFill {
  Number low;
  Number high;
  uint64_t seed = 0;
  /// Mixes in zeros, infinities, NaN and the type's extremes.
  bool special = false;
};
struct IndexFill {};
struct LiteralFill {
  std::vector<Number> values;
  /// How the lists were nested.
  Shape shape;
};
/// Without any, a tensor starts as fresh GM does.
using Fill = std::variant<std::monostate, RandomFill, IndexFill, LiteralFill, Number, DataFile>;

struct TensorSpec {
  ElementType type;
  /// Only a project's output can be without.
  std::optional<Shape> shape;
  Fill fill;

  bool output = false;
  std::optional<DataFile> expect;
  std::optional<std::string> expect_formula;
  std::string formula_place;
  std::optional<double> rtol;
  std::optional<double> atol;
  std::optional<DataFile> save;

  bool is_filled() const { return !std::holds_alternative<std::monostate>(fill); }
};

struct ScalarSpec {
  ElementType type;
  Number value;
};

/// A number or an array in a struct, however deep.
struct StructMember {
  /// "inner.rows"
  std::string name;
  std::string place;
  ElementType type;
  uint64_t offset = 0;
  uint64_t count = 1;
};

struct StructSpec {
  std::vector<std::byte> bytes;
  std::vector<StructMember> members;
};

struct Argument {
  std::string name;
  std::string place;
  std::variant<TensorSpec, ScalarSpec, StructSpec> spec;
};

/// As written, since only the OpDef knows whether a string is text or a formula.
struct AttributeSpec {
  std::string name;
  std::string place;
  /// A single value, or a list.
  std::optional<Value> value;
  std::vector<AttributeSpec> items;
};

struct TilingField {
  /// "tile", "inner.rows" or "sizes[2]".
  std::string name;
  std::string place;
  Number value;
};

struct LaunchFile {
  std::filesystem::path path;
  Parameters parameters;
  /// What the `dtype` keys say: spellings of types, and names of parameters that hold one.
  std::set<std::string> type_words;
  /// The parameters whose own value is written as a real.
  std::set<std::string> real_parameters;

  /// Paths here are ready to open. Exactly one of these two is set.
  std::vector<std::filesystem::path> sources;
  std::filesystem::path project;
  /// `kernel` or `operator`; may be empty.
  std::string entry;
  std::string entry_place;

  /// NAME=VALUE.
  std::vector<std::string> defines;
  std::vector<std::filesystem::path> include_folders;
  bool auto_sync = true;
  uint32_t block_dim = 1;
  /// As after --allow.
  std::vector<std::string> allow;

  std::vector<Argument> arguments;
  std::vector<AttributeSpec> attributes;
  std::vector<TilingField> tiling;

  std::vector<std::string> reference;
  std::string reference_place;

  /// Each starts with its place.
  std::vector<std::string> warnings;

  /// For a parameter that holds a type, "float16" instead of "half"; else `value`.
  Value in_own_spelling(const std::string& parameter, const Value& value) const;
  /// Every file that it names for reading, itself included.
  std::vector<std::filesystem::path> input_files() const;
};

/// Splits NAME=VALUE, as given after `option`.
Parameter parse_assignment(const std::string& option, const std::string& assignment);

/// These throw InputError with file, line and cause. `overrides` replace entries of [params].
LaunchFile load_launch_file(const std::filesystem::path& path, const std::vector<Parameter>& overrides = {});
LaunchFile parse_launch_file(std::string_view text, const std::filesystem::path& path,
                             const std::vector<Parameter>& overrides = {});

}  // namespace aivsim::launch
