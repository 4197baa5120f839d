// Hand-written syncs between blocks, in which one stores a flag in GM and another reads it until it has changed.
#pragma once

#include <bitset>
#include <map>
#include <memory>

#include "models/chip_parameters.h"
#include "models/events/probe.h"
#include "models/gm_space.h"
#include "models/spin_watch.h"

namespace aivsim::models {

/// A run in which the flag happens to be there at once must not look like a race. So a read that nothing orders after a
/// store sees the old value once, as it may on the device, and SpinWatch sees whether the block then reads again.
///
/// What is known of order here errs towards "ordered", so that no read of a sound kernel sees an old value for good.
/// The checker knows it exactly, and gives the verdict.
class Handshakes {
 public:
  struct OldValue {
    uint64_t address;
    std::span<const uint8_t> bytes;

    /// Copies what it has of the bytes at `first` into `value`.
    void copy_into(uint64_t first, std::span<uint8_t> value) const;
  };

  explicit Handshakes(const GmSpace& gm) : gm_(gm) {}

  void begin_launch(uint32_t blocks, uint32_t cores);
  /// The rest may be called only if this holds.
  bool are_possible() const { return !cores_.empty(); }

  // In a block's program order:
  void begin_block(uint32_t core) { cores_[core].spins.clear(); }
  /// See SpinWatch::move_on.
  void move_on(Probe& probe, isa::InstructionId id);
  void signal(uint32_t core, isa::InstructionId id);
  void pass_wait(uint32_t core);

  // As values move:
  /// Call before GM changes. A line that is written back has no instruction of its own, and goes by the next one's id.
  void write(Probe& probe, const isa::InstructionHead& instruction, const isa::Footprint& bytes,
             HandshakeEvent::Kind kind);
  /// The same for a store that is no flag.
  void overwrite(const isa::Footprint& bytes);
  /// Returns what the read must see in place of GM's values, which stays valid until the next call.
  std::span<const OldValue> read(Probe& probe, const isa::InstructionHead& instruction, const isa::Footprint& bytes);

 private:
  /// For each core, the instruction up to which its work may be ordered before something.
  using Known = std::array<isa::InstructionId, max_cores>;

  struct Store {
    uint32_t core;
    isa::InstructionId id;
    bool atomic;
    /// The cores that have read its value or a later one.
    std::bitset<max_cores> seen_by;
    std::vector<uint8_t> replaced;
  };
  struct Flag {
    uint64_t bytes = 0;
    /// The first, and the latest few.
    std::vector<Store> stores;
    /// What comes before its last store. Shared with a core until either changes it.
    std::shared_ptr<Known> before;
    /// How far the last store vouches for its own core.
    isa::InstructionId vouched = isa::no_instruction;
  };
  using Flags = std::map<uint64_t, Flag>;
  struct Core {
    std::shared_ptr<Known> known = std::make_shared<Known>();
    SpinWatch spins;
    /// By site: the host's memory that its flags take.
    std::vector<uint32_t> spent;
  };

  /// `visit` returns false to drop the flag.
  template <typename Visit>
  void visit_flags(const isa::Footprint& bytes, const Visit& visit);
  /// Null if the site has stored to too many places for this one to be a flag.
  Flag* flag_for(Core& core, isa::SiteId site, uint64_t address, uint64_t bytes);
  /// The earliest store whose replaced value the core may still see, or null.
  const Store* oldest_unordered(const Flag& flag, uint32_t core) const;
  /// What the core would know, having read the flag.
  Known known_after(const Flag& flag, uint32_t core) const;
  bool is_polling(isa::SiteId site) const { return site < polls_.size() && polls_[site]; }
  void tell_proven(Probe& probe);

  const GmSpace& gm_;
  std::vector<Core> cores_;
  Flags flags_;
  /// What all cross-core signals so far vouch for.
  Known signalled_{};
  /// By site.
  std::vector<bool> polls_;
  std::vector<OldValue> old_values_;
};

}  // namespace aivsim::models
