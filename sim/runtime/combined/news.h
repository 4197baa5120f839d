// What a process under `aivsim exec` tells the combined report.
#pragma once

#include "sim/runtime/launch_record.h"

namespace aivsim::runtime {

struct News {
  std::optional<LaunchRecord> launch;
  std::vector<Finding> host_findings;
  std::string note;
  /// Why the process could not run.
  std::string refusal;
};

/// Sites go as their lines, and file names that lead somewhere as absolute paths.
std::string pack_news(const News& news);
/// Files below the current folder get relative names. Nothing if the bytes are cut short, or of another build.
std::optional<News> unpack_news(const std::string& bytes);

}  // namespace aivsim::runtime
