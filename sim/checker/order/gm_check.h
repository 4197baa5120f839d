// Races on GM: logs the blocks' accesses with their clocks, follows their handshakes, and compares the log.
#pragma once

#include <set>

#include "models/chip_parameters.h"
#include "models/fifo.h"
#include "sim/checker/order/block_order.h"
#include "sim/checker/order/gm_log.h"
#include "sim/checker/order/mends.h"

namespace aivsim::checker {

class GmCheck {
 public:
  explicit GmCheck(BlockOrder& blocks) : blocks_(blocks) {}

  // `scalar` is what the core's Scalar knows.
  void begin_block(Place place);
  void add(const Step& step, const isa::Access& access, const Mends& mends);
  void fill_line(uint32_t core, uint64_t address, const Clock& scalar);
  void evict_line(uint32_t core, const Record& record, const Clock& scalar);
  void handshake(uint32_t core, const Record& record, const Clock& scalar);

  /// Memory follows the bytes that are touched, and not the accesses, if `compare_and_thin_out` is called by then.
  bool is_heavy() const { return log_.weight() + blocks_.weight() >= heavy_; }
  /// `progress` tells how far a core's Scalar is.
  void compare_and_thin_out(const std::function<InstructionId(uint32_t core)>& progress);
  /// Reports all hazards, and makes ready for the next launch.
  void finish(const HazardSink& sink);

 private:
  static constexpr size_t least_heavy = 1 << 14;

  struct CachedLine {
    Clock filled;
    SiteId site = isa::no_site;
    bool brought_flag = false;
  };
  /// A store that may be a flag, until its values have moved.
  struct SmallStore {
    InstructionId id;
    Clock clock;
  };
  struct Core {
    Place place;
    std::unordered_map<uint64_t, CachedLine> lines;
    CachedLine* newest_line = nullptr;
    models::Fifo<SmallStore> small_stores;
    /// MTE3's last copy, and the one before the copies from its site began.
    Touch last_copy;
    InstructionId before_its_site = isa::no_instruction;
  };

  static GmRun stay_of(const Core& core, uint64_t address, const CachedLine& line, InstructionId progress);
  static void keep_small_store(Core& core, const Step& step);
  /// Returns how many pieces it has looked at.
  size_t compare(std::span<const GmRun> open_stays);
  void collect(const Hazard& hazard);

  BlockOrder& blocks_;
  std::array<Core, models::max_cores> cores_;
  GmLog log_;
  size_t heavy_ = least_heavy;
  /// By block and instruction: one hazard for each kind of partner.
  std::map<std::pair<uint32_t, InstructionId>, std::vector<Hazard>> found_;
  std::set<std::tuple<isa::Code, SiteId, SiteId>> kinds_found_;
  /// By block and instruction: what the syncs that UB lacks would have done for an access to GM.
  std::map<std::pair<uint32_t, InstructionId>, Gains> gains_;
};

}  // namespace aivsim::checker
