// Turns the diagnostics of the lowerings and models into findings.
#pragma once

#include "sim/checker/wording.h"

namespace aivsim::checker {

class DiagnosticCheck final : public models::Observer {
 public:
  explicit DiagnosticCheck(Context& context) : context_(context) {}

  void on_launch_begin(const models::LaunchInfo& info) override {
    entry_ = info.entry;
    context_.block_dim = info.settings.block_dim;
  }
  void on_diagnostic(Place place, const isa::Diagnostic& diagnostic) override;

 private:
  Context& context_;
  isa::SiteId entry_ = isa::no_site;
};

}  // namespace aivsim::checker
