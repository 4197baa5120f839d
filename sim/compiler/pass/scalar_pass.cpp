// The LLVM pass. It runs before any optimisation, on device code only.
#include <llvm/ADT/SetVector.h>
#include <llvm/Passes/PassBuilder.h>
#if __has_include(<llvm/Plugins/PassPlugin.h>)
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include "sim/compiler/pass/bfloat_casts.h"
#include "sim/compiler/pass/device_view.h"
#include "sim/compiler/pass/flatten.h"
#include "sim/compiler/pass/host_constructors.h"
#include "sim/compiler/pass/raw_accesses.h"
#include "sim/compiler/pass/stack_frame.h"
#include "sim/compiler/pass/step_log.h"
#include "sim/compiler/pass/value_marks.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

using Annotations = std::map<std::string, std::vector<GlobalValue*>>;

/// The driver's annotations would keep every inline function alive, so this removes them.
Annotations take_annotations(Module& module) {
  Annotations marked;
  GlobalVariable* table = module.getNamedGlobal("llvm.global.annotations");
  if (table == nullptr) return marked;
  for (Value* row : table->getInitializer()->operands()) {
    auto* target = dyn_cast<GlobalValue>(cast<Constant>(row)->getOperand(0)->stripPointerCasts());
    const auto* text = cast<GlobalVariable>(cast<Constant>(row)->getOperand(1)->stripPointerCasts());
    const auto* characters = dyn_cast<ConstantDataArray>(text->getInitializer());
    if (target != nullptr && characters != nullptr) marked[characters->getAsCString().str()].push_back(target);
  }
  table->eraseFromParent();
  for (Function& function : module) function.removeDeadConstantUsers();
  return marked;
}

/// The functions that get a CodeFunction: the entries' bodies, and whatever device code is not inlined into them.
class Roots {
 public:
  Roots(Emitter& emitter, const std::vector<GlobalValue*>& device_functions) : emitter_(emitter) {
    for (Function& function : emitter.module) {
      if (function.getName().find("_ZN6aivsim7runtime9run_blockI") != 0) continue;
      for (Instruction* instruction : instructions_of(function)) {
        Function* body = llvm::isa<CallBase>(instruction) ? cast<CallBase>(instruction)->getCalledFunction() : nullptr;
        const DISubprogram* info = body != nullptr ? body->getSubprogram() : nullptr;
        if (info != nullptr && info->getName() == "operator()" && all.insert(body)) entries.insert(body);
      }
    }
    for (GlobalValue* marked : device_functions) {
      auto* function = dyn_cast<Function>(marked);
      if (function != nullptr && !function->isDeclaration() &&
          (function->hasExternalLinkage() || function->hasAddressTaken())) {
        all.insert(function);
      }
    }
    for (size_t next = 0; next < all.size(); ++next) {
      flatten(*all[next], emitter);
      add_callees(*all[next], true);
    }
  }

  SetVector<Function*> all;
  std::set<Function*> entries;

 private:
  /// An API may call back into the user's code.
  void add_callees(Function& caller, bool is_root) {
    for (Instruction* instruction : instructions_of(caller)) {
      for (Value* operand : instruction->operands()) {
        auto* callee = dyn_cast<Function>(operand->stripPointerCasts());
        if (callee == nullptr || callee->isDeclaration()) continue;
        const Owner owner = emitter_.origins.owner_of(*callee);
        if (owner == Owner::api) {
          if (searched_.insert(callee).second) add_callees(*callee, false);
        } else if (is_root || owner == Owner::user) {
          all.insert(callee);
        }
      }
    }
  }

  Emitter& emitter_;
  std::set<Function*> searched_;
};

/// The optimiser's time grows with the square of a function's size, and above this it outweighs any run.
constexpr unsigned most_optimised_instructions = 100000;

void leave_unoptimised(Function& function) {
  if (function.isDeclaration() || function.hasFnAttribute(Attribute::AlwaysInline)) return;
  function.removeFnAttr(Attribute::OptimizeForSize);
  function.addFnAttr(Attribute::OptimizeNone);
  function.addFnAttr(Attribute::NoInline);
}

struct ScalarPass : PassInfoMixin<ScalarPass> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) {
    Emitter emitter(module);
    Annotations marked = take_annotations(module);
    if (marked.count(device_half_mark) != 0) {
      std::vector<GlobalValue*> device_code = marked[entry_mark];
      append_range(device_code, marked[device_mark]);
      drop_host_constructors(module, device_code);
    }
    GmVariables gm_variables(marked[gm_mark], emitter);
    erase_if(marked[device_mark], [&](GlobalValue* function) { return is_contained(marked[entry_mark], function); });
    const Roots roots(emitter, marked[device_mark]);

    std::vector<OpList> lists;
    std::vector<Rejected> rejected = unit_facts.rejected;
    std::set<Place> bfloat_casts;
    {
      DeviceView views(emitter, analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager());
      for (Function* root : roots.all) {
        gm_variables.redirect(*root);
        expose_addresses(*root, emitter, roots.entries.count(root) != 0);
        Function& view = views.of(*root);
        lists.push_back(list_ops(view, emitter));
        if (const std::optional<Rejected> too_large = check_stack_frame(view, emitter)) rejected.push_back(*too_large);
        bfloat_casts.merge(bfloat_casts_in(view, emitter));
      }
    }
    erase_if(rejected,
             [&](const Rejected& each) { return each.is_bfloat_cast && bfloat_casts.count(each.place) == 0; });
    for (size_t index = 0; index < lists.size(); ++index) {
      Function& root = *roots.all[index];
      const bool reports = roots.entries.empty() || roots.entries.count(&root) != 0;
      lower_raw_accesses(root, emitter);
      const Prologue prologue = add_prologue(root, lists[index], reports ? rejected : std::vector<Rejected>(), emitter);
      follow_marks(root, emitter, prologue.mark_window);
      log_steps(root, lists[index], prologue, emitter);
    }
    for (Function& function : module) {
      if (unit_facts.for_debugger || function.getInstructionCount() > most_optimised_instructions)
        leave_unoptimised(function);
    }
    return PreservedAnalyses::none();
  }
};

}  // namespace
}  // namespace aivsim::compiler

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "aivsim", "1", [](llvm::PassBuilder& builder) {
            builder.registerPipelineStartEPCallback([](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
              passes.addPass(aivsim::compiler::ScalarPass());
            });
          }};
}
