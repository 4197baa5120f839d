// Finds the instance of a template entry that a tiling key stands for.
#pragma once

#include <map>

#include "aivsim/template_key.h"
#include "sim/source/tokens.h"

namespace aivsim::project {

struct TemplateInstance {
  /// As C++, without the angle brackets.
  std::string arguments;
  /// From ASCENDC_TPL_TILING_STRUCT_SEL, or empty.
  std::string tiling_struct;
};

/// The members throw InputError.
class TemplateDeclaration {
 public:
  /// `at` is on ASCENDC_TPL_ARGS_DECL.
  void read_parameters(const Tokens& tokens, size_t at);
  /// `at` is on ASCENDC_TPL_ARGS_SEL.
  void read_selection(const Tokens& tokens, size_t at);

  bool empty() const { return parameters_.empty(); }
  TemplateInstance instance_for(uint64_t key) const;

 private:
  struct Parameter : KeyField {
    /// The entry takes a type, not its number.
    bool is_type = false;
  };
  struct Selection {
    std::map<std::string, std::vector<uint64_t>> values;
    std::string tiling_struct;
  };

  std::vector<uint64_t> unpack(uint64_t key) const;
  bool selects(const Selection& selection, const std::vector<uint64_t>& values) const;

  std::string place_;
  std::vector<Parameter> parameters_;
  std::vector<Selection> selections_;
};

}  // namespace aivsim::project
