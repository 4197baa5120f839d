// The tables of the vendor's operator profiler, so that a prediction can be laid beside a run on the device.
#pragma once

#include <filesystem>

#include "sim/report/code_profile.h"

namespace aivsim::report {

inline constexpr size_t most_msprof_launches = 100;
inline constexpr std::array msprof_launch_tables{"OpBasicInfo.csv", "PipeUtilization.csv", "ResourceConflictRatio.csv",
                                                 "Memory.csv"};

/// One launch's files, by relative path.
using MsprofTables = std::map<std::string, std::string>;

MsprofTables msprof_tables(const LaunchSummary& launch, const CodeProfile& profile, const Conditions& conditions);

class MsprofFolder {
 public:
  /// A launch without tables counts as left out.
  void add(const std::string& kernel, std::optional<MsprofTables> tables);
  uint64_t launches_left_out() const { return left_out_; }

  /// One launch's tables go into `folder` itself; those of several into KERNEL/N below it. Throws InputError.
  void write(const std::filesystem::path& folder) const;

 private:
  struct Tables {
    std::filesystem::path subfolder;
    MsprofTables files;
  };
  std::vector<Tables> launches_;
  std::map<std::string, uint64_t> launches_of_kernel_;
  uint64_t left_out_ = 0;
};

}  // namespace aivsim::report
