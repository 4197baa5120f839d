// Where the undefined bytes of one core's UB come from. It works only while an instruction spreads such bytes.
#pragma once

#include <optional>
#include <vector>

#include "isa/diagnostic.h"
#include "isa/instruction.h"

namespace aivsim::models {

class UnwrittenOrigins {
 public:
  void begin_block();

  /// These bytes of UB now derive from `origin`.
  void mark(const isa::Footprint& bytes, const std::optional<isa::UnwrittenBytes>& origin);
  /// Call after a vector instruction has left undefined bytes.
  void follow(const isa::Instruction& instruction, const isa::UbMemory& ub);
  /// `read` is an access of `instruction`, whose byte at `address` is undefined.
  std::optional<isa::UnwrittenBytes> origin_of(const isa::InstructionHead& instruction, const isa::Access& read,
                                               uint64_t address, const isa::UbMemory& ub) const;

  /// That of the last undefined value that Scalar has loaded, in order to store it elsewhere.
  std::optional<isa::UnwrittenBytes> in_scalar;

 private:
  /// Else an index into `origins_`, from 1.
  static constexpr uint16_t never_written = 0, unknown = UINT16_MAX;

  uint16_t number_of(const isa::UnwrittenBytes& origin);

  /// For each 32 bytes. Empty until something is marked.
  std::vector<uint16_t> numbers_;
  std::vector<isa::UnwrittenBytes> origins_;
};

}  // namespace aivsim::models
