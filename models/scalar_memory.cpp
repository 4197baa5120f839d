#include <fmt/core.h>

#include <cstring>

#include "models/overrun.h"
#include "models/scalar.h"
#include "models/unwritten_gm.h"

namespace aivsim::models {
namespace {

/// Calls `visit(address, offset, length)` for the part of an access in each cache line.
template <typename Visit>
void for_each_line(uint64_t address, uint32_t bytes, Visit visit) {
  for (uint32_t offset = 0; offset < bytes;) {
    const auto length =
        std::min<uint32_t>(bytes - offset, isa::cache_line_bytes - (address + offset) % isa::cache_line_bytes);
    visit(address + offset, offset, length);
    offset += length;
  }
}

isa::Access ub_access(isa::UbRef tensor, isa::AccessKind kind, isa::DType type, uint32_t bytes) {
  return {isa::Footprint::of(tensor.address, bytes), isa::Space::ub, kind, type, 0, tensor.buffer};
}

isa::Access gm_access(uint64_t address, isa::AccessKind kind, isa::DType type, uint32_t bytes) {
  return {isa::Footprint::of(address, bytes), isa::Space::gm, kind, type};
}

}  // namespace

isa::Instruction ScalarUnit::begin_access(const isa::Access& access, bool cached) {
  static constexpr std::array bodies{isa::ScalarAccess{false}, isa::ScalarAccess{true}};
  const isa::Instruction instruction{
      draft(isa::Form::scalar_access, isa::Pipe::scalar), &bodies[cached ? 1 : 0], {&access, 1}};
  prepare(instruction);
  // Only this core's pipes change its UB.
  const auto may_move = [&](const PipePorts* each) { return each->status->may_move_by(cycle_); };
  if (access.space == isa::Space::gm || std::any_of(pipes_.begin(), pipes_.end(), may_move)) catch_up();
  if (access.space == isa::Space::gm) track_scalar_access(probe_, instruction, gm_contents->space());
  return instruction;
}

void ScalarUnit::end_access(isa::Instruction& instruction) {
  announce(instruction, *instruction.as<isa::ScalarAccess>());
  const Cycle start = cycle_ - std::exchange(lead_in_, 0);
  cycle_ += costs_.of_access(instruction.accesses.front(), cycle_);
  retire(instruction, start);
}

void ScalarUnit::load(isa::UbRef from, isa::DType type, void* value, uint32_t bytes, bool* defined) {
  const isa::Access access = ub_access(from, isa::AccessKind::read, type, bytes);
  isa::Instruction instruction = begin_access(access, false);
  const isa::UbMemory& memory = ub->memory();
  std::memcpy(value, memory.at(from.address), bytes);
  end_access(instruction);
  show_value(instruction, value);
  const bool all_defined = memory.all_defined(from.address, bytes);
  if (defined != nullptr) *defined = all_defined;
  if (all_defined) return;
  const auto origin =
      probe_.unwritten.origin_of(instruction, access, memory.find(false, from.address, access.bytes.end()), memory);
  if (defined != nullptr) {
    probe_.unwritten.in_scalar = origin;
    return;
  }
  report({isa::Code::uninitialized, "Scalar reads a value that derives from unwritten memory",
          "load or compute the element before reading it", isa::no_site, isa::Pipe::scalar, 0, access, origin});
}

void ScalarUnit::store(isa::UbRef to, isa::DType type, const void* value, uint32_t bytes, bool defined) {
  const isa::Access access = ub_access(to, isa::AccessKind::write, type, bytes);
  isa::Instruction instruction = begin_access(access, false);
  isa::UbMemory& memory = ub->memory();
  std::memcpy(memory.at(to.address), value, bytes);
  memory.set_defined(to.address, bytes, defined);
  if (!defined && memory.take_spread()) probe_.unwritten.mark(access.bytes, probe_.unwritten.in_scalar);
  end_access(instruction);
  show_value(instruction, value);
}

void ScalarUnit::load(isa::GmRef from, isa::DType type, void* value, uint32_t bytes, bool cached) {
  const uint64_t address = gm_contents->space().address_of(from.pointer);
  const isa::Access access = gm_access(address, isa::AccessKind::read, type, bytes);
  isa::Instruction instruction = begin_access(access, cached);
  instruction.id = last_id_ + 1;
  const std::span inside(static_cast<uint8_t*>(value), bytes_inside(address, bytes, gm_contents->space()));
  std::memset(value, isa::poison_byte, bytes);
  if (cached) {
    for_each_line(address, inside.size(), [&](uint64_t at, uint32_t offset, uint32_t length) {
      load_through_cache(instruction, at, inside.subspan(offset, length));
    });
  } else if (!inside.empty()) {
    std::memcpy(value, from.pointer, inside.size());
    sees_old_value(instruction, address, inside);
    stall_until(ask_gm(address, false), {}, instruction, StallCause::cache_miss);
  }
  end_access(instruction);
  show_value(instruction, value);
}

void ScalarUnit::load_through_cache(const isa::Instruction& instruction, uint64_t address, std::span<uint8_t> value) {
  CacheLine& line = cached_line(&instruction, address);
  const bool is_from_gm = cache_.read(line, address, value);
  if (is_from_gm && sees_old_value(instruction, address, value)) DataCache::keep(line, address, value);
}

bool ScalarUnit::sees_old_value(const isa::Instruction& instruction, uint64_t address, std::span<uint8_t> value) {
  if (handshakes_ == nullptr) return false;
  const auto old_values = handshakes_->read(probe_, instruction, isa::Footprint::of(address, value.size()));
  for (const Handshakes::OldValue& old : old_values) old.copy_into(address, value);
  return !old_values.empty();
}

void ScalarUnit::store(isa::GmRef to, isa::DType type, const void* value, uint32_t bytes, bool cached) {
  const uint64_t address = gm_contents->space().address_of(to.pointer);
  const isa::Access access = gm_access(address, isa::AccessKind::write, type, bytes);
  isa::Instruction instruction = begin_access(access, cached);
  instruction.id = last_id_ + 1;
  const auto inside = static_cast<uint32_t>(bytes_inside(address, bytes, gm_contents->space()));
  if (cached) {
    for_each_line(address, inside, [&](uint64_t at, uint32_t offset, uint32_t length) {
      DataCache::write(cached_line(&instruction, at), at, {static_cast<const uint8_t*>(value) + offset, length});
    });
  } else if (inside != 0) {
    const auto place = isa::Footprint::of(address, inside);
    gm_contents->cached_lines().before_write(place);
    if (handshakes_ != nullptr) handshakes_->write(probe_, instruction, place, HandshakeEvent::Kind::stored);
    std::memcpy(to.pointer, value, inside);
    stall_until(ask_gm(address, true), {}, instruction, StallCause::cache_miss);
  }
  end_access(instruction);
  show_value(instruction, value);
  move_on();
}

Cycle ScalarUnit::ask_gm(uint64_t address, bool write) {
  const GmReply& reply = gm.ask({probe_.place.core, cache_line_of(address), isa::cache_line_bytes, write});
  return std::max(cycle_, static_cast<Cycle>(reply.served())) + reply.latency;
}

CacheLine& ScalarUnit::cached_line(const isa::Instruction* waiter, uint64_t address) {
  CacheLine& line = cache_.place_for(address);
  if (line.address == cache_line_of(address)) return line;
  if (line.address != 0) evict(line);
  cache_.fill(line, address);
  probe_.log.cache(probe_.place, CacheEvent{CacheEvent::Kind::fill, line.address});
  const Cycle arrives = ask_gm(address, false);
  if (waiter == nullptr) return line;
  const Cycle wait = costs_.of_miss(cycle_, arrives - cycle_, waiter->accesses.front().writes());
  stall_until(cycle_ + wait, {}, *waiter, StallCause::cache_miss);
  return line;
}

Cycle ScalarUnit::evict(CacheLine& line) {
  const Cycle done = line.dirty ? ask_gm(line.address, true) : cycle_;
  const CacheEvent event{line.dirty ? CacheEvent::Kind::write_back : CacheEvent::Kind::drop, line.address};
  if (line.dirty && handshakes_ != nullptr) {
    handshakes_->write(probe_, {.id = last_id_ + 1, .site = site_}, held_bytes(line),
                       HandshakeEvent::Kind::written_back);
  }
  cache_.evict(line);
  probe_.log.cache(probe_.place, event);
  return done;
}

void ScalarUnit::clean_cache(const void* pointer) {
  if (cache_.lines().empty()) return;
  catch_up();
  const uint64_t chosen = cache_line_of(gm_contents->space().address_of(pointer));
  Cycle done = cycle_;
  for (CacheLine& line : pointer == nullptr ? cache_.lines() : std::span(&cache_.place_for(chosen), 1)) {
    if (line.address != 0 && (pointer == nullptr || line.address == chosen)) done = std::max(done, evict(line));
  }
  cycle_ = done;
}

void ScalarUnit::preload_cache(const void* pointer) {
  const uint64_t address = gm_contents->space().address_of(pointer);
  if (gm_contents->space().find(address) == nullptr) return;
  catch_up();
  cached_line(nullptr, address);
}

// Values move early, in program order, and times stay as they were.
const isa::UbMemory& ScalarUnit::settled_ub() {
  catch_up();
  unmoved_.clear();
  for (const PipePorts* each : pipes_) each->status->list_unmoved(unmoved_);
  std::sort(unmoved_.begin(), unmoved_.end(),
            [](const Slot* a, const Slot* b) { return a->instruction.id < b->instruction.id; });
  if (!unmoved_.empty() && !auto_sync_.runs_out_of_order_from(unmoved_.front()->instruction.id)) {
    for (Slot* slot : unmoved_) pipe(slot->instruction.pipe).status->move_values(*slot);
  }
  return ub->memory();
}

uint8_t* ScalarUnit::expose(isa::UbRef tensor) { return ub->memory().exposed(tensor.address); }

uint64_t ScalarUnit::gm_address(const void* pointer, uint64_t bytes) {
  const uint64_t address = gm_contents->space().address_of(pointer);
  check_bounds({isa::Footprint::of(address, bytes), isa::Space::gm}, isa::Pipe::scalar);
  return address;
}

}  // namespace aivsim::models
