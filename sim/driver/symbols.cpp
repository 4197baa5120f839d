#include "sim/driver/symbols.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/driver/entries.h"
#include "sim/driver/toolchain.h"

namespace aivsim {
namespace {

std::vector<std::string> binutils_lines(const Words& words) {
  if (!find_program(words[0])) throw InputError(fmt::format("no {} in PATH: install binutils", words[0]));
  const CommandResult result = run_tool(words);
  if (result.status != 0) throw InputError(fmt::format("{} failed: {}", words[0], result.errors));
  std::vector<std::string> lines;
  std::istringstream stream(result.output);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

struct Symbol {
  std::string name;
  /// Neither inline nor made from a template.
  bool is_strong = false;
  /// Host code expects one such variable in the whole program, however many files define it.
  bool is_shared_variable = false;
};

struct SymbolTable {
  /// Global definitions, and the local names by which the linker merges groups of sections.
  std::vector<Symbol> defined;
  std::set<std::string> needed;
};

SymbolTable symbols_of(const std::filesystem::path& object) {
  SymbolTable table;
  for (const std::string& line : binutils_lines({"nm", "--format=sysv", object})) {
    // name | value | class | type | size | line | section
    const size_t first_bar = line.find('|');
    if (first_bar == std::string::npos) continue;
    const char kind = line[line.find_first_not_of(' ', line.find('|', first_bar + 1) + 1)];
    const std::string name = line.substr(0, line.find_first_of(" |"));
    const std::string section = line.substr(line.rfind('|') + 1);
    if (kind == 'U') table.needed.insert(name);
    if (kind == 'U' || (kind >= 'a' && section != ".group")) continue;
    const bool writable = section.starts_with(".bss") || section.starts_with(".tbss") ||
                          section.starts_with(".tdata") || section == "aivsim_block_local" ||
                          (section.starts_with(".data") && !section.starts_with(".data.rel.ro"));
    const bool weak = kind == 'V' || kind == 'W';
    table.defined.push_back({name, kind < 'a' && !weak, writable && weak});
  }
  return table;
}

/// Renaming one of the two would silently pick the other for the source that calls it.
void refuse_ambiguous_names(const std::vector<ObjectFile>& objects, const std::vector<SymbolTable>& tables) {
  std::set<std::string> needed{"main"};
  for (const SymbolTable& table : tables) needed.insert(table.needed.begin(), table.needed.end());
  std::map<std::string, std::filesystem::path> owners;
  for (size_t i = 0; i < objects.size(); ++i) {
    for (const Symbol& symbol : tables[i].defined) {
      if (!symbol.is_strong || !needed.contains(symbol.name)) continue;
      const auto& owner = owners.try_emplace(symbol.name, objects[i].source).first->second;
      if (owner == objects[i].source) continue;
      throw InputError(fmt::format("both {} and {} define {}", owner.string(), objects[i].source.string(),
                                   binutils_lines({"c++filt", symbol.name}).at(0)));
    }
  }
}

}  // namespace

std::vector<std::string> keep_device_symbols_apart(std::vector<ObjectFile> objects,
                                                   const std::filesystem::path& folder) {
  // The first to define a name keeps it, so host code goes first.
  const auto rank = [](const ObjectFile& object) { return object.half == Half::device ? 2 : +object.has_device_code; };
  std::stable_sort(objects.begin(), objects.end(), [&](auto& a, auto& b) { return rank(a) < rank(b); });
  std::vector<SymbolTable> tables(objects.size());
  if (objects.size() > 1 && objects.back().has_device_code) {
    for (size_t i = 0; i < objects.size(); ++i) tables[i] = symbols_of(objects[i].path);
  }
  refuse_ambiguous_names(objects, tables);

  std::vector<std::string> paths;
  std::set<std::string> defined;
  for (size_t i = 0; i < objects.size(); ++i) {
    const ObjectFile& object = objects[i];
    paths.push_back(object.path);
    std::string renames;
    for (const Symbol& symbol : tables[i].defined) {
      if (defined.insert(symbol.name).second || !object.has_device_code) continue;
      if (object.half != Half::device && symbol.is_shared_variable) continue;
      renames += fmt::format("{0} {0}.unit{1}\n", symbol.name, i);
    }
    if (renames.empty()) continue;
    paths.back() = folder / fmt::format("unit{}.o", i);
    write_file(folder / "renames", renames);
    binutils_lines({"objcopy", "--redefine-syms", folder / "renames", object.path, paths.back()});
  }
  return paths;
}

std::string instantiations_for(const std::filesystem::path& host_object, const Tokens& device) {
  std::set<std::string> templates;
  for (const DeviceFunction& function : find_device_functions(device)) {
    if (function.is_entry && device.is(function.first, "template")) templates.emplace(device[function.name].text);
  }
  if (templates.empty()) return "";

  constexpr std::string_view returns_void = "U void ";
  std::string text;
  for (const std::string& line : binutils_lines({"nm", "--demangle", "--undefined-only", host_object})) {
    // U void ns::add<float, 256u>(unsigned char*)
    const size_t start = line.find(returns_void);
    const size_t end = line.rfind(">(");
    if (start == std::string::npos || end == std::string::npos) continue;
    const std::string instance = line.substr(start + returns_void.size(), end + 1 - start - returns_void.size());
    const std::string qualified = instance.substr(0, instance.find('<'));
    if (!templates.contains(qualified.substr(qualified.rfind(':') + 1))) continue;
    text += fmt::format("\n__attribute__((used)) static void (*aivsim_instance_{}){} = {};", text.size(),
                        line.substr(end + 1), instance);
  }
  return text + "\n";
}

}  // namespace aivsim
