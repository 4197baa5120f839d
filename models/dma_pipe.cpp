#include "models/dma_pipe.h"

#include <fmt/core.h>

#include "models/overrun.h"
#include "models/unwritten_gm.h"

namespace aivsim::models {
namespace {

/// Requests may reach GM this many cycles early, which spares the scheduler most of its wake-ups.
constexpr Cycle request_lookahead = 128;

// Through a signed integer, for which every host has an instruction.
Cycle cycles_within(double cycles) { return static_cast<int64_t>(cycles); }
double as_real(Cycle cycles) { return static_cast<double>(static_cast<int64_t>(cycles)); }
Cycle whole_cycles(double cycles) { return cycles_within(cycles) + (as_real(cycles_within(cycles)) < cycles ? 1 : 0); }

}  // namespace

void DmaPipe::begin_launch() {
  Pipe::begin_launch();
  const ChipParameters::Dma& dma = launch_.chip.dma;
  window_ = uint64_t{dma.window_kib} << 10;
  cycles_per_byte_ = 1.0 / (which_ == isa::Pipe::mte3 ? dma.write_bytes_per_cycle : dma.read_bytes_per_cycle);
  is_asking_ = false;
  outstanding_.clear();
  outstanding_bytes_ = 0;
  port_free_ = 0;
}

Cycle DmaPipe::schedule(const isa::Instruction& instruction, Timing& timing) {
  const isa::Dma& copy = *instruction.as<isa::Dma>();
  if (!std::exchange(is_asking_, true)) {
    progress_ = {.next_request = as_real(timing.start)};
    // The bytes move later. Once the host has the first of them, it sees the rest coming by itself.
    prefetch(copy.gm.pointer, std::min(copy.burst_bytes, 1024U));
  }
  while (progress_.burst < copy.bursts && copy.burst_bytes > 0) {
    wait_for_window();
    if (const Cycle due = cycles_within(progress_.next_request); due > clock->now() + request_lookahead) {
      alarm_.set(due);
      return never;
    }
    request_slice(copy);
  }
  is_asking_ = false;
  return finish(copy, timing);
}

inline Cycle DmaPipe::finish(const isa::Dma& copy, Timing& timing) {
  const Cycle interval = launch_.chip.dma.interval;
  const Cycle free = std::max(timing.start + interval, whole_cycles(progress_.next_request));
  timing.occupancy = std::max(interval, whole_cycles(progress_.port_cycles));
  timing.end = std::max(free, copy.bytes() > 0 ? whole_cycles(port_free_) : 0);
  const Cycle alone = timing.start + progress_.latency + timing.occupancy;
  if (timing.end <= alone || progress_.queued == 0) return free;
  // A full window slows a copy even in an idle memory. That is latency; only the share spent queueing is contention.
  const double queued_share = progress_.queued / progress_.round_trips;
  (progress_.waited_for_hbm ? timing.hbm_wait : timing.l2_wait) =
      std::min(timing.end - alone, cycles_within(queued_share * as_real(timing.end - timing.start)));
  return free;
}

inline void DmaPipe::wait_for_window() {
  while (!outstanding_.empty() &&
         (outstanding_bytes_ >= window_ || outstanding_.front().done <= progress_.next_request)) {
    const Outstanding oldest = outstanding_.pop();
    outstanding_bytes_ -= oldest.bytes;
    progress_.next_request = std::max(progress_.next_request, oldest.done);
  }
}

[[gnu::always_inline]] inline void DmaPipe::request_slice(const isa::Dma& copy) {
  Progress& progress = progress_;
  const bool writes = copy.pipe == isa::Pipe::mte3;
  const uint64_t first_address = gm_contents->space().address_of(copy.gm.pointer);

  GmReply reply;
  uint32_t slice_bytes = 0;
  // Bursts that follow each other without a gap in GM still travel one by one.
  while (slice_bytes < sector_bytes / 2 && progress.burst < copy.bursts) {
    const uint64_t address = first_address + progress.burst * copy.gm_pitch + progress.offset;
    const auto bytes = std::min<uint32_t>(copy.burst_bytes - progress.offset, sector_bytes - address % sector_bytes);
    const bool misaligned = progress.offset == 0 && address % request_unit != 0;
    reply.merge(gm.ask({probe_.place.core, address, bytes, writes, copy.gm.bypass_l2, misaligned}));
    slice_bytes += isa::round_up(bytes, request_unit);
    progress.offset += bytes;
    if (progress.offset == copy.burst_bytes) {
      progress.offset = 0;
      ++progress.burst;
    }
  }

  reply.latency += launch_.chip.dma.latency;
  const double port_cycles = slice_bytes * cycles_per_byte_;
  progress.queued += std::max(0.0, reply.begun - progress.next_request);
  progress.round_trips += std::max(0.0, reply.served() - progress.next_request) + reply.latency;
  progress.next_request += port_cycles;
  progress.port_cycles += port_cycles;
  progress.latency = std::max(progress.latency, reply.latency);
  progress.waited_for_hbm |= reply.hbm_served > reply.l2_served;
  port_free_ = std::max(port_free_ + port_cycles, std::max(progress.next_request, reply.served()) + reply.latency);
  outstanding_.push({port_free_, slice_bytes});
  outstanding_bytes_ += slice_bytes;
}

void DmaPipe::execute(Slot& slot) {
  const isa::Instruction& instruction = slot.instruction;
  const isa::Dma& copy = *instruction.as<isa::Dma>();
  if (copy.bytes() == 0) return;
  GmSpace& space = gm_contents->space();
  Handshakes* const handshakes = gm_contents->handshakes();
  const bool may_shake_hands = !copy.polling && !slot.overruns;
  if (which_ == isa::Pipe::mte3) {
    const isa::Footprint& bytes = instruction.accesses.front().bytes;
    track_store(probe_, instruction, space);
    gm_contents->cached_lines().before_write(bytes);
    if (handshakes != nullptr && may_shake_hands) {
      using Kind = HandshakeEvent::Kind;
      handshakes->write(probe_, instruction, bytes, copy.atomic == isa::Atomic::none ? Kind::stored : Kind::added);
    } else if (handshakes != nullptr) {
      handshakes->overwrite(bytes);
    }
  } else {
    space.open(instruction.accesses.back().bytes);
  }
  if (slot.overruns) return execute_overrun(copy, ub->memory(), space);
  const std::optional<uint32_t> undefined = isa::execute(copy, ub->memory());
  if (undefined && !copy.polling) warn_of_unwritten(instruction, *undefined);
  if (which_ == isa::Pipe::mte3) return;
  if (copy.padding == isa::Padding::arbitrary && copy.ub_row_bytes() != copy.burst_bytes) {
    const isa::Access& padded = instruction.accesses.front();
    probe_.unwritten.mark(padded.bytes, isa::UnwrittenBytes{instruction.site, which_, padded});
  }
  track_load(probe_, instruction, space, ub->memory());
  ub->memory().take_spread();
  if (handshakes != nullptr && may_shake_hands) see_old_values(instruction, *handshakes);
}

void DmaPipe::see_old_values(const isa::Instruction& instruction, Handshakes& handshakes) {
  const isa::Dma& copy = *instruction.as<isa::Dma>();
  const isa::Footprint& bytes = instruction.accesses.back().bytes;
  for (const Handshakes::OldValue& old : handshakes.read(probe_, instruction, bytes)) {
    for (uint32_t burst = 0; burst < copy.bursts; ++burst) {
      uint8_t* const row = ub->memory().at(copy.ub.address + burst * copy.ub_pitch + copy.left_pad);
      old.copy_into(bytes.address + burst * copy.gm_pitch, {row, copy.burst_bytes});
    }
  }
}

[[gnu::cold]] void DmaPipe::warn_of_unwritten(const isa::Instruction& instruction, uint32_t first) {
  const isa::Dma& copy = *instruction.as<isa::Dma>();
  const uint64_t offset = first - copy.ub.address;
  const uint64_t burst = copy.bursts > 1 && copy.ub_pitch != 0 ? offset / copy.ub_pitch : 0;
  const uint64_t in_burst = offset - burst * copy.ub_pitch;
  // Nobody reads what a rounded-up copy leaves in an allocation's padding.
  const uint64_t start = instruction.accesses.front().bytes.address;
  if (start + burst * copy.gm_pitch + in_burst >= gm_contents->space().find(start)->end()) return;

  const uint64_t end = ub->memory().find(true, first + 1, first - in_burst + copy.burst_bytes);
  isa::Access unwritten = instruction.accesses.back();
  unwritten.bytes = isa::Footprint::of(first, std::max<uint64_t>(end, first + 1) - first);
  const auto origin = probe_.unwritten.origin_of(instruction, unwritten, first, ub->memory());
  const bool skips =
      burst > 0 && copy.burst_bytes % isa::block_bytes != 0 && origin && origin->site == instruction.site;
  probe_.tell_diagnostic(
      {isa::Code::uninitialized,
       fmt::format("this copy stores values that derive from unwritten memory, first at element {} of its source",
                   offset * 8 / isa::bits_of(copy.type)),
       skips ? isa::narrow_bursts_help(copy)
             : "load or compute every element that is stored, and clear a sum with Duplicate before adding to it; or "
               "store only the valid elements, whose length in bytes DataCopyPad takes",
       instruction.site, copy.pipe, instruction.turn, unwritten, origin});
}

}  // namespace aivsim::models
