#include "sim/checker/non_finite.h"

#include <fmt/core.h>

#include "sim/checker/element_value.h"

namespace aivsim::checker {
namespace {

std::string value_name(double value) { return std::isnan(value) ? "NaN" : value > 0 ? "infinity" : "-infinity"; }

bool only_moves_values(const isa::VectorInstruction& instruction) {
  using enum isa::CostClass;
  const isa::CostClass kind = isa::cost_class_of(instruction);
  return kind == copy || kind == logic || (kind >= gather_mask && kind <= transpose);
}

/// Calls `visit(begin, length)` for each piece.
template <typename Visit>
void for_each_piece(const isa::Footprint& bytes, const Visit& visit) {
  for (uint32_t piece = 0; piece < bytes.count; ++piece) visit(bytes.piece(piece), bytes.length);
}

}  // namespace

void NonFiniteTracer::fill_marks(std::vector<Mark>& marks, const isa::Footprint& bytes, Mark mark) {
  for_each_piece(bytes, [&](uint64_t begin, uint64_t length) {
    std::fill(&marks[begin / bytes_per_mark], &marks[(begin + length - 1) / bytes_per_mark] + 1, mark);
  });
}

void NonFiniteTracer::on_launch_begin(const models::LaunchInfo&) {
  cores_.assign(models::max_cores, {});
  origins_.assign(1, {});
  latest_origins_.clear();
  arrivals_.clear();
}

NonFiniteTracer::Core& NonFiniteTracer::core_at(Place place) {
  Core& core = cores_[place.core];
  core.marks.resize(isa::ub_capacity / bytes_per_mark, given);
  return core;
}

void NonFiniteTracer::before_values_move(Place place, const isa::Instruction& instruction, models::Memories memories) {
  if (instruction.pipe != Pipe::vector) return;
  const std::vector<Mark>& marks = core_at(place).marks;
  for (Source& source : sources_) {
    source.bytes.clear();
    source.marks.clear();
    source.non_finite.clear();
  }
  for (const isa::Access& access : instruction.accesses) {
    if (access.writes()) continue;
    if (access.operand >= sources_.size()) sources_.resize(access.operand + 1);
    Source& source = sources_[access.operand];
    source.type = access.type;
    for_each_piece(access.bytes, [&](uint64_t begin, uint64_t length) {
      source.bytes.insert(source.bytes.end(), memories.ub.at(begin), memories.ub.at(begin + length));
      const Mark* first = &marks[begin / bytes_per_mark];
      source.marks.insert(source.marks.end(), first, first + length / bytes_per_mark);
    });
  }
}

void NonFiniteTracer::after_values_move(Place place, const isa::Instruction& instruction, models::Memories memories) {
  if (instruction.accesses.empty()) return;
  if (instruction.pipe == Pipe::vector) follow_vector(place, instruction, memories.ub);
  if (instruction.pipe == Pipe::mte2) fill_marks(core_at(place).marks, instruction.accesses.front().bytes, given);
  if (instruction.pipe == Pipe::mte3) follow_store(place, instruction, memories.ub);
}

void NonFiniteTracer::follow_vector(Place place, const isa::Instruction& instruction, const isa::UbMemory& ub) {
  const auto& vector = *instruction.as<isa::VectorInstruction>();
  std::vector<Mark>& marks = core_at(place).marks;
  uint64_t results = 0, element = 0;
  for (const isa::Access& access : instruction.accesses) {
    if (access.writes()) results += access.bytes.count * access.bytes.length / isa::bytes_of(access.type);
  }
  bool has_listed = false;
  for (const isa::Access& access : instruction.accesses) {
    if (!access.writes()) continue;
    // Floats that travel as integers keep a mark, which counts only where they are non-finite floats again.
    Mark carried = given;
    if (!is_real(access.type) && only_moves_values(vector)) {
      for (const Source& source : sources_) {
        if (!source.marks.empty()) carried = std::max(carried, std::ranges::max(source.marks));
      }
    }
    fill_marks(marks, access.bytes, carried);
    if (!is_real(access.type)) continue;
    const uint32_t size = isa::bytes_of(access.type);
    for_each_piece(access.bytes, [&](uint64_t begin, uint64_t length) {
      for (uint64_t at = begin; at + size <= begin + length; at += size, ++element) {
        const double value = real_at(access.type, ub.at(at));
        if (std::isfinite(value) || !ub.is_defined(at)) continue;
        if (!std::exchange(has_listed, true)) list_non_finite_sources();
        marks[at / bytes_per_mark] = explain(vector, {occurrence_of(place, instruction), value, element}, results);
      }
    });
  }
  // A reduction also leaves its result in a register, for Scalar.
  const isa::CostClass kind = isa::cost_class_of(vector);
  if (kind != isa::CostClass::repeat_sum && kind != isa::CostClass::repeat_extreme) return;
  if (!has_listed) list_non_finite_sources();
  for (const Source& source : sources_) {
    if (!source.non_finite.empty()) core_at(place).in_scalar = source.mark_at(source.non_finite.front());
  }
}

void NonFiniteTracer::list_non_finite_sources() {
  for (Source& source : sources_) {
    for (size_t index = 0, size = is_real(source.type) ? source.size() : 0; index < size; ++index) {
      if (!std::isfinite(real_at(source.type, source.at(index)))) source.non_finite.push_back(index);
    }
  }
}

NonFiniteTracer::Mark NonFiniteTracer::explain(const isa::VectorInstruction& vector, Event made, uint64_t results) {
  // The mark of a non-finite source, and whether that is NaN. One that is like the result explains most.
  std::optional<std::pair<Mark, bool>> cause;
  const auto consider = [&](Mark mark, double value) {
    if (!cause || (std::isnan(value) == std::isnan(made.value) &&
                   (cause->second != std::isnan(value) || cause->first == given))) {
      cause = {mark, std::isnan(value)};
    }
  };
  std::vector<std::pair<isa::DType, const void*>> operands;
  for (const Source& source : sources_) {
    if (source.bytes.empty() || !is_real(source.type)) continue;
    const bool is_lanewise = source.size() == results && !only_moves_values(vector);
    if (is_lanewise) operands.emplace_back(source.type, source.at(made.element));
    if (source.non_finite.empty()) continue;
    // A reduction's or a broadcast's own part of the source starts at about the same share of it.
    const auto found = std::ranges::lower_bound(source.non_finite, made.element * source.size() / results);
    const size_t index = found != source.non_finite.end() ? *found : source.non_finite.back();
    if (is_lanewise && index != made.element) continue;
    consider(source.mark_at(index), real_at(source.type, source.at(index)));
  }
  const isa::DType scalar_type = vector.src0.blocks != 0 ? vector.src0.type : vector.dst.type;
  if (is_real(scalar_type) && !only_moves_values(vector) && vector.scalar != 0) {
    operands.emplace_back(scalar_type, &vector.scalar);
    const double scalar = real_at(scalar_type, &vector.scalar);
    const std::optional<Mark> loaded = cores_[made.at.place.core].in_scalar;
    if (!std::isfinite(scalar) && loaded) consider(*loaded, scalar);
    made.from_scalar = !std::isfinite(scalar);
  }

  const bool turns_to_nan = cause && !cause->second && std::isnan(made.value);
  if (cause && !turns_to_nan) return cause->first;
  for (const auto& [type, bytes] : operands) made.from.push_back(element_text(type, bytes));
  if (!cause || cause->first == given) return add_origin({std::move(made)});
  return add_origin({origins_[cause->first].made, std::move(made)});
}

NonFiniteTracer::Mark NonFiniteTracer::add_origin(Origin origin) {
  // Beyond this, an earlier origin at the same lines stands for the new one.
  constexpr size_t most_origins = 100'000;
  Mark& latest = latest_origins_[{origin.made.at.site, origin.became_nan ? origin.became_nan->at.site : isa::no_site}];
  if (latest != given && origins_.size() >= most_origins) return latest;
  origins_.push_back(std::move(origin));
  return latest = origins_.size() - 1;
}

void NonFiniteTracer::follow_store(Place place, const isa::Instruction& instruction, const isa::UbMemory& ub) {
  const isa::Dma& copy = *instruction.as<isa::Dma>();
  if (!is_real(copy.type) || origins_.size() == 1) return;
  const std::vector<Mark>& marks = core_at(place).marks;
  const uint32_t size = isa::bytes_of(copy.type);
  isa::Access element = instruction.accesses.front();
  const uint64_t start = element.bytes.address;
  for (uint32_t burst = 0; burst < copy.bursts; ++burst) {
    for (uint32_t offset = 0; offset + size <= copy.burst_bytes; offset += size) {
      const uint64_t at = copy.ub.address + burst * copy.ub_pitch + offset;
      if (marks[at / bytes_per_mark] == given || !ub.is_defined(at)) continue;
      element.bytes = isa::Footprint::of(start + burst * copy.gm_pitch + offset, size);
      arrive(marks[at / bytes_per_mark], occurrence_of(place, instruction), element, real_at(copy.type, ub.at(at)));
    }
  }
}

void NonFiniteTracer::on_scalar_value(Place place, const isa::Instruction& instruction, const void* bytes) {
  const isa::Access& access = instruction.accesses.front();
  Core& core = core_at(place);
  const bool in_ub = access.space == isa::Space::ub;
  const bool is_one_real = is_real(access.type) && access.bytes.length == isa::bytes_of(access.type);
  const double value = is_one_real ? real_at(access.type, bytes) : 0;
  if (!access.writes()) {
    if (!std::isfinite(value)) core.in_scalar = in_ub ? core.marks[access.bytes.address / bytes_per_mark] : given;
    return;
  }
  const Occurrence at = occurrence_of(place, instruction);
  const Mark mark = std::isfinite(value) ? given : core.in_scalar ? *core.in_scalar : add_origin({{at, value}});
  if (in_ub) return fill_marks(core.marks, access.bytes, mark);
  if (mark != given) arrive(mark, at, access, value);
}

void NonFiniteTracer::arrive(Mark origin, const Occurrence& store, isa::Access element, double value) {
  const models::GmAllocation* allocation = context_.gm.find(element.bytes.address);
  if (std::isfinite(value) || allocation == nullptr || element.bytes.end() > allocation->end()) return;
  ++arrivals_.try_emplace(origins_[origin].made.at.site, Arrival{origin, store, element, value}).first->second.count;
}

void NonFiniteTracer::on_launch_end(const models::LaunchResult&) {
  const auto phrase = [](const Event& event) {
    if (event.at.pipe == Pipe::scalar) return fmt::format("Scalar has computed {}", value_name(event.value));
    const std::string from = event.from.empty() ? "" : ", from " + joined_with_and(event.from);
    return fmt::format("element {} becomes {}{}", event.element, value_name(event.value), from);
  };
  for (const auto& entry : arrivals_) {
    const Arrival& arrival = entry.second;
    const Origin& origin = origins_[arrival.origin];
    const Event& made = origin.made;
    context_.log.add(isa::Code::non_finite, made.at, arrival.store, isa::no_site, [&](Finding& finding) {
      const bool is_scalars = made.from_scalar || made.at.pipe == Pipe::scalar;
      finding.message = fmt::format("{} {} here, and reaches GM{}", value_name(made.value),
                                    is_scalars ? "comes from Scalar" : "arises",
                                    std::isnan(arrival.value) != std::isnan(made.value) ? " as NaN" : "");
      // The steps inside a high-level API have elements of their own.
      const bool is_composite = isa::site_of(made.at.site).kind == isa::CallKind::composite;
      finding.at.label = is_composite ? "inside this API" : phrase(made);
      if (origin.became_nan)
        finding.related.push_back(related_call(origin.became_nan->at.site, phrase(*origin.became_nan)));
      const isa::Footprint& bytes = arrival.element.bytes;
      const Touch touch = touch_of(isa::no_instruction, arrival.store.site, arrival.store.pipe, arrival.element);
      finding.other =
          place_of(arrival.store,
                   context_.words_for(arrival.store.place, isa::Space::gm, touch, bytes.address, bytes.end()).label);
      finding.notes.push_back(fmt::format("{} stored with a NaN or an infinity from this line",
                                          counted(arrival.count, "element is", "elements are")));
      finding.help =
          is_scalars
              ? "check how the kernel's C++ computes this scalar, for a division by zero or an overflow"
              : "keep the sources in range: mask lanes out before this step and not after it, subtract the "
                "maximum before Exp, add an epsilon to a divisor, or compute in float; --dump shows this line's values";
    });
  }
}

}  // namespace aivsim::checker
