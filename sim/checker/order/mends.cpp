#include "sim/checker/order/mends.h"

namespace aivsim::checker {

void Gains::join(const Gains& other) {
  for (size_t lane = 0; lane < lane_count; ++lane) {
    if (other[lane].ended > (*this)[lane].ended) (*this)[lane] = other[lane];
  }
}

void Gains::judge(std::span<Hazard> hazards, const std::function<Gains(Pipe)>& beyond) {
  const Touch later = hazards.front().at.touch;
  // The newest partner's pipe goes first, as it has usually waited for the others. A barrier is the last resort.
  std::array<InstructionId, isa::pipe_count> newest{};
  for (const Hazard& hazard : hazards) {
    InstructionId& id = newest[isa::index_of(hazard.other.touch.pipe)];
    if (hazard.is_race_within_block()) id = std::max(id, hazard.other.touch.id);
  }
  auto pipes = isa::all_pipes;
  std::ranges::sort(pipes, std::greater(),
                    [&](Pipe pipe) { return std::pair(pipe != later.pipe, newest[isa::index_of(pipe)]); });

  for (const Pipe pipe : pipes) {
    bool needs_sync = false;
    for (Hazard& hazard : hazards) {
      if (!hazard.is_race_within_block() || hazard.other.touch.pipe != pipe) continue;
      const Gain& gain = (*this)[hazard.other.touch.lane()];
      if (hazard.other.touch.id <= gain.ended) hazard.follows = gain.race;
      needs_sync = needs_sync || hazard.other.touch.id > gain.ended;
    }
    if (!needs_sync) continue;
    if (beyond && pipe != later.pipe) join(beyond(pipe));
    (*this)[isa::index_of(pipe)] = {later.id - 1, later.site};
  }
}

void Mends::clear() {
  if (any_) *this = {};
}

void Mends::wait(Pipe to, InstructionId set) {
  if (const auto carried = carried_.extract(set)) gains_[isa::index_of(to)].join(carried.mapped());
}

Gains Mends::of(Pipe pipe) const {
  Gains gains = gains_[isa::index_of(pipe)];
  gains.join(gains_[isa::index_of(Pipe::scalar)]);
  return gains;
}

void Mends::judge(std::span<Hazard> hazards, const std::array<Clock, isa::pipe_count>& known) {
  any_ = true;
  const Touch later = hazards.front().at.touch;
  Gains& own = gains_[isa::index_of(later.pipe)] = of(later.pipe);
  own.judge(hazards, [&](Pipe from) {
    Gains passed = of(from);
    for (size_t lane = 0; lane < lane_count; ++lane) {
      passed[lane] = {std::max(passed[lane].ended, known[isa::index_of(from)][lane]), later.site};
    }
    return passed;
  });
}

}  // namespace aivsim::checker
