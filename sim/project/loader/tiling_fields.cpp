#include "sim/project/loader/tiling_fields.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "sim/project/loader/messages.h"

namespace aivsim::project {
namespace {

/// A field, or a part of it that is `rank` indices deep.
struct FieldPart {
  const TilingField* field;
  size_t offset = 0;
  size_t rank = 0;

  bool is_array() const { return rank < field->extents.size(); }
  bool is_struct() const { return !is_array() && field->kind == FieldKind::structure; }
  size_t extent() const { return field->extents[rank]; }
  FieldPart member(const TilingField& inner) const { return {&inner, offset + inner.offset}; }
  FieldPart element(size_t index) const {
    size_t stride = field->size;
    for (size_t inner = rank + 1; inner < field->extents.size(); ++inner) stride *= field->extents[inner];
    return {field, offset + index * stride, rank + 1};
  }
};

template <typename T>
std::string real_as_json(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(value));
  // JSON has no infinity and no NaN.
  return std::isfinite(value) ? fmt::format("{}", value) : fmt::format("\"{}\"", value);
}

std::string number_as_json(const TilingField& field, const std::byte* bytes) {
  if (field.kind == FieldKind::real && field.size == sizeof(float)) return real_as_json<float>(bytes);
  if (field.kind == FieldKind::real && field.size == sizeof(double)) return real_as_json<double>(bytes);
  uint64_t bits = 0;
  std::memcpy(&bits, bytes, std::min(field.size, sizeof(bits)));
  if (field.kind == FieldKind::boolean) return bits != 0 ? "true" : "false";
  if (field.kind != FieldKind::signed_integer) return std::to_string(bits);
  const size_t unused = 64 - 8 * std::min(field.size, sizeof(bits));
  return std::to_string(static_cast<int64_t>(bits << unused) >> unused);
}

std::string part_as_json(FieldPart part, const std::byte* bytes) {
  std::string items;
  const auto add = [&](const std::string& item) { items += (items.empty() ? "" : ", ") + item; };
  if (part.is_array()) {
    for (size_t index = 0; index < part.extent(); ++index) add(part_as_json(part.element(index), bytes));
    return "[" + items + "]";
  }
  if (!part.is_struct()) return number_as_json(*part.field, bytes + part.offset);
  for (const TilingField& inner : part.field->members) {
    add(fmt::format("\"{}\": {}", inner.name, part_as_json(part.member(inner), bytes)));
  }
  return "{" + items + "}";
}

FieldPart step_into_array(FieldPart part, std::string_view word, const TilingOverride& change) {
  size_t index = 0;
  const auto parsed = std::from_chars(word.data(), word.data() + word.size(), index);
  if (parsed.ec != std::errc{} || parsed.ptr != word.data() + word.size() || index >= part.extent()) {
    fail_at(change.place, "the tiling has no {}: {} is an array of {}", change.field, part.field->name, part.extent());
  }
  return part.element(index);
}

FieldPart step_into_struct(FieldPart part, std::string_view word, const TilingOverride& change) {
  for (const TilingField& inner : part.field->members) {
    if (inner.name == word) return part.member(inner);
  }
  fail_at(change.place, "the tiling has no field {}; {} has {}", change.field,
          part.field->name.empty() ? "it" : part.field->name, names_of(part.field->members));
}

FieldPart find_number(const TilingField& layout, const TilingOverride& change) {
  FieldPart part{&layout};
  const std::string_view path = change.field;
  for (size_t start = 0; start < path.size();) {
    const size_t end = std::min(path.find_first_of(".[]", start), path.size());
    const std::string_view word = path.substr(start, end - start);
    if (!word.empty())
      part = part.is_array() ? step_into_array(part, word, change) : step_into_struct(part, word, change);
    start = end + 1;
  }
  if (part.is_array() || part.is_struct()) {
    fail_at(change.place, "tiling field {} is {}, not a number", change.field,
            part.is_array() ? "an array" : "a struct");
  }
  return part;
}

/// Its low 64 bits.
uint64_t integer_for(const TilingField& field, const TilingOverride& change) {
  const double* real = std::get_if<double>(&change.value);
  if (real != nullptr && (*real != std::floor(*real) || std::fabs(*real) >= 0x1p53)) {
    fail_at(change.place, "tiling field {} is an integer, and cannot hold {}", change.field, *real);
  }
  const __int128 value = real != nullptr ? static_cast<int64_t>(*real) : std::get<__int128>(change.value);
  const bool is_signed = field.kind == FieldKind::signed_integer;
  const size_t value_bits = field.kind == FieldKind::boolean ? 1 : 8 * field.size - (is_signed ? 1 : 0);
  const __int128 highest = (__int128{1} << std::min<size_t>(value_bits, 64)) - 1;
  const __int128 lowest = is_signed ? -highest - 1 : 0;
  if (value < lowest || value > highest) {
    fail_at(change.place, "tiling field {} holds {} to {}, not {}", change.field, lowest, highest, value);
  }
  return static_cast<uint64_t>(value);
}

}  // namespace

TilingField word_layout(size_t bytes) {
  const size_t words = (bytes + 3) / 4;
  TilingField layout{.size = words * 4};
  if (words > 0)
    layout.members = {{.name = "words", .kind = FieldKind::unsigned_integer, .size = 4, .extents = {words}}};
  return layout;
}

std::string fields_as_json(const TilingField& layout, std::span<const std::byte> bytes) {
  return part_as_json({&layout}, bytes.data());
}

void override_field(const TilingField& layout, std::span<std::byte> bytes, const TilingOverride& change) {
  const FieldPart part = find_number(layout, change);
  const auto store = [&](auto value) {
    std::memcpy(&bytes[part.offset], &value, std::min(part.field->size, sizeof(value)));
  };
  const double real = std::visit([](auto value) { return static_cast<double>(value); }, change.value);
  if (part.field->kind != FieldKind::real) {
    store(integer_for(*part.field, change));
  } else if (part.field->size == sizeof(float)) {
    store(static_cast<float>(real));
  } else {
    store(real);
  }
}

}  // namespace aivsim::project
