// --vcd: each pipe's state, queue depth and source line, and the flags, over time.
#pragma once

#include <deque>

#include "models/chip_parameters.h"
#include "sim/report/summary.h"
#include "sim/report/vcd.h"
#include "sim/report/window.h"

namespace aivsim::report {

/// An instruction gives two or three.
inline constexpr size_t most_waveform_stretches = 3'000'000;

class Waveform final : public models::Observer {
 public:
  Waveform(const models::ChipParameters& chip, Window window) : chip_(chip), window_(window) {}

  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_block_begin(models::Place place, Cycle now) override;
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override;
  void on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_block_end(models::Place place, Cycle now, bool completed) override;
  void on_launch_end(const models::LaunchResult& result) override;

  /// Says what it lacks, or is empty.
  const std::string& note() const { return note_; }
  /// Throws InputError.
  void write(const std::filesystem::path& file) const { vcd_.write(file); }

  /// Something that holds for a time.
  struct Stretch {
    enum class Kind : uint8_t { work, stall, block, issue, queued, flag };
    Span span;
    /// A site, a block, or a Flag::index.
    uint32_t subject = 0;
    Kind kind = Kind::work;
    uint8_t core = 0;
    isa::Pipe pipe = isa::Pipe::scalar;
    StallCause cause = StallCause::wait_flag;
  };

 private:
  struct Core {
    Cycle block_start = 0;
    /// By Flag::index: when the sets fire that no wait has taken yet.
    std::map<uint32_t, std::deque<Cycle>> raised;
  };

  bool watches(models::Place place) const { return kept_.from < kept_.to && window_.cores.contains(place.core); }
  void add(Stretch stretch);
  void draw();

  const models::ChipParameters& chip_;
  Window window_;
  uint64_t launch_ = 0;
  double start_us_ = 0;
  std::string kernel_;
  /// Empty for a launch that is left out.
  Span kept_;
  size_t room_ = most_waveform_stretches;
  std::vector<Stretch> stretches_;
  std::array<Core, models::max_cores> cores_;
  Vcd vcd_;
  std::string note_;
};

}  // namespace aivsim::report
