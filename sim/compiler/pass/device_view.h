// A copy of a function that never runs, optimised roughly as the device's compiler would. Cycles come from this copy,
// so they depend neither on the checks in the code that runs nor on how that is optimised.
#pragma once

#include <llvm/IR/PassManager.h>

#include <optional>

#include "sim/compiler/pass/emitter.h"

namespace aivsim::compiler {

/// Placeholders. A step's number ties the copy to the original; the accesses are GetValue and SetValue.
inline constexpr const char* step_placeholder = "aivsim.step";
inline constexpr const char* load_placeholder = "aivsim.load";
inline constexpr const char* store_placeholder = "aivsim.store";

/// The optimiser keeps an instruction's column through most changes, so this one marks an API's code.
inline constexpr unsigned api_column = 65535;

bool calls(const llvm::Instruction& instruction, llvm::StringRef name);
/// The number, if this is a step's placeholder.
std::optional<uint32_t> step_of(const llvm::Instruction& instruction);
/// Whether an instruction of the copy is the kernel's own, and not part of an API.
bool is_kernels_own(const llvm::Instruction& instruction);
/// Whether it fills a local table from a constant, which a compiler reads in place.
bool copies_constant(const llvm::Instruction& instruction);

class DeviceView {
 public:
  DeviceView(Emitter& emitter, llvm::FunctionAnalysisManager& analyses);
  ~DeviceView();
  DeviceView(const DeviceView&) = delete;
  DeviceView& operator=(const DeviceView&) = delete;

  /// Puts a placeholder wherever a step may begin in `function`, and returns the copy. It lives as long as this.
  llvm::Function& of(llvm::Function& function);

 private:
  void place_steps(llvm::Function& function);
  llvm::Function& copy_of(llvm::Function& function);
  llvm::Function& simplified_api(llvm::Function& api);
  void open_apis(llvm::Function& copy);
  void pass_element_by_value(llvm::CallBase& call, bool is_store);
  void hoist_invariants(llvm::Function& copy);
  void optimise(llvm::Function& copy, llvm::StringRef pipeline);
  llvm::FunctionCallee placeholder(llvm::StringRef name);

  Emitter& emitter_;
  llvm::FunctionAnalysisManager& analyses_;
  std::map<llvm::Function*, llvm::Function*> apis_;
  std::vector<llvm::Function*> copies_;
};

}  // namespace aivsim::compiler
