// What a launch needs of the chip, which another stream may want at the same time.
#pragma once

#include <utility>

#include "models/byte_set.h"
#include "models/chip_parameters.h"
#include "models/events/observer.h"

namespace aivsim {

struct TaskFootprint {
  models::ByteSet reads;
  models::ByteSet writes;
  /// Atomic copies, which commute with each other. They are not among the writes.
  models::ByteSet atomics;
  /// A call at which the blocks wait for each other, if they do.
  isa::SiteId meeting = isa::no_site;
};

namespace checker {

class FootprintRecorder final : public models::Observer {
 public:
  [[gnu::always_inline]] void on_issue(models::Place place, const isa::Instruction& instruction) override {
    if (instruction.is_flag() || instruction.pipe == isa::Pipe::vector) return;
    if (instruction.form == isa::Form::wait_cores) footprint_.meeting = instruction.site;
    for (const isa::Access& access : instruction.accesses) {
      if (access.space != isa::Space::gm) continue;
      Run& run = runs_[place.core][instruction.site % runs_per_core];
      const isa::Footprint& bytes = access.bytes;
      if (run.bytes.end == bytes.address && run.kind == access.kind && bytes.count == 1) {
        run.bytes.end += bytes.length;
      } else {
        start_run(run, access);
      }
    }
  }
  void on_launch_begin(const models::LaunchInfo&) override { footprint_ = {}; }
  void on_launch_end(const models::LaunchResult& result) override {
    for (size_t core = 0; core < result.core_cycles.size(); ++core) {
      for (Run& run : runs_[core]) store(std::exchange(run, {}));
    }
  }

  TaskFootprint take() { return std::move(footprint_); }

 private:
  /// Most copies go on where the same line's last one ended.
  struct Run {
    models::ByteRange bytes;
    isa::AccessKind kind = isa::AccessKind::read;
  };
  static constexpr size_t runs_per_core = 7;

  void store(const Run& run) {
    using enum isa::AccessKind;
    if (run.bytes.empty()) return;
    (run.kind == read ? footprint_.reads : run.kind == atomic ? footprint_.atomics : footprint_.writes).add(run.bytes);
  }
  [[gnu::noinline]] void start_run(Run& run, const isa::Access& access) {
    for (uint32_t index = 0; index < access.bytes.count; ++index) {
      const uint64_t begin = access.bytes.piece(index);
      store(std::exchange(run, {{begin, begin + access.bytes.length}, access.kind}));
    }
  }

  std::array<std::array<Run, runs_per_core>, models::max_cores> runs_;
  TaskFootprint footprint_;
};

}  // namespace checker
}  // namespace aivsim
