// How template arguments become a tiling key.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace aivsim::project {

struct KeyField {
  std::string name;
  uint32_t bits = 0;
  /// For a UINT, the key holds an index into these. Empty for the others, where it holds the value.
  std::vector<uint64_t> listed;
};

/// Takes any integer or enumerator: the device's compiler accepts narrowing here.
struct KeyValue {
  template <typename T>
  KeyValue(T value) : number(static_cast<uint64_t>(value)) {}
  uint64_t number;
};

/// Expands a mode (ASCENDC_TPL_UI_RANGE, _LIST or _MIX) and the numbers after it.
std::vector<uint64_t> listed_values(const std::vector<KeyValue>& words);

/// Packs from bit 0 up. Logs an error and gives all ones for an unlisted UINT, or more than 64 bits.
uint64_t pack_key(const std::vector<KeyField>& fields, const std::vector<KeyValue>& values);

}  // namespace aivsim::project
