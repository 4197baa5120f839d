#include "sim/project/loader/generated_structs.h"

#include <fmt/core.h>

namespace aivsim::project {
namespace {

std::string type_of_field(const TilingField& field) {
  switch (field.kind) {
    case FieldKind::structure:
      return field.struct_name;
    case FieldKind::boolean:
      return "bool";
    case FieldKind::real:
      return field.size == sizeof(float) ? "float" : "double";
    default:
      return fmt::format("{}int{}_t", field.kind == FieldKind::signed_integer ? "" : "u", 8 * field.size);
  }
}

void add_struct(const TilingField& layout, std::set<std::string>& defined, std::string& code) {
  if (!defined.insert(layout.struct_name).second) return;
  std::string body;
  size_t end = 0;
  const auto pad_to = [&](size_t offset) {
    if (offset > end) body += fmt::format("  uint8_t aivsim_padding_{}[{}];\n", end, offset - end);
  };
  for (const TilingField& field : layout.members) {
    if (field.kind == FieldKind::structure) add_struct(field, defined, code);
    pad_to(field.offset);
    const size_t count = field.extents.empty() ? 1 : field.extents.front();
    const std::string extent = field.extents.empty() ? "" : fmt::format("[{}]", count);
    // "::" keeps a member that is named like its type legal.
    body += fmt::format("  {}{} {}{}{{}};\n", field.kind == FieldKind::structure ? "::" : "", type_of_field(field),
                        field.name, extent);
    end = field.offset + count * field.size;
  }
  pad_to(layout.size);
  code += fmt::format("struct {} {{\n{}}};\n", layout.struct_name, body);
  if (layout.size == 0) return;
  code += fmt::format("static_assert(sizeof({}) == {}, \"host and kernel disagree about a nested struct\");\n",
                      layout.struct_name, layout.size);
}

}  // namespace

std::string generate_structs(const std::vector<TilingField>& layouts, std::set<std::string> defined) {
  std::string code;
  for (const TilingField& layout : layouts) add_struct(layout, defined, code);
  return code;
}

}  // namespace aivsim::project
