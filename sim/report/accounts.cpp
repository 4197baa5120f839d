#include "sim/report/accounts.h"

#include <algorithm>
#include <utility>

namespace aivsim::report {
namespace {

constexpr size_t most_first_spans = 2048;
constexpr size_t most_listed_buffers = 256;

uint32_t tag_of(StallReason reason) {
  return static_cast<uint32_t>(reason.pipe) | static_cast<uint32_t>(reason.cause) << 8 |
         static_cast<uint32_t>(reason.awaited) << 16 | static_cast<uint32_t>(reason.origin) << 24 |
         static_cast<uint32_t>(reason.fetch) << 31;
}

/// Copies in flight together queue at the same time, so only the busy cycles that one adds can be lost to it.
void book_slowdown(PipeAccount& account, const models::Timing& timing, Cycle added) {
  const auto take = [&added](Cycle wanted) {
    const Cycle taken = std::min(wanted, added);
    added -= taken;
    return taken;
  };
  account.bank_conflicts += take(timing.bank_conflicts);
  added -= std::min(added, timing.occupancy);
  account.hbm_wait += take(timing.hbm_wait);
  account.l2_wait += take(timing.l2_wait);
}

}  // namespace

void Accounts::Core::reset(uint32_t id) {
  summary = {.id = id};
  booked = last_busy = {};
  activity.clear();
  stalls.clear();
  buffers.clear();
  first_spans.clear();
}

Cycle Accounts::Core::book_busy(isa::Pipe pipe, Span span) {
  Cycle& until = booked[isa::index_of(pipe)];
  span.from = std::max(span.from, until);
  if (span.to <= span.from) return 0;
  until = span.to;
  PipeAccount& account = summary.pipes[isa::index_of(pipe)];
  const Cycle last_work = std::exchange(last_busy[isa::index_of(pipe)], span.to);
  if (account.busy != 0) account.gaps += span.from - last_work;
  account.busy += span.to - span.from;
  activity.add_busy(pipe, span);
  return span.to - span.from;
}

void Accounts::Core::book_stall(isa::SiteId site, StallReason reason, Span span) {
  Cycle& until = booked[isa::index_of(reason.pipe)];
  if (reason.pipe == isa::Pipe::scalar) book_busy(reason.pipe, {until, span.from});
  span.from = std::max(span.from, until);
  if (span.to <= span.from) return;
  until = span.to;
  const Cycle cycles = span.to - span.from;
  summary.pipes[isa::index_of(reason.pipe)].stalls[static_cast<size_t>(reason.cause)] += cycles;
  if (reason.cause == StallCause::queue_full) summary.pipes[isa::index_of(reason.awaited)].held_scalar += cycles;
  activity.add_stalled(reason.pipe, span);
  StallTotal& total = stalls.at(site, tag_of(reason));
  total = {site, reason, total.count + 1, total.cycles + cycles};
}

void Accounts::on_launch_begin(const models::LaunchInfo& info) {
  info_ = info;
  cores_used_ = 0;
  composite_apis_.clear();
  ++launch_;
}

[[gnu::noinline]] void Accounts::on_block_begin(models::Place place, Cycle now) {
  for (; cores_used_ <= place.core; ++cores_used_) {
    if (cores_used_ == cores_.size()) cores_.push_back(std::make_unique<Core>());
    cores_[cores_used_]->reset(cores_used_);
  }
  Core& core = *cores_[place.core];
  ++core.summary.blocks;
  Cycle& scalar_booked = core.booked[isa::index_of(isa::Pipe::scalar)];
  scalar_booked = std::max(scalar_booked, now);
}

[[gnu::noinline]] void Accounts::note_site(isa::SiteId site) {
  if (site >= site_launch_.size()) site_launch_.resize(site + 1);
  site_launch_[site] = launch_;
  const isa::Site& call = isa::site_of(site);
  if (call.kind == isa::CallKind::composite &&
      std::find(composite_apis_.begin(), composite_apis_.end(), call.api) == composite_apis_.end()) {
    composite_apis_.emplace_back(call.api);
  }
}

void Accounts::on_issue(models::Place place, const isa::Instruction& instruction) {
  CoreSummary& core = cores_[place.core]->summary;
  if (instruction.origin != isa::Origin::drain) ++core.pipes[isa::index_of(instruction.pipe)].instructions;
  if (instruction.site >= site_launch_.size() || site_launch_[instruction.site] != launch_) note_site(instruction.site);
  for (const isa::Access& access : instruction.accesses) {
    if (access.space != isa::Space::ub || access.bytes.end() <= core.ub_bytes) continue;
    const bool library_scratch = access.buffer == isa::no_buffer && access.bytes.address >= isa::ub_reserved_tail;
    if (!library_scratch && access.bytes.end() <= isa::ub_capacity) core.ub_bytes = access.bytes.end();
  }
}

[[gnu::noinline]] void Accounts::on_buffer_made(models::Place place, const isa::Buffer& buffer, Cycle) {
  if (buffer.kind == isa::BufferKind::scratch) return;
  Core& core = *cores_[place.core];
  core.summary.ub_bytes = std::max(core.summary.ub_bytes, uint64_t{buffer.address} + buffer.bytes);
  if (core.summary.blocks > 1 || core.buffers.size() == most_listed_buffers) return;
  // A loop may place the same tensor again and again.
  const auto same = [&](const isa::Buffer& known) {
    return known.site == buffer.site && known.address == buffer.address && known.bytes == buffer.bytes;
  };
  if (std::none_of(core.buffers.begin(), core.buffers.end(), same)) core.buffers.push_back(buffer);
}

void Accounts::on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) {
  Core& core = *cores_[place.core];
  if (instruction.id < most_first_spans) {
    if (instruction.id >= core.first_spans.size()) core.first_spans.resize(instruction.id + 1);
    core.first_spans[instruction.id] = Span{timing.start, timing.end};
  }
  if (instruction.pipe == isa::Pipe::scalar || instruction.is_sync()) return;
  PipeAccount& account = core.summary.pipes[isa::index_of(instruction.pipe)];
  book_slowdown(account, timing, core.book_busy(instruction.pipe, {timing.start, timing.end}));
  account.occupancy += timing.occupancy;
  if (const auto* copy = instruction.as<isa::Dma>()) {
    ++account.copies;
    account.copied_bytes += copy->bytes();
  }
}

void Accounts::on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) {
  cores_[place.core]->book_stall(instruction.site, StallReason::of(instruction, stall), {stall.from, stall.to});
}

[[gnu::noinline]] void Accounts::on_block_end(models::Place place, Cycle now, bool completed) {
  if (!completed) cores_[place.core]->summary.cut_at = now;
  cores_[place.core]->book_busy(isa::Pipe::scalar, {0, now});
}

void Accounts::on_launch_end(const models::LaunchResult& result) {
  result_ = result;
  for (uint32_t id = 0; id < cores_used_; ++id) {
    Core& core = *cores_[id];
    CoreSummary& summary = core.summary;
    summary.cycles = *std::max_element(core.booked.begin(), core.booked.end());
    if (id < result.core_cycles.size()) summary.cycles = std::max(summary.cycles, result.core_cycles[id]);
    for (PipeAccount& pipe : summary.pipes) pipe.idle = summary.cycles - pipe.busy - pipe.stalled();
    PipeAccount& scalar = summary.pipes[isa::index_of(isa::Pipe::scalar)];
    scalar.occupancy = scalar.busy;
  }
}

LaunchSummary Accounts::summary() const {
  LaunchSummary launch{.info = info_, .result = result_, .composite_apis = composite_apis_};
  launch.cores.reserve(cores_used_);
  for (uint32_t id = 0; id < cores_used_; ++id) {
    launch.cores.push_back(cores_[id]->summary);
    if (launch.cores[id].cycles > launch.cycles()) launch.slowest = id;
  }
  if (cores_used_ == 0) return launch;
  if (!result_.blocked.empty()) launch.slowest = result_.blocked.front().place.core;
  const Core& slowest = *cores_[launch.slowest];
  launch.stalls = stalls_of(launch.slowest);
  launch.buffers = slowest.buffers;
  launch.activity = slowest.activity.columns(launch.cycles(), text_timeline_columns);
  return launch;
}

std::vector<StallTotal> Accounts::stalls_of(uint32_t core) const {
  std::vector<StallTotal> stalls;
  for (const auto& entry : cores_[core]->stalls.entries()) stalls.push_back(entry.value);
  return stalls;
}

std::optional<Span> Accounts::span_of(uint32_t core, isa::InstructionId id) const {
  if (core >= cores_used_ || id >= cores_[core]->first_spans.size()) return std::nullopt;
  return cores_[core]->first_spans[id];
}

}  // namespace aivsim::report
