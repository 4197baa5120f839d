#include "aivsim/template_key.h"

#include <algorithm>
#include <cinttypes>

#include "aivsim/host_log.h"
#include "ascendc/host_api/tiling/template_argument.h"

namespace aivsim::project {

std::vector<uint64_t> listed_values(const std::vector<KeyValue>& words) {
  // Each value is an instance that the device's build may compile, so no real list comes near this.
  constexpr size_t most_values = size_t{1} << 20;
  std::vector<uint64_t> values;
  size_t at = 1;
  if (words.size() > 1 && words[0].number != ASCENDC_TPL_UI_LIST) {
    uint64_t ranges = words[at++].number;
    for (; ranges > 0 && at + 1 < words.size(); --ranges, at += 2) {
      for (uint64_t value = words[at].number; value <= words[at + 1].number && values.size() < most_values; ++value) {
        values.push_back(value);
      }
    }
    if (words[0].number == ASCENDC_TPL_UI_RANGE) return values;
  }
  for (; at < words.size(); ++at) values.push_back(words[at].number);
  return values;
}

uint64_t pack_key(const std::vector<KeyField>& fields, const std::vector<KeyValue>& values) {
  uint64_t key = 0;
  uint32_t used_bits = 0;
  for (size_t at = 0; at < std::min(fields.size(), values.size()); ++at) {
    const KeyField& field = fields[at];
    uint64_t code = values[at].number;
    if (!field.listed.empty()) {
      const auto found = std::find(field.listed.begin(), field.listed.end(), code);
      if (found == field.listed.end()) {
        host_log(LogLevel::error, nullptr, 0, "ASCENDC_TPL_UINT_DECL does not list %" PRIu64 " for %s", code,
                 field.name.c_str());
        return INVALID_TILING_KEY;
      }
      code = found - field.listed.begin();
    }
    if (used_bits >= 64 || field.bits > 64 - used_bits) {
      host_log(LogLevel::error, nullptr, 0, "%s does not fit into the 64 bits of a tiling key", field.name.c_str());
      return INVALID_TILING_KEY;
    }
    key |= code << used_bits;
    used_bits += field.bits;
  }
  return key;
}

}  // namespace aivsim::project
