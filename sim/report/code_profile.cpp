#include "sim/report/code_profile.h"

#include <algorithm>

#include "sim/report/timeline.h"

namespace aivsim::report {

void SpanUnion::add(Span span) {
  if (span.to <= span.from) return;
  auto next = recent_.upper_bound(span.from);
  if (next != recent_.begin() && std::prev(next)->second >= span.from) --next;
  while (next != recent_.end() && next->first <= span.to) {
    span = {std::min(span.from, next->first), std::max(span.to, next->second)};
    cycles_ -= next->second - next->first;
    next = recent_.erase(next);
  }
  recent_.emplace(span.from, span.to);
  cycles_ += span.to - span.from;
  // Pipes drift apart by no more than their queues hold.
  constexpr size_t most_recent = 256;
  if (recent_.size() > most_recent) recent_.erase(recent_.begin());
}

void CodeProfile::on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  if (instruction.origin == isa::Origin::drain) return;
  const auto [line, is_new] = lines_.try_emplace(instruction.site);
  if (is_new) line->second = line_of(instruction.site);
  // The vendor counts a set as one cycle.
  const bool fires = instruction.as<isa::SetFlag>() != nullptr || instruction.as<isa::SignalCores>() != nullptr;
  const Span span{fires ? std::max<Cycle>(timing.end, 1) - 1 : timing.start, timing.end};

  CoreProfile& core = cores_[place.core];
  CodeTotal& by_instruction = core.instructions[{instruction.site, instruction.pipe, isa::mnemonic_of(instruction)}];
  if (by_instruction.calls == 0) by_instruction.detail = Shape::of(instruction).detail().english;
  for (CodeTotal* total : {&by_instruction, &core.lines[line->second]}) {
    ++total->calls;
    total->cycles += span.to - span.from;
    total->running.add(span);
  }
}

}  // namespace aivsim::report
