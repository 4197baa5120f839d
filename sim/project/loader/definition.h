// An OpDef as it applies to the 910B, with its lists spread into columns.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "aivsim/tiling_layout.h"
#include "register/op_param_def.h"
#include "sim/project/loader/operator_project.h"

namespace aivsim::project {

/// A declared tensor, which is also an argument of the entry.
struct Slot {
  std::string name;
  bool output = false;
  Presence presence = Presence::required;
  /// These two have an entry for each column.
  std::vector<ge::DataType> types;
  std::vector<ge::Format> formats;
  /// Empty, or an entry for each column.
  /// In decimal.
  std::vector<std::string> initial_values;
  bool value_depend = false;
  bool computed_shape = false;
  /// The input whose shape this output has, if the OpDef says so.
  std::string shape_source;
  CallingFacts calling;
};

struct Definition {
  std::string name;
  /// The inputs, then the outputs.
  std::vector<Slot> slots;
  std::vector<AttributeFacts> attributes;
  /// Empty unless ExtendCfgInfo names them.
  std::string kernel_file;
  std::string entry_name;
  bool launch_empty = false;
  bool has_tiling = false;
  std::vector<std::string> warnings;

  size_t columns() const { return slots.front().types.size(); }
};

struct Catalogue {
  std::vector<Definition> definitions;
  /// By the first argument of REGISTER_TILING_DATA_CLASS.
  std::map<std::string, TilingField> tiling_classes;
};

/// What op_host has registered in this process. Throws InputError for an OpDef that contradicts itself.
Catalogue read_registry();

Operator to_operator(const Definition& definition);

}  // namespace aivsim::project
