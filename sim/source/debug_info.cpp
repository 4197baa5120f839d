#include "sim/source/debug_info.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>

namespace aivsim {
namespace {

const link_map* module_at(const void* address) {
  Dl_info info;
  link_map* module = nullptr;
  return dladdr1(address, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) != 0 ? module : nullptr;
}

Dwarf* dwarf_of(const link_map& module) {
  static auto* const opened = new std::map<std::string, Dwarf*>;
  const auto [entry, added] = opened->try_emplace(*module.l_name == '\0' ? "/proc/self/exe" : module.l_name);
  if (added) {
    const int file = open(entry->first.c_str(), O_RDONLY | O_CLOEXEC);
    entry->second = file < 0 ? nullptr : dwarf_begin(file, DWARF_C_READ);
    if (file >= 0 && entry->second == nullptr) close(file);
  }
  return entry->second;
}

int number_of(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(&die, name, &attribute), &value);
  return static_cast<int>(value);
}

/// Relative to the compiler's folder where it lies below that, as the user most likely spelt it.
std::string file_name(Dwarf_Die& unit, const char* path) {
  if (path == nullptr) return {};
  Dwarf_Attribute attribute;
  const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
  std::string name = path;
  if (folder != nullptr && name.starts_with(std::string(folder) + '/')) name.erase(0, std::string(folder).size() + 1);
  return std::filesystem::path(name).lexically_normal().string();
}

/// Appends the inlined calls below `parent` that hold `pc`, innermost first.
bool find_inlined_calls(Dwarf_Die& parent, Dwarf_Addr pc, std::vector<Dwarf_Die>& calls) {
  Dwarf_Die child;
  for (int status = dwarf_child(&parent, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
    const int tag = dwarf_tag(&child);
    if (dwarf_haspc(&child, pc) > 0) {
      find_inlined_calls(child, pc, calls);
      if (tag == DW_TAG_inlined_subroutine) calls.push_back(child);
      return true;
    }
    if (tag == DW_TAG_namespace && find_inlined_calls(child, pc, calls)) return true;
  }
  return false;
}

/// Code that the optimiser has moved out of a loop has no line, so that of the code after it stands in.
Dwarf_Line* line_near(Dwarf_Die& unit, Dwarf_Addr pc) {
  constexpr Dwarf_Addr reach = 256;
  for (Dwarf_Addr address = pc; address < pc + reach; ++address) {
    Dwarf_Line* line = dwarf_getsrc_die(&unit, address);
    int number = 0;
    if (line == nullptr || dwarf_lineno(line, &number) != 0 || number != 0) return line;
  }
  return nullptr;
}

std::vector<SourcePoint> points_in(Dwarf_Die& unit, Dwarf_Addr pc) {
  std::vector<SourcePoint> points;
  if (Dwarf_Line* line = line_near(unit, pc)) {
    SourcePoint& point = points.emplace_back();
    point.source.file = file_name(unit, dwarf_linesrc(line, nullptr, nullptr));
    dwarf_lineno(line, &point.source.line);
    dwarf_linecol(line, &point.column);
  }
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return points;
  std::vector<Dwarf_Die> calls;
  find_inlined_calls(unit, pc, calls);
  for (Dwarf_Die& call : calls) {
    const char* path = dwarf_filesrc(files, number_of(call, DW_AT_call_file), nullptr, nullptr);
    points.push_back({{file_name(unit, path), number_of(call, DW_AT_call_line)}, number_of(call, DW_AT_call_column)});
  }
  return points;
}

}  // namespace

std::vector<SourcePoint> points_at(uintptr_t address) {
  const link_map* module = module_at(reinterpret_cast<const void*>(address));
  if (module == nullptr || module == module_at(reinterpret_cast<const void*>(&module_at))) return {};
  Dwarf* dwarf = dwarf_of(*module);
  const Dwarf_Addr pc = address - module->l_addr;
  // clang writes no table of address ranges, so each unit is asked.
  Dwarf_CU* cursor = nullptr;
  Dwarf_Die unit;
  while (dwarf != nullptr && dwarf_get_units(dwarf, cursor, &cursor, nullptr, nullptr, &unit, nullptr) == 0) {
    if (dwarf_haspc(&unit, pc) > 0) return points_in(unit, pc);
  }
  return {};
}

}  // namespace aivsim
