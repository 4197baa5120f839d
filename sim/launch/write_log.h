// Who wrote which bytes of the outputs.
#pragma once

#include <vector>

#include "models/events/observer.h"

namespace aivsim::launch {

/// [begin, end).
struct Range {
  uint64_t begin = 0;
  uint64_t end = 0;

  auto operator<=>(const Range&) const = default;
};

struct Write {
  isa::Footprint bytes;
  models::Place place;
  isa::SiteId site = isa::no_site;
  isa::Pipe pipe = isa::Pipe::scalar;
  bool atomic = false;
  models::Cycle end = 0;
};

/// Addresses are simulated GM addresses.
class WriteLog : public models::Observer {
 public:
  explicit WriteLog(std::vector<Range> watched) : watched_(std::move(watched)) {}

  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override;

  /// The parts of `range` that nothing wrote, in order.
  std::vector<Range> gaps_in(Range range) const;
  const Write* last_write_to(uint64_t address) const;
  /// The most bytes that one instruction wrote to the allocation `range`.
  uint64_t largest_write_in(Range range) const;

 private:
  std::vector<Range> watched_;
  std::vector<Write> writes_;
};

}  // namespace aivsim::launch
