// The record that travels from Scalar through a pipe, and that observers see.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "isa/dma.h"
#include "isa/site.h"
#include "isa/sync.h"
#include "isa/vector/instruction.h"

namespace aivsim::isa {

/// Program order on one core within one launch, counting from 1.
using InstructionId = uint64_t;
inline constexpr InstructionId no_instruction = 0;

/// GetValue or SetValue, or the same through a pointer. Its one access says where.
struct ScalarAccess {
  /// Whether it goes through the data cache, as GM accesses usually do.
  bool cached = false;
};

/// The arithmetic and branches of one source line, between two other instructions.
struct ScalarCode {};

/// Which body an instruction has. Syncs come first, and of those the ones that need only a head.
enum class Form : uint8_t {
  set_flag,
  wait_flag,
  barrier,
  signal_cores,
  wait_cores,
  scalar_access,
  scalar_code,
  dma,
  vector
};

constexpr Form form_of(const SetFlag*) { return Form::set_flag; }
constexpr Form form_of(const WaitFlag*) { return Form::wait_flag; }
constexpr Form form_of(const Barrier*) { return Form::barrier; }
constexpr Form form_of(const SignalCores*) { return Form::signal_cores; }
constexpr Form form_of(const WaitCores*) { return Form::wait_cores; }
constexpr Form form_of(const ScalarAccess*) { return Form::scalar_access; }
constexpr Form form_of(const ScalarCode*) { return Form::scalar_code; }
constexpr Form form_of(const Dma*) { return Form::dma; }
constexpr Form form_of(const VectorInstruction*) { return Form::vector; }

/// What every instruction has. It says all about a flag or a barrier, and most instructions are those.
struct InstructionHead {
  InstructionId id = no_instruction;
  SiteId site = no_site;
  /// Which of the block's calls from that site issued it, counting from 1.
  uint32_t turn = 0;
  Form form = Form::barrier;
  Pipe pipe = Pipe::scalar;
  Origin origin = Origin::user;
  /// False while its accesses are only a bound, until it has run.
  bool exact = true;
  /// Of a set or a wait: Flag::index.
  uint32_t flag = 0;

  bool is_flag() const { return form <= Form::wait_flag; }
  bool is_sync() const { return form < Form::scalar_access; }
  bool has_body() const { return form > Form::barrier; }
};

/// A view: the body and the accesses belong to whoever shows it.
struct Instruction : InstructionHead {
  const void* body = nullptr;
  std::span<const Access> accesses;

  template <typename Body>
  const Body* as() const {
    if (form != form_of(static_cast<const Body*>(nullptr))) return nullptr;
    if constexpr (std::is_same_v<Body, SetFlag> || std::is_same_v<Body, WaitFlag>) {
      return &for_each_flag<Body>[flag];
    } else if constexpr (std::is_same_v<Body, Barrier>) {
      return &for_each_pipe[index_of(pipe)];
    } else {
      return static_cast<const Body*>(body);
    }
  }

  /// Calls `visit` with the body, if `has_body`.
  template <typename Visit>
  void visit_body(const Visit& visit) const {
    if (form == Form::dma) return visit(*as<Dma>());
    if (form == Form::vector) return visit(*as<VectorInstruction>());
    if (form == Form::scalar_access) return visit(*as<ScalarAccess>());
    if (form == Form::scalar_code) return visit(*as<ScalarCode>());
    if (form == Form::signal_cores) return visit(*as<SignalCores>());
    if (form == Form::wait_cores) return visit(*as<WaitCores>());
  }

 private:
  template <typename Body>
  static constexpr auto for_each_flag = [] {
    std::array<Body, flag_count> bodies;
    for (size_t index = 0; index < flag_count; ++index) bodies[index] = {Flag::from_index(index)};
    return bodies;
  }();
  static constexpr std::array<Barrier, pipe_count> for_each_pipe{
      {{Pipe::scalar}, {Pipe::mte2}, {Pipe::vector}, {Pipe::mte3}}};
};

/// An instruction that outlives its showing. Copies share the body and the accesses.
class KeptInstruction : public Instruction {
 public:
  KeptInstruction() = default;
  KeptInstruction(const Instruction& shown);

 private:
  std::shared_ptr<const void> storage_;
};

/// As in HardEvent: "MTE2_V".
std::string event_name(Pipe from, Pipe to);

/// The device's name for it: "vadd", "copy_gm_to_ubuf", "set_flag".
std::string_view mnemonic_of(const Instruction& instruction);

}  // namespace aivsim::isa
