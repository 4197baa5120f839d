#include "sim/launch/struct_check.h"

#include <algorithm>

#include "sim/launch/messages.h"

namespace aivsim::launch {
namespace {

void list_numbers(const ValueLayout& parent, uint64_t start, const std::string& prefix,
                  std::vector<StructMember>& numbers) {
  for (const ValueLayout& member : parent.members) {
    if (const auto type = element_type_of(member)) {
      numbers.push_back({prefix + member.name, {}, *type, start + member.offset, std::max<uint64_t>(member.length, 1)});
    }
    for (uint64_t index = 0; member.kind == 's' && index < std::max<uint64_t>(member.length, 1); ++index) {
      const std::string name = member.length != 0 ? fmt::format("{}[{}]", member.name, index) : member.name;
      list_numbers(member, start + member.offset + index * member.bytes, prefix + name + ".", numbers);
    }
  }
}

struct StructMisfit {
  std::string place;
  std::string cause;
};

/// 16 bits may spell a half, and bytes anything.
bool reads_as_another_number(ElementType given, ElementType taken) {
  if (!given.is_real()) return taken.is_real() && given.bytes > 2;
  return given != taken;
}

std::optional<StructMisfit> misfit_of(const Argument& argument, const ValueLayout& layout) {
  const auto& spec = std::get<StructSpec>(argument.spec);
  std::vector<StructMember> taken;
  list_numbers(layout, 0, "", taken);
  for (const StructMember& given : spec.members) {
    const auto namesake = std::ranges::find(taken, given.name, &StructMember::name);
    const auto neighbour = std::ranges::find(taken, given.offset, &StructMember::offset);
    const auto bytes = std::span(spec.bytes).subspan(given.offset, given.count * given.type.bytes);
    const bool is_zero = std::ranges::all_of(bytes, [](std::byte byte) { return byte == std::byte{0}; });
    const bool is_moved =
        namesake != taken.end() && (namesake != neighbour || namesake->type.bytes != given.type.bytes);
    if (!is_moved && (is_zero || neighbour == taken.end() || !reads_as_another_number(given.type, neighbour->type)))
      continue;
    const StructMember& meant = is_moved ? *namesake : *neighbour;
    return StructMisfit{given.place,
                        fmt::format("`{}` is {} at byte {} here, but `{}` is {} at byte {} there", given.name,
                                    given.type.name(), given.offset, meant.name, meant.type.name(), meant.offset)};
  }
  for (const StructMember& member : taken) {
    if (member.offset + member.count * member.type.bytes <= spec.bytes.size()) continue;
    return StructMisfit{argument.place,
                        fmt::format("the fields end after {} bytes, without `{}`", spec.bytes.size(), member.name)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<ElementType> element_type_of(const ValueLayout& value) {
  const ElementType type{static_cast<ElementType::Kind>(value.kind), static_cast<uint32_t>(value.bytes)};
  return std::ranges::count(element_types(), type) != 0 ? std::optional(type) : std::nullopt;
}

void check_struct(const Argument& argument, const std::vector<ValueLayout>& layouts) {
  const auto fits = [&](const ValueLayout& layout) { return layout.kind == 's' && !misfit_of(argument, layout); };
  const auto first = std::ranges::find(layouts, 's', &ValueLayout::kind);
  if (first == layouts.end() || std::ranges::any_of(layouts, fits)) return;
  const StructMisfit misfit = *misfit_of(argument, *first);
  reject(misfit.place, "`{}` does not match the kernel's struct {}: {}\n  'aivsim init' on the source lists its fields",
         argument.name, first->name, misfit.cause);
}

}  // namespace aivsim::launch
