#include "models/dma_pipe.h"

#include <fmt/core.h>

namespace aivsim::models {
namespace {

/// Requests may reach GM this many cycles early, which spares the scheduler most of its wake-ups.
constexpr Cycle request_lookahead = 128;

// Through a signed integer, for which every host has an instruction.
Cycle cycles_within(double cycles) { return static_cast<int64_t>(cycles); }
double as_real(Cycle cycles) { return static_cast<double>(static_cast<int64_t>(cycles)); }
Cycle whole_cycles(double cycles) { return cycles_within(cycles) + (as_real(cycles_within(cycles)) < cycles ? 1 : 0); }

}  // namespace

void DmaPipe::reset() {
  progress_.reset();
  outstanding_.clear();
  outstanding_bytes_ = 0;
  port_free_ = 0;
}

Cycle DmaPipe::schedule(const isa::Instruction& instruction, Timing& timing) {
  const isa::Dma& copy = *instruction.as<isa::Dma>();
  if (!progress_) {
    progress_ = Progress{.next_request = as_real(timing.start)};
    launch().prefetcher.add(copy.gm.pointer, copy.burst_bytes);
  }
  Progress& progress = *progress_;
  while (progress.burst < copy.bursts && copy.burst_bytes > 0) {
    wait_for_window(progress);
    if (const Cycle due = cycles_within(progress.next_request); due > launch().now() + request_lookahead) {
      wake_at(due);
      return never;
    }
    request_slice(copy, progress);
  }

  const Cycle interval = launch().chip.dma.interval;
  const Cycle free = std::max(timing.start + interval, whole_cycles(progress.next_request));
  timing.occupancy = std::max(interval, whole_cycles(progress.port_cycles));
  timing.end = std::max(free, copy.bytes() > 0 ? whole_cycles(port_free_) : 0);
  const Cycle alone = timing.start + progress.latency + timing.occupancy;
  // A full window slows a copy even in an idle memory. That is latency; only the share spent queueing is contention.
  const double queued_share = progress.round_trips > 0 ? progress.queued / progress.round_trips : 0;
  (progress.waited_for_hbm ? timing.hbm_wait : timing.l2_wait) = std::min(
      timing.end - std::min(alone, timing.end), cycles_within(queued_share * as_real(timing.end - timing.start)));
  progress_.reset();
  return free;
}

void DmaPipe::wait_for_window(Progress& progress) {
  const uint64_t window = uint64_t{launch().chip.dma.window_kib} << 10;
  while (!outstanding_.empty() &&
         (outstanding_bytes_ >= window || outstanding_.front().done <= progress.next_request)) {
    const Outstanding oldest = outstanding_.pop();
    outstanding_bytes_ -= oldest.bytes;
    progress.next_request = std::max(progress.next_request, oldest.done);
  }
}

void DmaPipe::request_slice(const isa::Dma& copy, Progress& progress) {
  const ChipParameters::Dma& dma = launch().chip.dma;
  const bool writes = copy.pipe == isa::Pipe::mte3;
  const double cycles_per_byte = 1.0 / (writes ? dma.write_bytes_per_cycle : dma.read_bytes_per_cycle);
  const uint64_t first_address = core().gm.space().address_of(copy.gm.pointer);

  GmReply reply;
  uint32_t slice_bytes = 0;
  // Bursts that follow each other without a gap in GM still travel one by one.
  while (slice_bytes < sector_bytes / 2 && progress.burst < copy.bursts) {
    const uint64_t address = first_address + progress.burst * copy.gm_pitch + progress.offset;
    const auto bytes = std::min<uint32_t>(copy.burst_bytes - progress.offset, sector_bytes - address % sector_bytes);
    const bool misaligned = progress.offset == 0 && address % request_unit != 0;
    reply.merge(core().gm.serve({core().place.core, address, bytes, writes, copy.gm.bypass_l2, misaligned}));
    slice_bytes += isa::round_up(bytes, request_unit);
    progress.offset += bytes;
    if (progress.offset == copy.burst_bytes) {
      progress.offset = 0;
      ++progress.burst;
    }
  }

  reply.latency += dma.latency;
  const double port_cycles = slice_bytes * cycles_per_byte;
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
  if (copy.pipe == isa::Pipe::mte3) core().gm.cached_lines().before_write(instruction.accesses.front().bytes);
  const std::optional<uint32_t> undefined = isa::execute(copy, core().ub.memory());
  if (undefined && !copy.polling) warn_of_unwritten(instruction, *undefined);
}

void DmaPipe::warn_of_unwritten(const isa::Instruction& instruction, uint32_t first) {
  const isa::Dma& copy = *instruction.as<isa::Dma>();
  const uint64_t offset = first - copy.ub.address;
  const uint64_t burst = copy.bursts > 1 && copy.ub_pitch != 0 ? offset / copy.ub_pitch : 0;
  const uint64_t in_burst = offset - burst * copy.ub_pitch;
  // Nobody reads what a rounded-up copy leaves in an allocation's padding.
  const uint64_t start = instruction.accesses.front().bytes.address;
  if (start + burst * copy.gm_pitch + in_burst >= core().gm.space().find(start)->end()) return;

  uint32_t length = 1;
  while (in_burst + length < copy.burst_bytes && !core().ub.memory().is_defined(first + length)) ++length;
  isa::Access unwritten = instruction.accesses.back();
  unwritten.bytes = isa::Footprint::of(first, length);
  core().tell_diagnostic(
      {isa::Code::uninitialized,
       fmt::format("this copy stores values that derive from unwritten UB, first at element {} of its source",
                   offset * 8 / isa::bits_of(copy.type)),
       "load or compute every element that is stored, and clear a sum with Duplicate before adding to it; or store "
       "only the valid elements with DataCopyPad",
       instruction.site, copy.pipe, instruction.turn, unwritten});
}

}  // namespace aivsim::models
