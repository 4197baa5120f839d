// Guesses about a kernel's arguments, from how its source uses their names. Only `aivsim init` relies on them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/launch/element.h"
#include "sim/source/tokens.h"

namespace aivsim::launch {

struct StructField {
  std::string name;
  /// None for a nested struct.
  std::optional<ElementType> type;
  std::vector<StructField> fields;
  /// 0 unless it is an array.
  size_t length = 0;
};

struct PointerUse {
  /// What the source casts it to.
  std::string target;
  bool read = false;
  bool written = false;
};

/// The last word of a type that is no qualifier: "float" for "const float *".
std::string base_type_of(const std::string& type);

class SourceHints {
 public:
  explicit SourceHints(const Tokens& tokens) : tokens_(tokens) {}

  PointerUse use_of(const std::string& pointer) const;
  /// Follows `using` and `typedef`.
  std::optional<ElementType> element_type(const std::string& name) const;
  /// Empty unless the source defines this struct with members that a launch file can give.
  std::vector<StructField> fields_of(const std::string& name, int depth = 0) const;
  /// The last struct whose name mentions tiling; else empty.
  std::string tiling_struct() const;

 private:
  std::string cast_before(size_t index) const;
  void note_tensor_uses(std::string_view tensor, PointerUse& use) const;
  bool read_members(size_t first, size_t end, int depth, std::vector<StructField>& fields) const;
  size_t constant_at(size_t index) const;

  const Tokens& tokens_;
};

}  // namespace aivsim::launch
