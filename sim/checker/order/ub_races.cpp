#include "sim/checker/order/ub_races.h"

namespace aivsim::checker {
namespace {

/// The first piece of `bytes` that reaches into [begin, end), cut to that range. There must be one.
std::pair<uint64_t, uint64_t> first_shared(const isa::Footprint& bytes, uint64_t begin, uint64_t end) {
  const bool in_first = begin < bytes.address + bytes.length;
  const uint64_t piece =
      in_first ? bytes.address : bytes.piece((begin - bytes.address - bytes.length) / bytes.stride + 1);
  return {std::max(piece, begin), std::min(piece + bytes.length, end)};
}

Hazard ub_hazard(Place place, const Touch& earlier, const Touch& later, std::pair<uint64_t, uint64_t> bytes) {
  return {race_code(earlier, later), isa::Space::ub, {place, later}, {place, earlier}, bytes.first, bytes.second};
}

}  // namespace

void UbRaces::clear() {
  for (UbShadow& shadow : reads_) shadow.clear();
  for (UbShadow& shadow : writes_) shadow.clear();
  overtakers_.clear();
}

std::span<Hazard> UbRaces::check(const Step& step, const HazardSink& sink) {
  found_.clear();
  for (const isa::Access& access : step.accesses) {
    if (access.space == isa::Space::ub) compare(step, access);
  }
  if (!overtakers_.empty()) compare_with_overtakers(step, sink);
  for (const isa::Access& access : step.accesses) {
    if (access.space == isa::Space::ub) remember(step, access);
  }
  return found_;
}

void UbRaces::compare(const Step& step, const isa::Access& access) {
  const auto race = [&](const UbShadow::Range& range) __attribute__((noinline)) {
    if (range.touch.id > step.record.id) return;
    const auto shared = first_shared(access.bytes, range.begin, range.end);
    Hazard* last = found_.empty() ? nullptr : &found_.back();
    if (last == nullptr || last->other.touch.id != range.touch.id || last->other.touch.kind != range.touch.kind ||
        last->at.touch.operand != access.operand) {
      found_.push_back(ub_hazard(step.place, range.touch, step.touch(access), shared));
    } else if (last->end == shared.first) {
      last->end = shared.second;
    }
  };
  // Scalar's accesses are in order among themselves.
  for (size_t pipe = step.record.pipe == Pipe::scalar ? 1 : 0; pipe < isa::pipe_count; ++pipe) {
    writes_[pipe].visit_newer(access.bytes, step.clock[pipe], race);
    if (access.writes()) reads_[pipe].visit_newer(access.bytes, step.clock[pipe], race);
  }
}

void UbRaces::compare_with_overtakers(const Step& step, const HazardSink& sink) {
  const bool was_held = step.clock[progress_lane] > step.record.id;
  if (!was_held) {
    if (!step.overtakes) overtakers_.clear();
    return;
  }
  for (const auto& [bytes, later] : overtakers_) {
    if (later.id <= step.record.id || later.id <= step.clock[later.lane()]) continue;
    for (const isa::Access& access : step.accesses) {
      if (access.space != isa::Space::ub || !(access.writes() || later.writes())) continue;
      for (uint32_t piece = 0; piece < bytes.count; ++piece) {
        if (!isa::overlap(access.bytes, isa::Footprint::of(bytes.piece(piece), bytes.length))) continue;
        const auto shared = first_shared(access.bytes, bytes.piece(piece), bytes.piece(piece) + bytes.length);
        const Hazard hazard = ub_hazard(step.place, step.touch(access), later, shared);
        sink({&hazard, 1});
        break;
      }
    }
  }
}

void UbRaces::remember(const Step& step, const isa::Access& access) {
  const Touch touch = step.touch(access);
  // Whatever comes after a scalar load here was issued or released after it.
  if (touch.lane() == progress_lane) return;
  (access.writes() ? writes_ : reads_)[touch.lane()].assign(access.bytes, touch);
  if (step.overtakes) overtakers_.push_back({access.bytes, touch});
}

}  // namespace aivsim::checker
