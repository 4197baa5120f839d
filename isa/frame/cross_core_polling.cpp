// The syncs that the device's library builds by polling GM. Each polling loop is a wait on a channel here, followed by
// the loop's last round, so the workspaces end up as on the device.
#include "aivsim/cross_core.h"
#include "isa/frame/block_state.h"
#include "isa/frame/dma.h"
#include "isa/frame/events.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

using isa::Channel;

/// One counter in each 32-byte slot of a GM workspace, and their copy in UB.
class Counters {
 public:
  explicit Counters(Workspaces workspaces) : ends_{isa::Pipe::mte2, workspaces.ub, workspaces.gm, DType::s32} {}

  /// Where a slot has its copy at the start of the UB workspace.
  Counters from_gm_slot(int64_t slot) const { return Counters(advanced(ends_, slot * isa::block_bytes, 0)); }
  Counters from_slot(int64_t slot) const {
    return Counters(advanced(ends_, slot * isa::block_bytes, slot * isa::block_bytes));
  }

  Channel channel(Channel::Kind kind, uint32_t members = 1) const {
    return {kind, port().gm_address(ends_.gm.pointer, isa::block_bytes), members};
  }

  void fetch(uint32_t slots = 1) const {
    copy(isa::Pipe::mte2, slots);
    hand_over_by_pipe(isa::Pipe::mte2, isa::Pipe::scalar);
  }
  void publish(uint32_t slots = 1) const {
    hand_over_by_pipe(isa::Pipe::scalar, isa::Pipe::mte3);
    copy(isa::Pipe::mte3, slots);
  }
  int32_t get() const {
    int32_t value = 0;
    bool defined = false;
    port().load(ends_.ub, DType::s32, &value, sizeof value, &defined);
    return value;
  }
  void set(int32_t value) const { port().store(ends_.ub, DType::s32, &value, sizeof value); }

 private:
  explicit Counters(const Transfer& ends) : ends_(ends) {}

  void copy(isa::Pipe pipe, uint32_t slots) const {
    isa::Dma dma = make_dma(ends_, 1, uint64_t{slots} * isa::block_bytes, 0, 0);
    dma.pipe = pipe;
    dma.polling = true;
    require_aligned(dma.ub, dma.type, "UB workspace");
    port().issue(dma);
  }

  Transfer ends_;
};

void drain_all() { port().issue(isa::Barrier{isa::Pipe::scalar}, isa::Origin::library); }
void signal_cores(const Channel& channel) {
  port().issue(isa::SignalCores{channel, isa::Pipe::mte3}, isa::Origin::library);
}
void await_cores(const Channel& channel) { port().issue(isa::WaitCores{channel}, isa::Origin::library); }

void report_dirty_workspace(int32_t found) {
  port().report({Code::bad_argument,
                 fmt::format("{} finds {} in its GM workspace, which was not all zero at first", api_name(), found),
                 "zero the workspace before the launch: on the device this call can hang or return early"});
}

Counters mailbox_of(Workspaces workspaces, int32_t block, int32_t event) {
  if (block < 0 || event < 0) {
    stop({Code::bad_argument,
          fmt::format("{} is given block {} and event {}, and neither may be negative", api_name(), block, event)});
  }
  return Counters(workspaces).from_gm_slot(int64_t{port().launch.block_dim} * event + block);
}

/// A mailbox holds one signal, so its receipts travel back on a second channel.
Channel receipts_of(Channel mailbox) {
  mailbox.key += sizeof(int32_t);
  return mailbox;
}

Channel turn_passed_by(Workspaces workspaces, uint32_t block) {
  return Counters(workspaces).from_slot(block).channel(Channel::Kind::mailbox);
}

void clear_turns(const Counters& counters) {
  const uint32_t blocks = port().launch.block_dim;
  for (uint32_t block = 0; block < blocks; ++block) counters.from_slot(block).set(0);
  counters.publish(blocks);
}

Channel channel_of(const Group& group, const char* index_name, uint32_t index, uint32_t size) {
  if (index >= size) {
    stop({Code::bad_argument, fmt::format("{} is {}, in a group of {}", index_name, index, size)});
  }
  return {Channel::Kind::soft_barrier, port().gm_address(group.workspace, group.workspace_bytes()), group.arriving};
}

}  // namespace

void sync_all(Workspaces workspaces, int32_t cores, Loc loc) {
  const ApiCall call("SyncAll", loc);
  const uint32_t members = cores != 0 ? cores : port().launch.block_dim;
  if (members > port().launch.block_dim || port().block_index >= members) {
    stop({Code::bad_argument,
          fmt::format("block {} of {} calls SyncAll with usedCores {}", port().block_index, port().launch.block_dim,
                      cores),
          "exactly the blocks below usedCores must call it"});
  }
  const Counters all(workspaces);
  const Counters own = all.from_slot(port().block_index);
  const Channel channel = all.channel(Channel::Kind::soft_barrier, members);
  drain_all();
  own.fetch();
  const int32_t before = own.get();
  const auto round = static_cast<int32_t>(static_cast<uint32_t>(before) + 1);
  own.set(round);
  own.publish();
  signal_cores(channel);
  await_cores(channel);
  hand_over_by_pipe(isa::Pipe::mte3, isa::Pipe::mte2);
  all.fetch(members);
  if (before < 0) return report_dirty_workspace(before);
  for (uint32_t block = 0; block < members; ++block) {
    // A quick core may have entered the next barrier already.
    const int32_t seen = all.from_slot(block).get();
    if (seen != round && seen != int64_t{round} + 1) return report_dirty_workspace(seen);
  }
  hand_over_by_pipe(isa::Pipe::scalar, isa::Pipe::mte2);
}

void set_mailbox(Workspaces workspaces, int32_t block, int32_t event, Loc loc) {
  const ApiCall call("IBSet", loc);
  const Counters mailbox = mailbox_of(workspaces, block, event);
  const Channel channel = mailbox.channel(Channel::Kind::mailbox);
  drain_all();
  if (block_state().signals[channel.key]++ != 0) await_cores(receipts_of(channel));
  mailbox.fetch();
  if (const int32_t found = mailbox.get(); found != 0 && found != 1) report_dirty_workspace(found);
  mailbox.set(1);
  mailbox.publish();
  signal_cores(channel);
  drain_all();
}

void await_mailbox(Workspaces workspaces, int32_t block, int32_t event, Loc loc) {
  const ApiCall call("IBWait", loc);
  const Counters mailbox = mailbox_of(workspaces, block, event);
  const Channel channel = mailbox.channel(Channel::Kind::mailbox);
  drain_all();
  await_cores(channel);
  mailbox.fetch();
  mailbox.set(0);
  mailbox.publish();
  signal_cores(receipts_of(channel));
  drain_all();
}

void start_turns(Workspaces workspaces, Loc loc) {
  const ApiCall call("InitDetermineComputeWorkspace", loc);
  drain_all();
  if (port().block_index == 0) clear_turns(Counters(workspaces));
  // The library counts rounds behind the slots.
  Counters(workspaces).from_slot(port().launch.block_dim).set(1);
  drain_all();
}

void await_turn(Workspaces workspaces, Loc loc) {
  const ApiCall call("WaitPreBlock", loc);
  const uint32_t blocks = port().launch.block_dim;
  const uint32_t block = port().block_index;
  drain_all();
  const bool first_round = block_state().signals[turn_passed_by(workspaces, block).key] == 0;
  if (block != 0 || !first_round) await_cores(turn_passed_by(workspaces, (block + blocks - 1) % blocks));
  Counters(workspaces).fetch(blocks);
  drain_all();
}

void pass_turn(Workspaces workspaces, Loc loc) {
  const ApiCall call("NotifyNextBlock", loc);
  const uint32_t block = port().block_index;
  const Channel channel = turn_passed_by(workspaces, block);
  const Counters all(workspaces);
  drain_all();
  const auto round = static_cast<int32_t>(++block_state().signals[channel.key]);
  if (block + 1 == port().launch.block_dim) {
    clear_turns(all);
  } else {
    all.from_slot(block).set(round);
    all.from_slot(block).publish();
  }
  signal_cores(channel);
  all.from_slot(port().launch.block_dim).set(round + 1);
  drain_all();
}

void arrive_at(const Group& group, uint32_t index, Loc loc) {
  const ApiCall call("Arrive", loc);
  signal_cores(channel_of(group, "arriveIndex", index, group.arriving));
}

void await_group(const Group& group, uint32_t index, Loc loc) {
  const ApiCall call("Wait", loc);
  await_cores(channel_of(group, "waitIndex", index, group.waiting));
}

}  // namespace aivsim::frame
