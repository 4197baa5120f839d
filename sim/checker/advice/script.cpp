#include "sim/checker/advice/script.h"

#include <deque>
#include <map>

namespace aivsim::checker {

uint32_t BlockScript::ub_bytes() const {
  uint32_t end = 0;
  for (const isa::Buffer& buffer : buffers) {
    if (buffer.kind != isa::BufferKind::scratch) end = std::max(end, buffer.address + buffer.bytes);
  }
  return end;
}

std::vector<size_t> BlockScript::flag_partners() const {
  std::vector<size_t> partners(actions.size(), none);
  std::map<uint32_t, std::deque<size_t>> unpaired;
  for (size_t index = 0; index < actions.size(); ++index) {
    const isa::Instruction& instruction = actions[index].instruction;
    if (!actions[index].is_sync() || !instruction.is_flag()) continue;
    std::deque<size_t>& open = unpaired[instruction.flag];
    if (open.empty() || actions[open.front()].is(instruction.form)) {
      open.push_back(index);
      continue;
    }
    partners[index] = open.front();
    partners[open.front()] = index;
    open.pop_front();
  }
  return partners;
}

std::vector<bool> BlockScript::used_flags() const {
  std::vector<bool> used(isa::flag_count);
  for (const Action& action : actions) {
    if (action.is_sync() && action.instruction.is_flag()) used[action.instruction.flag] = true;
  }
  return used;
}

Script Script::copy_of(std::vector<BlockScript> chosen) const {
  Script other;
  other.arenas_.insert(other.arenas_.begin(), arenas_.begin(), arenas_.end());
  other.blocks = std::move(chosen);
  other.longest_block = longest_block;
  return other;
}

Script Script::sample() const {
  Script one = copy_of({longest()});
  one.longest_block = 0;
  one.blocks[0].place = {};
  for (Action& action : one.blocks[0].actions) {
    if (action.is(isa::Form::signal_cores) || action.is(isa::Form::wait_cores)) action.kind = Action::Kind::nothing;
  }
  return one;
}

void Script::drop_unanswered_waits() {
  using Rounds = std::map<std::pair<isa::Channel::Kind, uint64_t>, uint64_t>;
  // For each channel, how many blocks have sent their first signal, their second, and so on.
  std::map<Rounds::key_type, std::vector<uint32_t>> senders;
  for (const BlockScript& block : blocks) {
    Rounds rounds;
    for (const Action& action : block.actions) {
      const auto* signal = action.as<isa::SignalCores>();
      if (signal == nullptr) continue;
      std::vector<uint32_t>& counts = senders[{signal->channel.kind, signal->channel.key}];
      const uint64_t round = rounds[{signal->channel.kind, signal->channel.key}]++;
      ++(round < counts.size() ? counts[round] : counts.emplace_back());
    }
  }
  for (BlockScript& block : blocks) {
    const std::vector<size_t> partners = block.flag_partners();
    Rounds rounds;
    for (size_t index = 0; index < block.actions.size(); ++index) {
      Action& action = block.actions[index];
      bool is_answered = !action.is(isa::Form::wait_flag) || partners[index] != BlockScript::none;
      if (const auto* wait = action.as<isa::WaitCores>()) {
        const std::vector<uint32_t>& counts = senders[{wait->channel.kind, wait->channel.key}];
        const uint64_t round = rounds[{wait->channel.kind, wait->channel.key}]++;
        is_answered = round < counts.size() && counts[round] >= wait->channel.members;
      }
      if (!is_answered) action.kind = Action::Kind::nothing;
    }
  }
}

void Script::move_in_ub(Action& action, const std::function<uint32_t(uint32_t)>& shift) {
  isa::Instruction& instruction = action.instruction;
  const auto shift_of = [&](const isa::Access& access) {
    return access.space == isa::Space::ub ? shift(access.bytes.address) : 0;
  };
  if (!action.is_work() || std::ranges::none_of(instruction.accesses, shift_of)) return;
  const std::span<isa::Access> accesses = keep(instruction.accesses);
  for (isa::Access& access : accesses) access.bytes.address += shift_of(access);
  instruction.accesses = accesses;

  // Of the bodies, only a vector instruction's takes a time that depends on its addresses in UB.
  if (const auto* vector = action.as<isa::VectorInstruction>()) {
    isa::VectorInstruction& moved = keep_one(*vector);
    for (isa::VectorOperand* operand : {&moved.dst, &moved.src0, &moved.src1}) {
      operand->tensor.address += shift(operand->tensor.address);
    }
    instruction.body = &moved;
  }
}

}  // namespace aivsim::checker
