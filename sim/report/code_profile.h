// Each core's cycles by instruction and by source line, as the vendor's simulator lists them.
#pragma once

#include <map>
#include <tuple>

#include "sim/report/summary.h"

namespace aivsim::report {

/// Counts the cycles in which at least one of its spans ran. They may come somewhat out of order.
class SpanUnion {
 public:
  void add(Span span);
  Cycle cycles() const { return cycles_; }

 private:
  /// From each start to its end. Only the latest are kept.
  std::map<Cycle, Cycle> recent_;
  Cycle cycles_ = 0;
};

struct CodeTotal {
  uint64_t calls = 0;
  Cycle cycles = 0;
  SpanUnion running;
  /// Of the first call.
  std::string detail;
};

struct CoreProfile {
  std::map<std::tuple<isa::SiteId, isa::Pipe, std::string_view>, CodeTotal> instructions;
  std::map<SourceLine, CodeTotal> lines;
};

class CodeProfile final : public models::Observer {
 public:
  void on_launch_begin(const models::LaunchInfo&) override { cores_.clear(); }
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override;

  const std::map<uint32_t, CoreProfile>& cores() const { return cores_; }

 private:
  std::map<uint32_t, CoreProfile> cores_;
  std::map<isa::SiteId, SourceLine> lines_;
};

}  // namespace aivsim::report
