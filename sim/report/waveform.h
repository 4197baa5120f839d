// --vcd: each pipe's state, queue depth and source line, and the flags, over time.
#pragma once

#include <deque>
#include <utility>

#include "models/chip_parameters.h"
#include "sim/report/summary.h"
#include "sim/report/vcd.h"
#include "sim/report/window.h"

namespace aivsim::report {

/// An instruction gives two or three.
inline constexpr size_t most_waveform_stretches = 3'000'000;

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

  bool has_site() const { return kind == Kind::work || kind == Kind::stall || kind == Kind::issue; }
};

struct LaunchWaves {
  Span kept;
  /// Whether the limit on stretches ended `kept`.
  bool full = false;
  std::vector<Stretch> stretches;

  /// Ends `kept` early enough, and drops what then lies beyond it.
  void fit(size_t most);
};

class WaveRecorder final : public models::Observer {
 public:
  explicit WaveRecorder(Window window) : window_(window) {}

  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_block_begin(models::Place place, Cycle now) override;
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override;
  void on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_block_end(models::Place place, Cycle now, bool completed) override;
  void on_launch_end(const models::LaunchResult& result) override;

  /// The latest launch's, if it lies in the window.
  std::optional<LaunchWaves> take() { return std::exchange(current_, std::nullopt); }

 private:
  struct Core {
    Cycle block_start = 0;
    /// By Flag::index: when the sets fire that no wait has taken yet.
    std::map<uint32_t, std::deque<Cycle>> raised;
  };

  bool watches(models::Place place) const { return current_ && window_.cores.contains(place.core); }
  void add(Stretch stretch);

  Window window_;
  uint64_t launch_ = 0;
  std::optional<LaunchWaves> current_;
  std::array<Core, models::max_cores> cores_;
};

class Waveform {
 public:
  /// `start_us` is when the launch began, in the time of all launches.
  void add(LaunchWaves waves, const LaunchSummary& launch, const Conditions& conditions, double start_us);

  /// Says what it lacks, or is empty.
  const std::string& note() const { return note_; }
  /// Throws InputError.
  void write(const std::filesystem::path& file) const { vcd_.write(file); }

 private:
  size_t room_ = most_waveform_stretches;
  Vcd vcd_;
  std::string note_;
};

}  // namespace aivsim::report
