// A kernel with its operands, which runs as a launch file's does, on whatever values Python gives it each time.
#pragma once

#include <memory>
#include <span>

#include "sim/launch/execution.h"
#include "sim/python/native/interface.h"
#include "sim/python/native/record.h"

namespace aivsim::python {

/// Where the bytes of one Buffer lie in GM.
struct Placement {
  /// None if the argument is absent or goes by value.
  std::optional<size_t> operand;
  uint64_t offset = 0;
  /// False for an output that starts as fresh GM.
  bool is_given = true;

  bool operator==(const Placement&) const = default;
};

class Call {
 public:
  /// Python gives one Buffer for each of `placements`.
  Call(std::string keywords, launch::Kernel kernel, std::vector<launch::Operand> operands,
       std::vector<Placement> placements);
  ~Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  const std::vector<launch::Operand>& operands() const { return operands_; }
  const std::vector<Placement>& placements() const { return placements_; }

  /// Copies in, launches, and copies out. Returns the launch if it has findings or did not finish, and else null.
  /// The caller holds the simulation's lock. Throws InputError.
  const RecordHandle* run(std::span<Buffer> buffers);

 private:
  void copy_in(std::span<const Buffer> buffers);
  void copy_out(std::span<Buffer> buffers) const;
  bool is_small() const;
  void give_up_memory();

  std::string keywords_;
  launch::Kernel kernel_;
  std::vector<launch::Operand> operands_;
  std::vector<Placement> placements_;
  std::optional<launch::Execution> execution_;
};

}  // namespace aivsim::python
