// The entries of kernel sources, by the names with which a launch file picks them.
#pragma once

#include <string>
#include <vector>

#include "sim/driver/compiler.h"
#include "sim/driver/entries.h"

namespace aivsim::launch {

struct SourceEntry : KernelEntry {
  /// With its namespaces: "ops::add".
  std::string full_name;
  /// The source whose compilation defines it.
  std::filesystem::path source;

  /// "add(uint8_t * x, float factor) at add.cpp:12".
  std::string signature() const;
  /// Goes after the source. A wrong template argument is then an error at `place`, the launch file's line.
  std::string table_definition(const std::string& template_arguments, const std::string& place) const;
  /// What clang says of all its instances together. Empty if it says nothing.
  std::vector<ParameterSignature> parameters_in(const std::vector<EntrySignature>& signatures) const;
};

std::vector<SourceEntry> entries_in(const Tokens& tokens, const std::filesystem::path& source);

/// The one that `wanted` names, or else the only one. Throws InputError, starting with `place`.
SourceEntry choose_entry(const CompileRequest& request, const std::string& wanted, const std::string& place);

}  // namespace aivsim::launch
