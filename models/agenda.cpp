#include "models/agenda.h"

#include "models/host/memory_hints.h"

namespace aivsim::models {
namespace {

constexpr Cycle quantum = 10'000;
constexpr uint32_t few_units = 16;
/// About what a pipe has.
constexpr size_t unit_bytes = size_t{10} * host_line_bytes;

}  // namespace

Timed::Timed(Agenda& agenda, uint32_t core, isa::Pipe unit)
    : agenda_(agenda), rank_(core * isa::pipe_count + isa::index_of(unit)) {
  agenda.units_[rank_] = this;
  if (unit == isa::Pipe::scalar) rank_ += Agenda::scalar_rank;
}

Agenda::Agenda(const sc_core::sc_module_name& name) : sc_module(name) {
  SC_METHOD(serve);
  sensitive << turn_;
  dont_initialize();
}

void Agenda::begin_launch(uint32_t cores) {
  now_ = 0;
  origin_ = simcontext()->time_stamp().value();
  leaves_ = std::bit_ceil(cores * isa::pipe_count);
  std::fill_n(earliest_.begin(), 2 * leaves_, unset);
}

void Agenda::run() {
  turn_.notify(sc_core::SC_ZERO_TIME);
  sc_core::sc_start();
}

void Agenda::resume(sc_core::sc_event& event) const {
  const Cycle lag = origin_ + now_ - simcontext()->time_stamp().value();
  if (lag < quantum) return event.notify();
  event.notify(sc_core::sc_time::from_value(lag));
}

bool Agenda::serve_until(const Timed* caller) {
  for (Key due = earliest_[1]; due != unset; due = earliest_[1]) {
    const uint32_t unit = due % most_units;
    Key key = unset;
    for (uint32_t node = leaves_ + unit; node != 1; node /= 2) {
      earliest_[node] = key;
      key = std::min(key, earliest_[node ^ 1]);
    }
    earliest_[1] = key;
    now_ = due >> rank_bits;
    if (units_[unit] == caller) return true;
    // With many cores, a unit's state has left the host's cache since its last turn.
    if (leaves_ > few_units) prefetch(units_[key % most_units], unit_bytes);
    units_[unit]->on_time();
    if ((due & scalar_rank) != 0) break;
  }
  return false;
}

}  // namespace aivsim::models
