// When each unit of the chip next has something to do.
#pragma once

#include <array>
#include <bit>
#include <systemc>

#include "models/chip_parameters.h"
#include "models/events/observer.h"

namespace aivsim::models {

class Agenda;

/// A pipe or Scalar, as the agenda sees it. It has at most one time set.
class Timed {
 public:
  Timed(Agenda& agenda, uint32_t core, isa::Pipe unit);
  virtual ~Timed() = default;

  /// Does nothing if an earlier time is set.
  void wake_at(Cycle cycle);
  void wake_now() { wake_at(0); }

 private:
  friend class Agenda;
  virtual void on_time() = 0;

  Agenda& agenda_;
  /// Breaks ties: pipes come before Scalars, and then lower cores first.
  uint32_t rank_;
};

/// One method process serves all pipes, since an event of SystemC's own costs more than what a pipe does with it. As in
/// TLM's temporal decoupling it runs ahead of SystemC's time, which catches up in steps of a quantum.
class Agenda : public sc_core::sc_module {
 public:
  static constexpr Cycle never = ~Cycle{0};

  explicit Agenda(const sc_core::sc_module_name& name);

  void begin_launch(uint32_t cores);
  /// From outside the simulation: runs it until no unit has a time set.
  void run();

  Cycle now() const { return now_; }
  /// The earliest time that is set, or `never`.
  Cycle next() const { return earliest_[1] == unset ? never : earliest_[1] >> rank_bits; }

  // For the Scalar that is running, of which there is never more than one:
  /// Moves time on, unless something else is due by then.
  bool skip_to(Cycle cycle) {
    if (next() <= cycle) return false;
    now_ = cycle;
    return true;
  }
  /// Serves the pipes until a Scalar is due. Returns true if that is `caller`, whose thread then need not wait.
  bool serve_until(const Timed* caller);
  /// Call when it has no block left.
  void carry_on() { turn_.notify(); }
  /// For its `on_time`: lets the thread that waits for `event` go on.
  void resume(sc_core::sc_event& event) const;

 private:
  SC_HAS_PROCESS(Agenda);
  friend class Timed;

  /// A time above a rank, so that the lowest key is the next to be served.
  using Key = uint64_t;
  static constexpr Key unset = ~Key{0};
  static constexpr uint32_t most_units = std::bit_ceil(max_cores * isa::pipe_count);
  /// A rank is the unit's number, plus this for a Scalar.
  static constexpr uint32_t scalar_rank = most_units;
  static constexpr int rank_bits = std::bit_width(scalar_rank);

  void set(uint32_t rank, Cycle cycle) {
    const Key key = std::max(cycle, now_) << rank_bits | rank;
    for (uint32_t node = leaves_ + rank % most_units; node != 0 && key < earliest_[node]; node /= 2)
      earliest_[node] = key;
  }
  void serve() { serve_until(nullptr); }

  Cycle now_ = 0;
  /// SystemC's time when the launch began. Its unit of time stands for one cycle.
  uint64_t origin_ = 0;
  uint32_t leaves_ = 0;
  /// A tournament: node n has the lower key of nodes 2n and 2n + 1, and the units' keys start at `leaves_`.
  std::array<Key, size_t{2} * most_units> earliest_{};
  std::array<Timed*, most_units> units_{};
  sc_core::sc_event turn_;
};

inline void Timed::wake_at(Cycle cycle) { agenda_.set(rank_, cycle); }

}  // namespace aivsim::models
