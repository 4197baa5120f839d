#include "models/global_memory.h"

namespace aivsim::models {
namespace {

/// A prime, so that strided lines spread over all slots.
constexpr size_t open_line_slots = 8191;

uint8_t lines_touched(uint64_t address, uint64_t bytes) {
  const uint64_t offset = address % sector_bytes;
  return static_cast<uint8_t>((2U << (offset + bytes - 1) / l2_line_bytes) - (1U << offset / l2_line_bytes));
}

uint32_t bytes_on_the_bus(const GmRequest& request) {
  return isa::round_up<uint32_t>(request.address % request_unit + request.bytes, request_unit);
}

}  // namespace

GlobalMemory::GlobalMemory(const sc_core::sc_module_name& name, const Launch& launch)
    : sc_module(name), launch_(launch) {
  cores.register_nb_transport_fw(this, &GlobalMemory::transport);
}

void GlobalMemory::power_on() {
  const ChipParameters& chip = launch_.chip;
  space_.set_capacity(uint64_t{chip.hbm_gib} << 30);
  l2_.set_capacity(uint64_t{chip.l2_mib} << 20, chip.l2.dirty_share);
  l2_.clear();
  channel_cycles_per_byte_ = chip.clock_mhz / (1000 * chip.hbm.gb_per_s) * chip.hbm.channels;
}

void GlobalMemory::begin_launch() {
  if (!launch_.options.warm_l2) l2_.clear();
  channels_.assign(launch_.chip.hbm.channels, {});
  const ChipParameters& chip = launch_.chip;
  l2_reads_ = {.cycles_per_byte = chip.clock_mhz / (1000 * chip.l2.read_gb_per_s)};
  l2_writes_ = {.cycles_per_byte = chip.clock_mhz / (1000 * chip.l2.write_gb_per_s)};
  open_lines_.clear();
  handshakes_.begin_launch(launch_.info->settings.block_dim, launch_.active_cores);
  channel_cycles_ = 0;
  hbm_read_bytes_ = hbm_written_bytes_ = 0;
}

void GlobalMemory::add_totals(LaunchResult& result) const {
  result.l2_bytes = l2_reads_.bytes + l2_writes_.bytes;
  result.hbm_read_bytes = hbm_read_bytes_;
  result.hbm_written_bytes = hbm_written_bytes_;
  result.l2_busy = static_cast<Cycle>(std::max(l2_reads_.busy(), l2_writes_.busy()));
  result.hbm_busy = static_cast<Cycle>(channel_cycles_ / launch_.chip.hbm.channels);
}

void GlobalMemory::note_host_write(uint64_t address, uint64_t bytes) {
  if (!launch_.options.warm_l2) return;
  for (const uint64_t end = address + bytes; address < end;) {
    const uint64_t piece = std::min(end - address, sector_bytes - address % sector_bytes);
    l2_.touch(address / sector_bytes, lines_touched(address, piece), false);
    while (l2_.must_write_back()) l2_.age_oldest_recent();
    while (l2_.is_overfull()) l2_.evict_oldest();
    address += piece;
  }
}

// Neighbouring sectors take turns, and a hash of each turn keeps power-of-two strides off a single channel.
GlobalMemory::Channel& GlobalMemory::channel_of(uint64_t sector) {
  const auto count = static_cast<uint32_t>(channels_.size());
  const auto number = static_cast<uint32_t>(sector);
  uint64_t hash = uint64_t{number / count} * 0x9E3779B97F4A7C15;
  hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
  return channels_[(number + static_cast<uint32_t>(hash >> 48)) % count];
}

double GlobalMemory::occupy(Channel& channel, double now, double bytes) {
  const double cycles = bytes * channel_cycles_per_byte_;
  channel_cycles_ += cycles;
  return channel.free = std::max(channel.free, now) + cycles;
}

tlm::tlm_sync_enum GlobalMemory::transport(int, tlm::tlm_generic_payload& payload, tlm::tlm_phase&, sc_core::sc_time&) {
  GmTiming& timing = *payload.get_extension<GmTiming>();
  const auto now = static_cast<double>(clock->now());
  timing.reply = timing.request.bypass_l2 ? serve_from_hbm(timing.request, now) : serve_through_l2(timing.request, now);
  payload.set_response_status(tlm::TLM_OK_RESPONSE);
  return tlm::TLM_COMPLETED;
}

[[gnu::noinline]] GmReply GlobalMemory::serve_from_hbm(const GmRequest& request, double now) {
  const ChipParameters::Hbm& hbm = launch_.chip.hbm;
  Channel& channel = channel_of(request.address / sector_bytes);
  const uint32_t bytes = bytes_on_the_bus(request);
  (request.write ? hbm_written_bytes_ : hbm_read_bytes_) += bytes;

  double cost = bytes + hbm.request_bytes + (request.misaligned ? l2_line_bytes : 0);
  if (request.write) cost *= hbm.write_cost;
  const uint64_t line = request.address / l2_line_bytes;
  if (open_lines_.empty()) open_lines_.resize(open_line_slots);
  OpenLine& open = open_lines_[line % open_line_slots];
  if (open.line == line && open.core != request.core && open.until > now) cost *= hbm.same_line_cost;
  const double begun = channel.free;
  const double served = occupy(channel, now, cost);
  open = {line, request.core, served + hbm.latency};
  return {.latency = hbm.latency, .hbm_served = served, .begun = begun};
}

[[gnu::always_inline]] inline GmReply GlobalMemory::serve_through_l2(const GmRequest& request, double now) {
  const ChipParameters& chip = launch_.chip;
  const uint64_t sector = request.address / sector_bytes;
  const uint32_t bytes = bytes_on_the_bus(request);
  L2Path& path = request.write ? l2_writes_ : l2_reads_;
  path.bytes += bytes;
  const double begun = path.free;
  path.free = std::max(path.free, now) + bytes * path.cycles_per_byte;
  GmReply reply{
      .latency = request.write ? chip.l2.write_latency : chip.l2.read_latency, .l2_served = path.free, .begun = begun};

  const uint8_t missing = l2_.touch(sector, lines_touched(request.address, request.bytes), request.write);
  if (missing != 0 && !request.write) {
    const uint32_t fetched = (line_count(missing) + (request.misaligned ? 1 : 0)) * l2_line_bytes;
    hbm_read_bytes_ += fetched;
    reply.latency = chip.hbm.latency;
    Channel& channel = channel_of(sector);
    reply.begun = std::max(begun, channel.free);
    reply.hbm_served = occupy(channel, now, fetched + chip.hbm.request_bytes);
  }
  while (l2_.must_write_back()) {
    const L2Cache::WriteBack victim = l2_.age_oldest_recent();
    if (victim.dirty_lines == 0) continue;
    const uint32_t written = line_count(victim.dirty_lines) * l2_line_bytes;
    hbm_written_bytes_ += written;
    const double room_made =
        occupy(channel_of(victim.sector), now, (written + chip.hbm.request_bytes) * chip.hbm.write_cost);
    if (request.write) reply.merge({.hbm_served = room_made, .begun = room_made});
  }
  while (l2_.is_overfull()) l2_.evict_oldest();
  return reply;
}

}  // namespace aivsim::models
