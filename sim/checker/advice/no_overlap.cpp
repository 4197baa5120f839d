#include <fmt/core.h>

#include "sim/checker/advice/second_buffer.h"

namespace aivsim::checker {
namespace {

void advise_on_overlap(Trials& trials) {
  const SecondBuffers best = best_second_buffers(trials, trials.script());
  if (best.buffers.empty()) return;
  const SingleBuffer& first = best.buffers.front();
  Finding& finding = trials.offer(isa::Code::no_overlap, {first.copy.place, first.buffer.site}, best.saving);
  finding.message = fmt::format("every tile goes through the one buffer `{}`, so copies and computation take turns",
                                buffer_name(first.buffer));
  finding.at.label = origin_of(first.buffer).label;
  finding.other =
      place_of(first.copy, first.copy.pipe == Pipe::mte2 ? "must wait until the last tile has left the buffer"
                                                         : "the next tile must wait until this has ended");
  mark_single_buffers(best.buffers, finding);
  finding.help = second_buffers_help(trials.script(), best.buffers);
}

const Advice no_overlap_advice(advise_on_overlap);

}  // namespace
}  // namespace aivsim::checker
