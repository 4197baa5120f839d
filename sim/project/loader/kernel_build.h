// Compiles a project's kernel for one column of types and one tiling key, with what the vendor's build generates.
#pragma once

#include "sim/project/loader/kernel_scan.h"
#include "sim/project/loader/matched_call.h"

namespace aivsim::project {

/// Takes the entry's arguments. The workspace is the whole allocation, with the system's part.
using KernelFunction = void (*)(uint8_t* const* arguments);

/// The constructor and `load` throw InputError.
class KernelBuild {
 public:
  KernelBuild(const ProjectSources& project, const Catalogue& catalogue, const MatchedCall& matched, uint64_t key);

  const KernelEntry& entry() const { return entry_; }
  /// The operator's macro-style structs; the first is the one for this key.
  const std::vector<TilingField>& macro_structs() const { return macro_structs_; }
  /// The types as which the kernel may read its tiling.
  const std::vector<std::string>& tiling_types() const { return scan_.tiling_types; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  Product compile() const;
  /// Adds what it compiles to `files_read`.
  KernelFunction load(std::set<std::filesystem::path>& files_read) const;

 private:
  void choose_entry();
  void check_key();
  std::string prologue() const;
  std::string epilogue() const;

  const Definition& definition_;
  uint64_t key_;
  CompileRequest request_;
  KernelScan scan_;
  KernelEntry entry_;
  TemplateInstance instance_;
  std::vector<TilingField> macro_structs_;
  std::vector<std::string> warnings_;
};

/// The tiling keys that the kernel names for this column, or 0. Empty for a template.
std::set<uint64_t> likely_keys(const ProjectSources& project, const MatchedCall& matched);

/// The outputs whose shapes only the kernel knows. If there are any, the entry takes a buffer for them.
size_t computed_shape_count(const Definition& definition);

}  // namespace aivsim::project
