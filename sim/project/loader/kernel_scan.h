// What the vendor's build learns from a kernel's preprocessed text.
#pragma once

#include <optional>
#include <set>

#include "sim/driver/compiler.h"
#include "sim/driver/entries.h"
#include "sim/project/loader/template_instance.h"

namespace aivsim::project {

struct KeyedStruct {
  /// A preprocessor expression over TILING_KEY_VAR.
  std::string condition;
  std::string type;
};

struct KernelScan {
  std::vector<KernelEntry> entries;
  /// Those of TILING_KEY_IS and TILING_KEY_LIST. Unset if one is not a plain number.
  std::optional<std::set<uint64_t>> named_keys = std::set<uint64_t>{};
  /// From REGISTER_TILING_DEFAULT and REGISTER_TILING_FOR_TILINGKEY.
  std::string default_struct;
  std::vector<KeyedStruct> keyed_structs;
  /// Every type that the kernel registers or reads its tiling as.
  std::vector<std::string> tiling_types;
  /// The structs and classes that the user's files define.
  std::set<std::string> defined_types;
  TemplateDeclaration templates;
};

/// `request` must define TILING_KEY_VAR as `key_literal`. Throws InputError.
KernelScan scan_kernel(CompileRequest request, const std::string& key_literal);

}  // namespace aivsim::project
