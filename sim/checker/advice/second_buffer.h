// The edit that gives single buffers a second one.
#pragma once

#include <set>

#include "sim/checker/advice/trials.h"

namespace aivsim::checker {

/// A buffer that tile after tile is copied into, or out of.
struct SingleBuffer {
  isa::Buffer buffer;
  /// Its queue orders its reuse. Otherwise the kernel does, by hand.
  bool is_queued = false;
  /// The first copy.
  Occurrence copy;
};

/// Those of the longest block, one for each site.
std::vector<SingleBuffer> single_buffers(const Script& script);

/// Later buffers move up in UB, if need be past its end.
Script with_second_buffers(const Script& script, const std::vector<SingleBuffer>& buffers);

struct SecondBuffers {
  std::vector<SingleBuffer> buffers;
  /// Against the launch as it was. It is a bound if they do not fit.
  Saving saving;
};

/// The fewest that are safe and save about as much as all.
SecondBuffers best_second_buffers(Trials& trials, const Script& script);

/// How many bytes of UB the longest block then lacks.
uint32_t missing_ub(const Script& script, const std::vector<SingleBuffer>& buffers);
/// What to do for it, and the lines where.
std::string second_buffers_help(const Script& script, const std::vector<SingleBuffer>& buffers);
void mark_single_buffers(const std::vector<SingleBuffer>& buffers, Finding& finding);

/// Gives the flags that the queue's calls of one kind set, and their waits, an id that no kernel can use. Any number of
/// them can then be open. Returns the indices of the waits, or nothing if no id is left.
std::optional<std::vector<size_t>> separate_flags(BlockScript& block, isa::BufferChange call,
                                                  const std::set<isa::BufferId>& buffers);

}  // namespace aivsim::checker
