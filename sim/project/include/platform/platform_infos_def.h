// The older way to ask about the chip.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// Operator projects rely on one of the vendor's headers leaking these.
using std::map;
using std::string;
using std::vector;

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfos {
 public:
  uint32_t GetCoreNum() const;
  uint32_t GetCoreNumByType(const std::string& type) const;
  void GetLocalMemSize(const LocalMemType& memory, uint64_t& bytes) const;
  /// False for an entry that the simulator does not know.
  bool GetPlatformRes(const std::string& label, const std::string& key, std::string& value) const;
  bool GetPlatformResWithLock(const std::string& label, const std::string& key, std::string& value) const {
    return GetPlatformRes(label, key, value);
  }
};

}  // namespace fe
