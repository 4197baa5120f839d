#include "sim/project/loader/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <optional>
#include <string_view>

namespace aivsim::project {
namespace {

std::vector<Dwarf_Die> units_of(Dwarf* dwarf) {
  std::vector<Dwarf_Die> units;
  Dwarf_CU* unit = nullptr;
  Dwarf_Die root;
  while (dwarf != nullptr && dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0) {
    units.push_back(root);
  }
  return units;
}

std::vector<Dwarf_Die> children_of(Dwarf_Die parent) {
  std::vector<Dwarf_Die> children;
  Dwarf_Die child;
  for (int status = dwarf_child(&parent, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
    children.push_back(child);
  }
  return children;
}

std::string_view name_of(Dwarf_Die die) {
  const char* name = dwarf_diename(&die);
  return name != nullptr ? name : "";
}

std::optional<Dwarf_Word> number_of(Dwarf_Die die, unsigned int name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  if (dwarf_formudata(dwarf_attr(&die, name, &attribute), &value) != 0) return std::nullopt;
  return value;
}

/// Without typedefs and qualifiers.
std::optional<Dwarf_Die> type_of(Dwarf_Die die) {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  if (dwarf_formref_die(dwarf_attr(&die, DW_AT_type, &attribute), &type) == nullptr) return std::nullopt;
  if (dwarf_peel_type(&type, &type) != 0) return std::nullopt;
  return type;
}

bool is_struct(Dwarf_Die die) {
  const int tag = dwarf_tag(&die);
  return (tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type) &&
         dwarf_bytesize(&die) >= 0;
}

FieldKind kind_of_number(Dwarf_Die type) {
  if (dwarf_tag(&type) == DW_TAG_enumeration_type) type = type_of(type).value_or(type);
  switch (number_of(type, DW_AT_encoding).value_or(DW_ATE_unsigned)) {
    case DW_ATE_boolean:
      return FieldKind::boolean;
    case DW_ATE_float:
      return FieldKind::real;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
      return FieldKind::signed_integer;
    default:
      return FieldKind::unsigned_integer;
  }
}

std::optional<TilingField> layout_of(Dwarf_Die type);

/// Leaves out what has no place of whole bytes: static members and bit-fields.
void add_members(TilingField& layout, Dwarf_Die type) {
  for (Dwarf_Die child : children_of(type)) {
    const int tag = dwarf_tag(&child);
    if (tag != DW_TAG_member && tag != DW_TAG_inheritance) continue;
    if (dwarf_hasattr(&child, DW_AT_declaration) != 0 || dwarf_hasattr(&child, DW_AT_bit_size) != 0) continue;
    const std::optional<Dwarf_Die> member_type = type_of(child);
    std::optional<TilingField> field = member_type ? layout_of(*member_type) : std::nullopt;
    if (!field) continue;
    field->name = name_of(child);
    field->offset = number_of(child, DW_AT_data_member_location).value_or(0);
    if (!field->name.empty()) {
      layout.members.push_back(*field);
      continue;
    }
    // The members of a base class or of an anonymous union belong to this struct.
    for (TilingField& inner : field->members) {
      inner.offset += field->offset;
      layout.members.push_back(inner);
    }
  }
}

std::optional<TilingField> array_layout(Dwarf_Die type) {
  const std::optional<Dwarf_Die> element = type_of(type);
  std::optional<TilingField> layout = element ? layout_of(*element) : std::nullopt;
  if (!layout) return layout;
  std::vector<size_t> extents;
  for (const Dwarf_Die range : children_of(type)) {
    const std::optional<Dwarf_Word> last = number_of(range, DW_AT_upper_bound);
    extents.push_back(number_of(range, DW_AT_count).value_or(last ? *last + 1 : 0));
  }
  layout->extents.insert(layout->extents.begin(), extents.begin(), extents.end());
  return layout;
}

std::optional<TilingField> layout_of(Dwarf_Die type) {
  if (dwarf_tag(&type) == DW_TAG_array_type) return array_layout(type);
  const int size = dwarf_bytesize(&type);
  TilingField layout{.size = static_cast<size_t>(size)};
  if (is_struct(type)) {
    layout.struct_name = name_of(type);
    add_members(layout, type);
    return layout;
  }
  layout.kind = kind_of_number(type);
  if (size < 1 || size > 8) return std::nullopt;
  return layout;
}

/// "Tiling" for "ns::Tiling<int>".
std::string_view bare_name(std::string_view spelling) {
  spelling = spelling.substr(0, spelling.find('<'));
  const size_t separator = spelling.find_last_of(": ");
  return separator == std::string_view::npos ? spelling : spelling.substr(separator + 1);
}

void collect_structs(Dwarf_Die scope, std::string_view name, std::vector<TilingField>& found) {
  for (Dwarf_Die child : children_of(scope)) {
    const bool is_scope = (dwarf_tag(&child) == DW_TAG_namespace && name_of(child) != "std") || is_struct(child);
    if (is_scope) collect_structs(child, name, found);
    if (bare_name(name_of(child)) != name) continue;
    const Dwarf_Die type = dwarf_tag(&child) == DW_TAG_typedef ? type_of(child).value_or(child) : child;
    if (!is_struct(type)) continue;
    if (std::optional<TilingField> layout = layout_of(type)) found.push_back(std::move(*layout));
  }
}

bool is_users_file(std::string_view path) {
  return path.find("include/aivsim/") == std::string_view::npos && path.find("/include/c++/") == std::string_view::npos;
}

}  // namespace

DebugInfo::DebugInfo(const std::filesystem::path& library)
    : file_(open(library.c_str(), O_RDONLY | O_CLOEXEC)), dwarf_(dwarf_begin(file_, DWARF_C_READ)) {}

DebugInfo::~DebugInfo() {
  dwarf_end(dwarf_);
  close(file_);
}

std::string DebugInfo::first_user_line(std::span<const uintptr_t> offsets) const {
  std::vector<Dwarf_Die> units = units_of(dwarf_);
  for (const uintptr_t offset : offsets) {
    for (Dwarf_Die& unit : units) {
      Dwarf_Line* row = offset != 0 && dwarf_haspc(&unit, offset) > 0 ? dwarf_getsrc_die(&unit, offset) : nullptr;
      const char* file = row != nullptr ? dwarf_linesrc(row, nullptr, nullptr) : nullptr;
      int line = 0;
      if (file == nullptr || !is_users_file(file) || dwarf_lineno(row, &line) != 0 || line == 0) continue;
      return fmt::format("{}:{}", file, line);
    }
  }
  return "";
}

std::vector<TilingField> DebugInfo::structs_named(const std::string& spelling) const {
  std::vector<TilingField> found;
  if (bare_name(spelling).empty()) return found;
  for (const Dwarf_Die unit : units_of(dwarf_)) collect_structs(unit, bare_name(spelling), found);
  return found;
}

}  // namespace aivsim::project
