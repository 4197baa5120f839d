// The phrases that several checks share.
#pragma once

#include <string>

#include "models/gm_space.h"
#include "sim/checker/buffer_table.h"
#include "sim/checker/recent_syncs.h"
#include "sim/common/plural.h"

namespace aivsim::checker {

class FlagCheck;

/// What a finding can say about the bytes of an access.
struct TouchWords {
  /// "`xLocal`", or else what is known of the memory.
  std::string subject;
  /// "MTE2 writes xLocal[0..256)".
  std::string label;
};

/// What every check works with.
struct Context {
  const models::GmSpace& gm;
  const models::ChipParameters& chip;
  const FlagCheck& flags;
  FindingLog log;
  BufferTable buffers;
  RecentSyncs syncs;
  uint32_t block_dim = 1;

  /// The one that holds `address`, or ends not far before it; else null.
  const models::GmAllocation* allocation_meant_by(uint64_t address) const;
  /// Describes the bytes [begin, end) of an access.
  TouchWords words_for(Place place, isa::Space space, const Touch& touch, uint64_t begin, uint64_t end) const;
};

inline Occurrence occurrence_of(const Hazard::Side& side) {
  return {side.place, side.touch.site, side.touch.pipe, side.touch.id, side.touch.turn};
}

/// "V", or "Scalar": a lone "S" reads badly in a sentence.
std::string_view actor(Pipe pipe);
/// The line that made a buffer, with its size and address.
RelatedLine origin_of(const isa::Buffer& buffer);
/// For an access past the end of an allocation. If that is an operator's workspace, the remedy lies in op_host.
void point_at_workspace_size(const models::GmAllocation& allocation, Finding& finding);
/// "line 12", with its file if that is not the one of `here`.
std::string line_phrase(const SourceLine& source, const SourceLine& here);
/// A line to show beside a finding. Its label also says from where a helper function was called.
RelatedLine related_call(SiteId site, std::string label);
/// "a, b and c".
std::string joined_with_and(const std::vector<std::string>& words);
/// "1st", "22nd".
std::string ordinal(uint64_t number);
/// "block 3", "blocks 0-2, 5". The numbers must rise.
std::string blocks_phrase(const std::vector<uint32_t>& blocks);

/// "AscendC::", unless that namespace is open at this line.
std::string_view namespace_prefix(const SourceLine& source);
/// "SetFlag<HardEvent::MTE2_V>(EVENT_ID0);" for the `api` "SetFlag". `id` spells the id another way.
std::string flag_call(std::string_view api, isa::Flag flag, const SourceLine& where, const std::string& id = {});

}  // namespace aivsim::checker
