// Knows an unchanged build from the files that it read, without starting a compiler.
#pragma once

#include <chrono>
#include <optional>

#include "sim/driver/cache.h"
#include "sim/driver/compiler.h"

namespace aivsim {

/// Whether it is the compiler's or a package's, as clang spells those.
bool is_systems(std::string_view path);

class BuildRecord {
 public:
  struct Contents {
    std::vector<std::string> results;
    std::set<std::filesystem::path> files_read;
  };

  /// Make it before the work starts. `work` names what is asked of the request, and the tools that do it.
  BuildRecord(const Cache& cache, const CompileRequest& request, const std::string& work);

  /// What was kept, without the system's files, unless the preprocessor might now read anything else.
  std::optional<Contents> recall() const;
  /// Keeps nothing where a later change could go unseen.
  void keep(const Contents& contents) const;

 private:
  const Cache& cache_;
  std::string name_;
  std::vector<std::filesystem::path> search_folders_;
  std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
};

}  // namespace aivsim
