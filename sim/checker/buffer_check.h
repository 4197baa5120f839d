// out-of-bounds within UB, padding-access, use after free, and queue-leftover.
#pragma once

#include "sim/checker/wording.h"

namespace aivsim::checker {

class BufferCheck final : public models::Observer {
 public:
  explicit BufferCheck(Context& context) : context_(context) {}

  void on_issue(Place place, const isa::Instruction& instruction) override {
    for (const isa::Access& access : instruction.accesses) {
      if (!is_plainly_sound(place, access)) return check(place, instruction);
    }
  }
  void on_resolve(Place place, const isa::Instruction& instruction) override { check_bounds(place, instruction); }
  /// Must come before the buffer table hears of the change.
  void on_buffer(Place place, const models::BufferEvent& event) override {
    if (event.change == isa::BufferChange::retired)
      check_leftover(place, context_.buffers.find(place.core, event.buffer));
  }
  void on_block_end(Place place, models::Cycle, bool completed) override;

 private:
  bool is_plainly_sound(Place place, const isa::Access& access) const;
  void check(Place place, const isa::Instruction& instruction);
  void check_bounds(Place place, const isa::Instruction& instruction);
  void check_padding(Place place, const isa::Instruction& instruction, const isa::Access& access);
  /// These two return whether they raised a finding.
  bool check_buffer(Place place, const isa::Instruction& instruction, const isa::Access& access);
  bool check_reserved_tail(Place place, const isa::Instruction& instruction, const isa::Access& access);
  void check_leftover(Place place, const BufferState* state);

  void word_overrun(Place place, const isa::Instruction& instruction, const isa::Access& access,
                    const BufferState& state, Finding& finding) const;
  TouchWords words_for(Place place, const isa::Instruction& instruction, const isa::Access& access) const;

  Context& context_;
};

}  // namespace aivsim::checker
