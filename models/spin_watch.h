// Tells a loop that waits for another block from a read that races with it, by what the block does next.
#pragma once

#include <vector>

#include "isa/instruction.h"

namespace aivsim::models {

/// Follows the reads of one block that reach GM. A spin is a read of bytes that have changed since the block last read
/// them, with no store to GM and no cross-core sync in between. It was a wait if the block left it in the very round
/// that brought a change; a loop that goes on regardless merely reads a value that is changing.
class SpinWatch {
 public:
  struct Read {
    isa::InstructionId id = isa::no_instruction;
    isa::SiteId site = isa::no_site;
    isa::Footprint bytes;
  };
  enum class News : uint8_t { none, plain, can_be_withheld };

  bool is_spinning_at(isa::SiteId site) const;

  void clear();
  /// Returns true if the read must see the old value, since it would not otherwise show whether it waits.
  bool read(const Read& read, News news);
  /// The block has issued a store to GM or a cross-core sync, or has ended.
  void move_on(isa::InstructionId id) {
    moved_on_ = id;
    if (!spins_.empty() || !withheld_.empty()) end_spins();
  }

  /// The sites of waits, for the caller to take away.
  std::vector<isa::SiteId> proven;

 private:
  struct Spin {
    isa::Footprint bytes;
    /// Its first read, and its last two.
    isa::InstructionId first, previous, last;
    std::vector<isa::SiteId> sites;
  };

  /// Returns whether the read belongs to a spin.
  bool continue_spins(const Read& read, const Read& last_at_site);
  void begin_spin(const Read& earlier, const Read& read);
  void judge(const Spin& spin);
  void end_spins();

  /// The latest of each.
  std::vector<Read> by_site_;
  /// Those that saw an old value, and have not been repeated.
  std::vector<Read> withheld_;
  std::vector<Spin> spins_;
  isa::InstructionId moved_on_ = isa::no_instruction;
  isa::InstructionId last_change_ = isa::no_instruction;
};

}  // namespace aivsim::models
