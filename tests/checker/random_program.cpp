#include "tests/checker/random_program.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "kernel_operator.h"
#include "sim/checker/checker.h"
#include "tests/support/rig.h"

namespace aivsim::test {
namespace {

using isa::Pipe;
using CallKind = Call::Kind;

constexpr uint32_t block_words = 8;
constexpr uint32_t memory_blocks = memory_words / block_words;
constexpr uint32_t lanes = 64;

uint32_t blocks_for(uint32_t words) { return (words + block_words - 1) / block_words; }

void mark(Words& words, uint32_t first, uint32_t count) {
  for (uint32_t word = first; word < first + count; ++word) words.set(word);
}

Words lanes_of(const Call& call, const Call::Operand& operand) {
  Words words;
  for (uint32_t repeat = 0; repeat < call.repeats; ++repeat) {
    for (uint32_t lane = 0; lane < lanes; ++lane) {
      const uint32_t block =
          operand.offset + repeat * operand.repeat_stride + lane / block_words * operand.block_stride;
      if ((call.mask >> lane & 1) != 0) words.set(block * block_words + lane % block_words);
    }
  }
  return words;
}

class ProgramMaker {
 public:
  ProgramMaker(uint64_t seed, const ProgramShape& shape) : random_(seed), shape_(shape) {}

  Program make() {
    const uint32_t meetings = shape_.blocks > 1 ? below(3) : 0;
    Program program;
    for (uint32_t index = 0; index < shape_.blocks; ++index) {
      Block body;
      while (body.size() < shape_.calls) below(5) < 3 ? body.push_back(work()) : add_sync(body);
      // Signals on one pipe fire in order, as the graph assumes.
      const Pipe pipe = isa::all_pipes[1 + below(3)];
      for (uint32_t meeting = 0; meeting < meetings; ++meeting) add_meeting(body, pipe);
      program.push_back(unrolled(body, index));
    }
    return program;
  }

 private:
  uint32_t below(uint32_t bound) { return random_() % bound; }
  Pipe any_pipe() { return isa::all_pipes[below(isa::pipe_count)]; }
  /// Leaves room for the later rounds.
  uint32_t gm_offset(uint32_t extent) { return below(memory_words - extent - gm_step * (shape_.rounds - 1) + 1); }

  Call work() {
    const uint32_t choice = below(shape_.scalar_gm ? 14 : 10);
    if (choice < 3) return copy(CallKind::load, Pipe::mte2);
    if (choice < 6) return copy(choice == 5 ? CallKind::atomic_store : CallKind::store, Pipe::mte3);
    if (choice < 8) return add();
    if (choice < 10) return {.kind = choice == 8 ? CallKind::get_ub : CallKind::set_ub, .ub = {below(memory_words)}};
    if (choice == 10) return {.kind = CallKind::clean_cache};
    return {.kind = choice == 11 ? CallKind::get_gm : CallKind::set_gm, .gm = {gm_offset(1)}};
  }

  Call copy(CallKind kind, Pipe pipe) {
    Call call{.kind = kind, .pipe = pipe, .repeats = 1 + below(4), .length = 1 + below(20)};
    call.ub.repeat_stride = blocks_for(call.length) + below(3);
    call.gm.repeat_stride = call.length + below(24);
    call.ub.offset = below(memory_blocks - call.repeats * call.ub.repeat_stride);
    call.gm.offset = gm_offset(call.repeats * call.gm.repeat_stride);
    return call;
  }

  /// Its operands coincide or lie apart, as the device requires.
  Call add() {
    for (;;) {
      const uint64_t some_lanes = below(2) == 0 ? random_() : ~uint64_t{0} >> below(lanes);
      Call call{.kind = CallKind::add, .pipe = Pipe::vector, .repeats = 1 + below(2), .mask = some_lanes | 1};
      for (Call::Operand* operand : {&call.ub, &call.source}) {
        operand->block_stride = 1 + below(2);
        operand->repeat_stride = 8 * operand->block_stride + below(2);
        operand->offset = below(memory_blocks - call.repeats * operand->repeat_stride);
      }
      if (below(3) == 0) {
        call.source = call.ub;
        return call;
      }
      Call unmasked = call;
      unmasked.mask = ~uint64_t{0};
      if ((lanes_of(unmasked, call.ub) & lanes_of(unmasked, call.source)).none()) return call;
    }
  }

  void insert_near_end(Block& body, const Call& call, uint32_t reach) {
    body.insert(body.end() - below(std::min<uint32_t>(reach, body.size()) + 1), call);
  }

  void add_sync(Block& body) {
    const Pipe from = any_pipe();
    const Pipe to = any_pipe();
    if (from == to) return body.push_back({.kind = CallKind::barrier, .pipe = from});
    const isa::Flag flag{from, to, static_cast<uint8_t>(next_id_[{from, to}]++ % isa::event_ids)};
    const Call set{.kind = CallKind::set_flag, .pipe = from, .flag = flag};
    const Call wait{.kind = CallKind::wait_flag, .pipe = to, .flag = flag};
    const bool early = shape_.early_waits && to != Pipe::scalar && below(3) == 0;
    insert_near_end(body, early ? wait : set, 3);
    body.push_back(early ? set : wait);
  }

  void add_meeting(Block& body, Pipe pipe) {
    const uint32_t signal = below(body.size() + 1);
    const uint32_t wait = signal + 1 + below(std::min<uint32_t>(4, body.size() - signal + 1));
    body.insert(body.begin() + signal, {.kind = CallKind::signal_cores, .pipe = pipe});
    body.insert(body.begin() + wait, {.kind = CallKind::wait_cores});
  }

  Block unrolled(Block body, uint32_t index) const {
    Block block;
    for (uint32_t round = 0; round < shape_.rounds; ++round) {
      int line = static_cast<int>(1000 * index);
      for (Call& call : body) {
        call.line = ++line;
        block.push_back(call);
        call.gm.offset += gm_step;
      }
    }
    return block;
  }

  static constexpr uint32_t gm_step = 24;
  std::mt19937_64 random_;
  ProgramShape shape_;
  std::map<std::pair<Pipe, Pipe>, uint32_t> next_id_;
};

pipe_t pipe_named(Pipe pipe) { return std::array{PIPE_S, PIPE_MTE2, PIPE_V, PIPE_MTE3}[isa::index_of(pipe)]; }

class Player {
 public:
  explicit Player(int32_t* gm) : ub_(AscendC::TPosition::VECCALC, 0, memory_words) { gm_.SetGlobalBuffer(gm); }

  void play(const Block& block, uint32_t index) {
    AscendC::InitSocState();
    AscendC::Duplicate(ub_, static_cast<int32_t>(index + 1), memory_words);
    AscendC::PipeBarrier<PIPE_ALL>();
    for (const Call& call : block) play(call, {"random.asc", call.line});
    AscendC::PipeBarrier<PIPE_ALL>();
    AscendC::DataCopy(gm_[(index + 1) * memory_words], ub_, memory_words);
  }

 private:
  void play(const Call& call, isa::Loc loc) {
    const frame::PipePair pipes{pipe_named(call.flag.from), pipe_named(call.flag.to)};
    switch (call.kind) {
      case CallKind::load:
      case CallKind::store:
      case CallKind::atomic_store:
        return copy(call, loc);
      case CallKind::add:
        return add(call, loc);
      case CallKind::get_ub:
        value_ += ub_.GetValue(call.ub.offset, loc);
        return;
      case CallKind::set_ub:
        return ub_.SetValue(call.ub.offset, static_cast<int32_t>(value_ + call.line), loc);
      case CallKind::get_gm:
        value_ += gm_.GetValue(call.gm.offset, loc);
        return;
      case CallKind::set_gm:
        return gm_.SetValue(call.gm.offset, static_cast<int32_t>(value_ + call.line), loc);
      case CallKind::clean_cache:
        return AscendC::DataCacheCleanAndInvalid<int32_t, AscendC::CacheLine::ENTIRE_DATA_CACHE>(gm_, loc);
      case CallKind::set_flag:
        return frame::raise_flag("SetFlag", pipes, call.flag.id, loc);
      case CallKind::wait_flag:
        return frame::await_flag("WaitFlag", pipes, call.flag.id, loc);
      case CallKind::barrier:
        return frame::drain_pipe("PipeBarrier", call.pipe == Pipe::scalar ? PIPE_ALL : pipe_named(call.pipe), loc);
      case CallKind::signal_cores:
        return frame::raise_cross_core_flag("CrossCoreSetFlag", 0, pipe_named(call.pipe), 0, loc);
      case CallKind::wait_cores:
        return AscendC::CrossCoreWaitFlag(0, loc);
    }
  }

  void copy(const Call& call, isa::Loc loc) {
    const uint32_t ub_gap = call.ub.repeat_stride - blocks_for(call.length);
    const uint32_t gm_gap = 4 * (call.gm.repeat_stride - call.length);
    const auto bursts = static_cast<uint16_t>(call.repeats);
    const auto ub = ub_[call.ub.offset * block_words];
    if (call.kind == CallKind::load) {
      const AscendC::DataCopyExtParams params{bursts, 4 * call.length, gm_gap, ub_gap, 0};
      return AscendC::DataCopyPad(ub, gm_[call.gm.offset], params, AscendC::DataCopyPadExtParams<int32_t>{}, loc);
    }
    if (call.kind == CallKind::atomic_store) AscendC::SetAtomicAdd<int32_t>();
    AscendC::DataCopyPad(gm_[call.gm.offset], ub,
                         AscendC::DataCopyExtParams{bursts, 4 * call.length, ub_gap, gm_gap, 0}, loc);
    AscendC::SetAtomicNone();
  }

  void add(const Call& call, isa::Loc loc) {
    uint64_t mask[2] = {call.mask, 0};
    const AscendC::UnaryRepeatParams strides(call.ub.block_stride, call.source.block_stride, call.ub.repeat_stride,
                                             call.source.repeat_stride);
    AscendC::Adds(ub_[call.ub.offset * block_words], ub_[call.source.offset * block_words], call.line, mask,
                  call.repeats, strides, loc);
  }

  AscendC::LocalTensor<int32_t> ub_;
  AscendC::GlobalTensor<int32_t> gm_;
  uint32_t value_ = 0;
};

}  // namespace

Touched touched_by(const Call& call) {
  Touched touched;
  const bool inward = call.kind == CallKind::load;
  if (inward || call.kind == CallKind::store || call.kind == CallKind::atomic_store) {
    Words& gm = inward ? touched.gm_read : call.kind == CallKind::store ? touched.gm_written : touched.gm_added;
    for (uint32_t burst = 0; burst < call.repeats; ++burst) {
      mark(gm, call.gm.offset + burst * call.gm.repeat_stride, call.length);
      mark(inward ? touched.ub_written : touched.ub_read,
           (call.ub.offset + burst * call.ub.repeat_stride) * block_words,
           inward ? blocks_for(call.length) * block_words : call.length);
    }
  }
  if (call.kind == CallKind::add) touched = {lanes_of(call, call.source), lanes_of(call, call.ub)};
  if (call.kind == CallKind::get_ub) touched.ub_read.set(call.ub.offset);
  if (call.kind == CallKind::set_ub) touched.ub_written.set(call.ub.offset);
  return touched;
}

Program random_program(uint64_t seed, const ProgramShape& shape) { return ProgramMaker(seed, shape).make(); }

bool Outcome::has(isa::Code code) const { return std::ranges::find(findings, code, &Finding::code) != findings.end(); }

Outcome run_program(const Program& program, const models::RunOptions& options, const std::string& chip) {
  Rig rig(options, chip);
  std::vector<int32_t> values((program.size() + 1) * memory_words);
  std::iota(values.begin(), values.end(), 1000);
  const auto gm = rig.gm(values);
  Checker checker(rig.chip(), false);
  const auto kernel = [&] {
    const auto block = static_cast<uint32_t>(AscendC::GetBlockIdx());
    Player(gm.data).play(program[block], block);
  };
  rig.chip().launch({.kernel = "random", .settings = {.block_dim = static_cast<uint32_t>(program.size())}}, kernel,
                    checker.observers());
  return {checker.take_findings(), gm.read()};
}

}  // namespace aivsim::test
