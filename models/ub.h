// One core's Unified Buffer: its contents, and its banks.
#pragma once

#include <systemc>
#include <utility>

#include "models/bank_conflicts.h"

namespace aivsim::models {

class BufferAccess : public virtual sc_core::sc_interface {
 public:
  virtual isa::UbMemory& memory() = 0;
  virtual const BankUse& banks_for(const isa::VectorInstruction& instruction) = 0;
  /// Its bytes outlast a block, as on the device, but count as unwritten.
  virtual void begin_block() = 0;
};

class UnifiedBuffer final : public BufferAccess, public sc_core::sc_module {
 public:
  UnifiedBuffer(const sc_core::sc_module_name& name, uint8_t* bytes) : sc_module(name), memory_(bytes) {}

  isa::UbMemory& memory() override { return memory_; }

  void begin_block() override {
    if (!std::exchange(powered_, true)) memory_.poison();
    memory_.forget();
  }
  void power_off() { powered_ = false; }

  /// Remembers recent answers, since a loop asks the same for every tile.
  const BankUse& banks_for(const isa::VectorInstruction& instruction) override {
    const Shape shape{walk_of(instruction.dst), walk_of(instruction.src0), walk_of(instruction.src1),
                      instruction.repeats};
    const uint64_t hash = (shape[0] + 3 * shape[1] + 7 * shape[2] + shape[3]) * 0x9E3779B97F4A7C15;
    auto& [known_shape, use] = known_[hash >> 56];
    if (known_shape != shape) {
      known_shape = shape;
      use = bank_use(instruction);
    }
    return use;
  }

 private:
  using Shape = std::array<uint64_t, 4>;

  static uint64_t walk_of(const isa::VectorOperand& operand) {
    return operand.tensor.address / isa::block_bytes ^ uint64_t { operand.blocks } << 16 ^
           uint64_t { operand.block_stride } << 24 ^ uint64_t { operand.repeat_stride } << 44;
  }

  bool powered_ = false;
  std::array<std::pair<Shape, BankUse>, 256> known_{};
  isa::UbMemory memory_;
};

}  // namespace aivsim::models
