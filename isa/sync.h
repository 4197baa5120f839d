// The instructions that order pipes and cores.
#pragma once

#include <cstdint>

#include "isa/machine.h"

namespace aivsim::isa {

/// Who wrote a sync.
enum class Origin : uint8_t {
  user,       ///< by hand, in the kernel
  queue,      ///< TQue, TPipe or TBufPool
  library,    ///< hidden inside another API
  auto_sync,  ///< inserted by the device compiler
  drain,      ///< the end of the kernel or of its TPipe
};

/// The id of auto-sync's flags, and of others that no kernel can name.
inline constexpr uint8_t private_event_id = event_ids;
/// The ids above it stand in once TPipe has none left. That is an error, after which the queues still keep their order.
inline constexpr uint8_t first_stand_in_id = private_event_id + 1;
inline constexpr uint8_t modelled_event_ids = 16;

/// A whole word, which the host copies without a stall.
struct alignas(4) Flag {
  Pipe from = Pipe::scalar;
  Pipe to = Pipe::scalar;
  uint8_t id = 0;

  /// Dense, below `flag_count`.
  constexpr size_t index() const { return (index_of(from) * pipe_count + index_of(to)) * modelled_event_ids + id; }
  static constexpr Flag from_index(size_t index) {
    const size_t event = index / modelled_event_ids;
    return {all_pipes[event / pipe_count], all_pipes[event % pipe_count],
            static_cast<uint8_t>(index % modelled_event_ids)};
  }
  bool operator==(const Flag&) const = default;
};
inline constexpr size_t flag_count = pipe_count * pipe_count * modelled_event_ids;

/// Queued on `flag.from`. Fires once that pipe's earlier work has ended, and does not hold its later work.
struct SetFlag {
  Flag flag;
};

/// Queued on `flag.to`. The k-th wait for a flag holds the pipe until the k-th set has fired.
struct WaitFlag {
  Flag flag;
};

/// Later work on `pipe` starts after its earlier work has ended.
/// On Scalar this is PIPE_ALL: Scalar waits for everything that it has issued.
struct Barrier {
  Pipe pipe = Pipe::scalar;
};

/// Where cores meet. Channels with the same kind and key are the same.
struct Channel {
  enum class Kind : uint8_t {
    flag,          ///< CrossCoreSetFlag and hard SyncAll; the key is the flag id
    soft_barrier,  ///< through GM; the key is a simulated GM address
    mailbox,       ///< through GM, from one core to one core; the key is a simulated GM address
  };
  Kind kind = Kind::flag;
  uint64_t key = 0;
  /// A block's k-th wait ends once `members` blocks have each fired their k-th signal.
  /// A mailbox instead pairs the k-th wait of any block with the k-th signal of any block.
  uint32_t members = 1;
};

/// Queued on `pipe`, and fires like a SetFlag.
struct SignalCores {
  Channel channel;
  Pipe pipe = Pipe::mte3;
};

/// Holds Scalar.
struct WaitCores {
  Channel channel;
};

}  // namespace aivsim::isa
