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
  bool is_needed_by_host_half = false;
  /// Of a weak one: "SECTION:0xOFFSET,weak,KIND", as objcopy takes it.
  std::string weak_place;
};

struct SymbolTable {
  /// Global definitions, and the local names by which the linker merges groups of sections.
  std::vector<Symbol> defined;
  /// Such as the entries of an unnamed namespace.
  std::vector<std::string> local_functions;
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
    if (kind == 't') table.local_functions.push_back(name);
    if (kind == 'U' || (kind >= 'a' && section != ".group")) continue;
    const bool writable = section.starts_with(".bss") || section.starts_with(".tbss") ||
                          section.starts_with(".tdata") || section == "aivsim_block_local" ||
                          (section.starts_with(".data") && !section.starts_with(".data.rel.ro"));
    const bool weak = kind == 'V' || kind == 'W';
    table.defined.push_back({name, kind < 'a' && !weak, writable && weak});
    if (!weak) continue;
    const std::string value = line.substr(first_bar + 1, line.find('|', first_bar + 1) - first_bar - 1);
    table.defined.back().weak_place =
        fmt::format("{}:0x{},weak,{}", section, value, kind == 'W' ? "function" : "object");
  }
  return table;
}

struct LinkedObject : ObjectFile {
  SymbolTable symbols;
  /// Options for objcopy, which may be too many for its command line.
  std::string changes;

  void rename(const std::string& name, size_t owner) {
    changes += fmt::format("--redefine-sym {0}={0}.unit{1}\n", name, owner);
  }
};

/// Ties the launches of a host half to its own device half, whatever other sources call their entries.
void join_halves(LinkedObject& host, LinkedObject& device, size_t number) {
  for (const std::string& name : device.symbols.local_functions) {
    if (host.symbols.needed.erase(name) == 0) continue;
    host.rename(name, number);
    device.rename(name, number);
    device.changes += fmt::format("--globalize-symbol {}.unit{}\n", name, number);
  }
  for (Symbol& symbol : device.symbols.defined)
    symbol.is_needed_by_host_half = host.symbols.needed.erase(symbol.name) > 0;
}

/// Renaming one of the two would silently pick the other for the source that calls it.
void refuse_ambiguous_names(const std::vector<LinkedObject>& objects) {
  std::set<std::string> needed{"main"};
  for (const LinkedObject& object : objects) needed.insert(object.symbols.needed.begin(), object.symbols.needed.end());
  std::map<std::string, std::filesystem::path> owners;
  for (const LinkedObject& object : objects) {
    for (const Symbol& symbol : object.symbols.defined) {
      if (!symbol.is_strong || !needed.contains(symbol.name)) continue;
      const auto& owner = owners.try_emplace(symbol.name, object.source).first->second;
      if (owner == object.source) continue;
      throw InputError(fmt::format("both {} and {} define {}", owner.string(), object.source.string(),
                                   binutils_lines({"c++filt", symbol.name}).at(0)));
    }
  }
}

LinkedObject& host_half_of(std::vector<LinkedObject>& objects, const LinkedObject& device) {
  return *std::find_if(objects.begin(), objects.end(), [&](const LinkedObject& object) {
    return object.half == Half::host && object.source == device.source;
  });
}

/// The first to define a name keeps it.
void rename_later_definitions(std::vector<LinkedObject>& objects) {
  std::set<std::string> defined;
  for (size_t i = 0; i < objects.size(); ++i) {
    LinkedObject& object = objects[i];
    for (const Symbol& symbol : object.symbols.defined) {
      if (defined.insert(symbol.name).second || !object.has_device_code) continue;
      if (object.half != Half::device && symbol.is_shared_variable) continue;
      object.rename(symbol.name, i);
      if (symbol.is_needed_by_host_half) host_half_of(objects, object).rename(symbol.name, i);
    }
  }
}

}  // namespace

std::vector<std::string> keep_device_symbols_apart(std::vector<ObjectFile> files, const std::filesystem::path& folder) {
  const auto rank = [](const ObjectFile& file) { return file.half == Half::device ? 2 : +file.has_device_code; };
  std::stable_sort(files.begin(), files.end(), [&](auto& a, auto& b) { return rank(a) < rank(b); });
  const bool may_clash = files.size() > 1 && files.back().has_device_code;
  std::vector<LinkedObject> objects;
  for (const ObjectFile& file : files) {
    objects.push_back({file, may_clash ? symbols_of(file.path) : SymbolTable()});
    if (file.half == Half::device)
      join_halves(host_half_of(objects, objects.back()), objects.back(), objects.size() - 1);
  }
  refuse_ambiguous_names(objects);
  rename_later_definitions(objects);

  std::vector<std::string> paths;
  for (const LinkedObject& object : objects) {
    paths.push_back(object.changes.empty() ? object.path : folder / fmt::format("unit{}.o", paths.size()));
    if (object.changes.empty()) continue;
    write_file(folder / "changes", object.changes);
    binutils_lines({"objcopy", "@" + (folder / "changes").string(), object.path, paths.back()});
  }
  return paths;
}

void bind_to_own_copies(const std::filesystem::path& object, const std::string& suffix) {
  std::string changes;
  for (const Symbol& symbol : symbols_of(object).defined) {
    if (symbol.is_strong || symbol.is_shared_variable) continue;
    changes += fmt::format("--redefine-sym {0}={0}.unit{1}\n", symbol.name, suffix);
    if (symbol.weak_place.empty() || symbol.name.find(".unit") != std::string::npos) continue;
    changes += fmt::format("--add-symbol {}={}\n", symbol.name, symbol.weak_place);
  }
  if (changes.empty()) return;
  const std::string options = object.string() + ".changes";
  write_file(options, changes);
  binutils_lines({"objcopy", "@" + options, object});
}

std::string instantiations_for(const std::filesystem::path& host_object, const Tokens& device) {
  std::set<std::string> templates;
  for (const DeviceFunction& function : find_device_functions(device)) {
    if (function.is_entry && device.is(function.first, "template")) templates.emplace(device[function.name].text);
  }
  if (templates.empty()) return "";

  constexpr std::string_view returns_void = "U void ";
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  std::string text;
  for (std::string line : binutils_lines({"nm", "--demangle", "--undefined-only", host_object})) {
    for (size_t at = 0; (at = line.find(unnamed)) != std::string::npos;) line.erase(at, unnamed.size());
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
