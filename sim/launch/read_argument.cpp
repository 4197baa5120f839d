#include <algorithm>
#include <cmath>
#include <set>

#include "isa/machine.h"
#include "sim/launch/messages.h"
#include "sim/launch/toml_reader.h"

namespace aivsim::launch {
namespace {

constexpr size_t max_rank = 32;

std::string read_name(const Setting& table) {
  const Setting name = table.require("name");
  if (!is_name(name.text())) reject(name.place(), "`{}` is no name: use letters, digits and _", name.text());
  return name.text();
}

struct StructLayout : StructSpec {
  size_t alignment = 1;

  void append(const StructLayout& member) {
    alignment = std::max(alignment, member.alignment);
    bytes.resize(isa::round_up(bytes.size(), member.alignment));
    for (const StructMember& inner : member.members) members.emplace_back(inner).offset += bytes.size();
    bytes.insert(bytes.end(), member.bytes.begin(), member.bytes.end());
  }
};

StructLayout lay_out_values(const Setting& value, ElementType type) {
  StructLayout layout{{}, type.bytes};
  if (value.is_list()) {
    for (const Setting& item : value.items()) layout.append(lay_out_values(item, type));
    if (layout.bytes.empty()) reject(value.place(), "an array needs at least one value");
  } else {
    layout.bytes.resize(type.bytes);
    type.store(value.element(type), layout.bytes.data());
  }
  return layout;
}

StructLayout lay_out_struct(const Setting& fields, const std::string& prefix = "") {
  StructLayout layout;
  std::set<std::string> names;
  for (const Setting& field : fields.items()) {
    field.allow_only({"name", "dtype", "value", "fields"});
    if (!names.insert(read_name(field)).second) reject(field.place(), "a second field is named `{}`", read_name(field));
    if (const auto nested = field.find("fields")) {
      field.forbid({"dtype", "value"}, "beside `fields`");
      layout.append(lay_out_struct(*nested, prefix + read_name(field) + "."));
    } else {
      const ElementType type = field.require("dtype").element_type();
      StructLayout values = lay_out_values(field.require("value"), type);
      values.members = {{prefix + read_name(field), field.place(), type, 0, values.bytes.size() / type.bytes}};
      layout.append(values);
    }
  }
  if (layout.bytes.empty()) reject(fields.place(), "`fields` is empty");
  layout.bytes.resize(isa::round_up(layout.bytes.size(), layout.alignment));
  return layout;
}

std::optional<DataFile> read_data_file(const Setting& table, std::string_view key) {
  const auto setting = table.find(key);
  if (!setting) return std::nullopt;
  DataFile file{setting->path(), setting->place()};
  if (!file.is_npy() && !file.is_bin()) reject(file.place, "`{}` must name a .npy or .bin file", key);
  return file;
}

RandomFill read_random_fill(const Setting& table, ElementType type, uint64_t default_seed, bool special) {
  RandomFill fill{-1.0, 1.0, default_seed, special};
  if (!type.is_real()) fill = {Integer{0}, std::min(Integer{100}, type.limit()), default_seed, special};
  if (const auto seed = table.find("seed")) fill.seed = seed->integer(0);
  const auto range = table.find("range");
  if (!range) return fill;
  const std::vector<Setting> ends = range->items();
  if (ends.size() != 2) reject(range->place(), "`range` needs two numbers, [low, high]");
  const auto end_of = [&](const Setting& end) {
    return type.is_real() ? Number(real_of(end.number())) : end.wide_integer();
  };
  fill.low = end_of(ends[0]);
  fill.high = end_of(ends[1]);
  const std::string shown = fmt::format("{}, {}", text_of(fill.low), text_of(fill.high));
  if (!(fill.low < fill.high) || !std::isfinite(real_of(fill.high) - real_of(fill.low))) {
    reject(range->place(), "`range` needs finite ends with low < high, not [{}]", shown);
  }
  if (!type.is_real() && (fill.low < Number(type.lowest()) || fill.high > Number(type.limit()))) {
    reject(range->place(), "the range [{}) does not fit in {}", shown, type.name());
  }
  return fill;
}

LiteralFill read_literal_fill(const Setting& setting, ElementType type) {
  if (!setting.is_list()) return {{setting.element(type)}, {}};
  const std::vector<Setting> items = setting.items();
  if (items.empty()) reject(setting.place(), "a list in `fill` needs at least one value");
  LiteralFill fill;
  for (const Setting& item : items) {
    const LiteralFill part = read_literal_fill(item, type);
    if (!fill.values.empty() && part.shape != fill.shape) reject(item.place(), "the lists in `fill` differ in length");
    fill.shape = part.shape;
    fill.values.insert(fill.values.end(), part.values.begin(), part.values.end());
  }
  fill.shape.insert(fill.shape.begin(), static_cast<int64_t>(items.size()));
  return fill;
}

Fill read_fill(const Setting& table, ElementType type, uint64_t default_seed) {
  const auto fill = table.find("fill");
  if (fill) table.forbid({"file"}, "beside `fill`");
  const bool special = fill && fill->is_text("special") && fill->parameters().find("special") == nullptr;
  if (special || (fill && fill->is_text("random"))) return read_random_fill(table, type, default_seed, special);
  table.forbid({"range", "seed"}, "without fill = \"random\" or \"special\"");
  if (const auto file = read_data_file(table, "file")) return *file;
  if (!fill) return {};
  if (fill->is_text("index")) return IndexFill{};
  if (fill->is_list()) return read_literal_fill(*fill, type);
  try {
    return fill->element(type);
  } catch (const InputError& error) {
    if (!is_name(value_text(fill->value()))) throw;
    throw InputError(fmt::format("{}\n`fill` takes \"random\", \"special\", \"index\", a number, a formula or a list",
                                 error.what()));
  }
}

Shape read_shape(const Setting& setting) {
  Shape shape;
  for (const Setting& extent : setting.items()) shape.push_back(extent.integer(0));
  if (shape.size() > max_rank) reject(setting.place(), "`shape` has more than {} dimensions", max_rank);
  return shape;
}

std::optional<double> read_tolerance(const Setting& table, std::string_view key) {
  const auto setting = table.find(key);
  if (!setting) return std::nullopt;
  const double tolerance = real_of(setting->number());
  if (!(tolerance >= 0) || std::isinf(tolerance)) reject(setting->place(), "`{}` must be finite and not negative", key);
  return tolerance;
}

void read_output(const Setting& table, TensorSpec& tensor) {
  if (const auto output = table.find("output")) tensor.output = output->flag();
  if (!tensor.output)
    return table.forbid({"expect", "expect_formula", "rtol", "atol", "save"}, "without output = true");
  tensor.expect = read_data_file(table, "expect");
  if (const auto formula = table.find("expect_formula")) {
    table.forbid({"expect"}, "beside `expect_formula`");
    tensor.expect_formula = value_text(formula->value());
    tensor.formula_place = formula->place();
  }
  tensor.rtol = read_tolerance(table, "rtol");
  tensor.atol = read_tolerance(table, "atol");
  tensor.save = read_data_file(table, "save");
}

/// A flat list repeats as often as it must. Nested lists are the tensor's last dimensions.
void check_fits(const LiteralFill& fill, const Shape& shape, const std::string& place) {
  if (fill.shape.size() > 1 &&
      (fill.shape.size() > shape.size() || !std::equal(fill.shape.rbegin(), fill.shape.rend(), shape.rbegin()))) {
    reject(place, "`fill` has the shape {}, which is not the end of {}", text_of(fill.shape), text_of(shape));
  }
  if (fill.values.size() > element_count(shape)) {
    reject(place, "`fill` has {}, but the shape {} holds {}", counted(fill.values.size(), "value"), text_of(shape),
           element_count(shape));
  }
}

TensorSpec read_tensor(const Setting& table, bool of_project, uint64_t default_seed) {
  TensorSpec tensor;
  tensor.type = table.require("dtype").element_type();
  tensor.fill = read_fill(table, tensor.type, default_seed);
  read_output(table, tensor);
  const auto* file = std::get_if<DataFile>(&tensor.fill);
  const auto* literal = std::get_if<LiteralFill>(&tensor.fill);
  if (const auto shape = table.find("shape")) {
    tensor.shape = read_shape(*shape);
    if (literal != nullptr) check_fits(*literal, *tensor.shape, table.require("fill").place());
  } else if (file != nullptr && file->is_npy()) {
    tensor.shape = file->npy_header().shape;
  } else if (literal != nullptr) {
    tensor.shape = literal->shape;
  } else if (!of_project || !tensor.output) {
    reject(table.place(), "`{}` needs a `shape`{}", read_name(table),
           of_project || tensor.output || tensor.is_filled() ? "" : ", or a `value` if it is passed by value");
  }
  return tensor;
}

}  // namespace

Argument read_argument(const Setting& table, bool of_project, uint64_t default_seed) {
  table.allow_only({"name", "dtype", "shape", "fill", "file", "range", "seed", "output", "expect", "expect_formula",
                    "rtol", "atol", "save", "value", "fields"});
  const std::initializer_list<std::string_view> tensor_keys{
      "shape", "fill", "file", "range", "seed", "output", "expect", "expect_formula", "rtol", "atol", "save"};
  if (of_project) table.forbid({"value", "fields"}, "for a project, which takes tensors; use [attrs] or [tiling]");

  Argument argument{read_name(table), table.place(), {}};
  if (const auto fields = table.find("fields")) {
    table.forbid(tensor_keys, "beside `fields`");
    table.forbid({"dtype", "value"}, "beside `fields`");
    argument.spec = StructSpec(lay_out_struct(*fields));
  } else if (const auto value = table.find("value")) {
    table.forbid(tensor_keys, "beside `value`, which is passed by value; a tensor takes `fill`");
    const ElementType type = table.require("dtype").element_type();
    argument.spec = ScalarSpec{type, value->element(type)};
  } else {
    argument.spec = read_tensor(table, of_project, default_seed);
  }
  return argument;
}

}  // namespace aivsim::launch
