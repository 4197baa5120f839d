// What clang says about the parameters of a source's entries.
#pragma once

#include <string>
#include <vector>

namespace aivsim {

/// A number, a struct, or a member of a struct.
struct ValueLayout {
  /// A struct that is no member goes by its type's name.
  std::string name;
  /// 'b', 'i', 'u', 'f' or 'g' (bfloat16) for a number, 's' for a struct, and '?' for anything else.
  char kind = '?';
  /// In its struct.
  uint64_t offset = 0;
  /// Of one element.
  uint64_t bytes = 0;
  /// 0 unless it is an array.
  uint64_t length = 0;
  std::vector<ValueLayout> members;
};

struct ParameterSignature {
  bool is_pointer = false;
  /// Whether the kernel is seen to read and to write through it.
  bool is_read = false;
  bool is_written = false;
  /// Its type; or what it points at, which for GM_ADDR is whatever the kernel takes it for.
  std::vector<ValueLayout> layouts;
};

/// A template has one for each instance.
struct EntrySignature {
  std::string name;
  int line = 0;
  std::vector<ParameterSignature> parameters;
};

/// From what the compiler plugin prints.
std::vector<EntrySignature> read_signatures(const std::string& lines);

}  // namespace aivsim
