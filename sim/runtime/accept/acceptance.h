// Which findings the user has accepted, by --allow and --baseline.
#pragma once

#include "sim/runtime/accept/allowance.h"
#include "sim/runtime/accept/baseline.h"

namespace aivsim {

class Acceptance {
 public:
  /// Throws InputError.
  Acceptance(const std::vector<std::string>& allow, const std::string& baseline_file);

  /// Takes one launch's findings, or with an empty `kernel` a host call's.
  void mark(std::vector<Finding>& findings, const std::string& kernel);
  /// For the end of the report.
  std::vector<std::string> notes() const;

 private:
  void mark_allowed(std::vector<Finding>& findings);

  std::vector<Allowance> allowances_;
  std::set<std::string> used_allowances_;
  std::optional<Baseline> baseline_;
};

}  // namespace aivsim
