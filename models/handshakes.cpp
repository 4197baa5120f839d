#include "models/handshakes.h"

#include <algorithm>

namespace aivsim::models {
namespace {

constexpr size_t most_stores_kept = 4;
/// Enough for 2,000 flags of 32 bytes from one line on one core. What stores more is writing a result.
constexpr uint32_t bytes_for_each_site = 512 << 10;
constexpr uint32_t bookkeeping_bytes = 224;

template <typename Known>
void join(Known& into, const Known& from) {
  std::ranges::transform(into, from, into.begin(), [](auto a, auto b) { return std::max(a, b); });
}

template <typename Known>
Known& unshared(std::shared_ptr<Known>& known) {
  if (known.use_count() > 1) known = std::make_shared<Known>(*known);
  return *known;
}

}  // namespace

void Handshakes::OldValue::copy_into(uint64_t first, std::span<uint8_t> value) const {
  const uint64_t end = std::min(address + bytes.size(), first + value.size());
  for (uint64_t at = std::max(address, first); at < end; ++at) value[at - first] = bytes[at - address];
}

void Handshakes::begin_launch(uint32_t blocks, uint32_t cores) {
  cores_.clear();
  cores_.resize(blocks > 1 ? cores : 0);
  flags_.clear();
  signalled_ = {};
  polls_.clear();
}

void Handshakes::move_on(Probe& probe, isa::InstructionId id) {
  cores_[probe.place.core].spins.move_on(id);
  tell_proven(probe);
}

void Handshakes::tell_proven(Probe& probe) {
  std::vector<isa::SiteId>& proven = cores_[probe.place.core].spins.proven;
  for (const isa::SiteId site : proven) {
    if (site >= polls_.size()) polls_.resize(site + 1);
    if (!polls_[site]) probe.log.handshake(probe.place, {.kind = HandshakeEvent::Kind::polls, .site = site});
    polls_[site] = true;
  }
  proven.clear();
}

void Handshakes::signal(uint32_t core, isa::InstructionId id) {
  join(signalled_, *cores_[core].known);
  signalled_[core] = id;
}

void Handshakes::pass_wait(uint32_t core) { join(unshared(cores_[core].known), signalled_); }

template <typename Visit>
void Handshakes::visit_flags(const isa::Footprint& bytes, const Visit& visit) {
  for (uint64_t from = bytes.address; from < bytes.end() && !flags_.empty();) {
    auto flag = flags_.upper_bound(from);
    if (flag != flags_.begin() && std::prev(flag)->first + std::prev(flag)->second.bytes > from) --flag;
    if (flag == flags_.end() || flag->first >= bytes.end()) return;
    const auto place = isa::Footprint::of(flag->first, flag->second.bytes);
    from = place.end();
    if (!isa::overlap(bytes, place)) {
      from = bytes.piece((place.address - bytes.address) / bytes.stride + 1);
    } else if (!visit(flag->first, flag->second)) {
      flags_.erase(flag);
    }
  }
}

void Handshakes::overwrite(const isa::Footprint& bytes) {
  visit_flags(bytes, [](uint64_t, const Flag&) { return false; });
}

Handshakes::Flag* Handshakes::flag_for(Core& core, isa::SiteId site, uint64_t address, uint64_t bytes) {
  Flag* same = nullptr;
  visit_flags(isa::Footprint::of(address, bytes), [&](uint64_t start, Flag& flag) {
    if (start == address && flag.bytes == bytes) same = &flag;
    return same != nullptr;
  });
  if (same != nullptr) return same;
  if (site >= core.spent.size()) core.spent.resize(site + 1);
  if (core.spent[site] >= bytes_for_each_site) return nullptr;
  core.spent[site] += bytes + bookkeeping_bytes;
  return &(flags_[address] = {.bytes = bytes, .before = core.known});
}

void Handshakes::write(Probe& probe, const isa::InstructionHead& instruction, const isa::Footprint& bytes,
                       HandshakeEvent::Kind kind) {
  if (!may_be_flag(bytes)) return overwrite(bytes);
  Core& core = cores_[probe.place.core];
  for (uint32_t piece = 0; piece < bytes.count; ++piece) {
    const uint64_t address = bytes.piece(piece);
    Flag* flag = flag_for(core, instruction.site, address, bytes.length);
    if (flag == nullptr) continue;
    if (!flag->stores.empty()) {
      Known& before = unshared(flag->before);
      join(before, *core.known);
      isa::InstructionId& of_last_writer = before[flag->stores.back().core];
      of_last_writer = std::max(of_last_writer, flag->vouched);
    }
    if (flag->stores.size() == most_stores_kept) flag->stores.erase(flag->stores.begin() + 1);
    const uint8_t* value = gm_.pointer_to(address);
    flag->stores.push_back(
        {probe.place.core, instruction.id, kind == HandshakeEvent::Kind::added, {}, {value, value + bytes.length}});
    flag->vouched = instruction.id - (kind == HandshakeEvent::Kind::written_back ? 1 : 0);
    probe.log.handshake(probe.place, {kind, instruction.site, instruction.id, address});
  }
}

// Atomics commute, so one that the core must see does not stop it from missing an earlier one.
const Handshakes::Store* Handshakes::oldest_unordered(const Flag& flag, uint32_t core) const {
  const Known& known = *cores_[core].known;
  const Store* oldest = nullptr;
  for (auto store = flag.stores.rbegin(); store != flag.stores.rend(); ++store) {
    const bool is_ordered = store->core == core || store->id <= known[store->core];
    if (store->seen_by[core] || (is_ordered && !store->atomic)) break;
    if (!is_ordered) oldest = &*store;
  }
  return oldest;
}

Handshakes::Known Handshakes::known_after(const Flag& flag, uint32_t core) const {
  const Known& known = *cores_[core].known;
  Known learnt = *flag.before;
  learnt[flag.stores.back().core] = std::max(learnt[flag.stores.back().core], flag.vouched);
  learnt[core] = known[core];
  join(learnt, known);
  return learnt;
}

std::span<const Handshakes::OldValue> Handshakes::read(Probe& probe, const isa::InstructionHead& instruction,
                                                       const isa::Footprint& bytes) {
  using News = SpinWatch::News;
  const uint32_t id = probe.place.core;
  Core& core = cores_[id];
  News news = News::none;
  old_values_.clear();
  visit_flags(bytes, [&](uint64_t address, const Flag& flag) {
    const Store* store = oldest_unordered(flag, id);
    if (store != nullptr) old_values_.push_back({address, store->replaced});
    if (news == News::none && (store != nullptr || known_after(flag, id) != *core.known)) news = News::plain;
    return true;
  });
  if (!old_values_.empty() && !is_polling(instruction.site)) news = News::can_be_withheld;
  const bool withholds = core.spins.read({instruction.id, instruction.site, bytes}, news);
  tell_proven(probe);
  if (withholds) return old_values_;

  // Only a wait orders anything for the checker, whose findings would otherwise depend on who won a race.
  const bool waits = is_polling(instruction.site) || core.spins.is_spinning_at(instruction.site);
  if (news == News::none && !waits) return {};
  visit_flags(bytes, [&](uint64_t address, Flag& flag) {
    if (const Known learnt = known_after(flag, id); learnt != *core.known) unshared(core.known) = learnt;
    for (Store& store : flag.stores) store.seen_by.set(id);
    if (waits)
      probe.log.handshake(probe.place, {HandshakeEvent::Kind::seen, instruction.site, instruction.id, address});
    return true;
  });
  return {};
}

}  // namespace aivsim::models
