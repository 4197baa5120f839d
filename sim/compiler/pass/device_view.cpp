#include "sim/compiler/pass/device_view.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "sim/compiler/pass/flatten.h"
#include "sim/compiler/pass/reshape.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

void mark_as_apis(Instruction& instruction) {
  const DILocation* at = instruction.getDebugLoc().get();
  if (at == nullptr) return;
  instruction.setDebugLoc(
      DILocation::get(at->getContext(), at->getLine(), api_column, at->getScope(), at->getInlinedAt()));
}

bool points_at_api_object(Value* address) {
  while (llvm::isa<BitCastInst>(address)) address = cast<BitCastInst>(address)->getOperand(0);
  if (const auto* variable = dyn_cast<AllocaInst>(address)) return is_api_type(variable->getAllocatedType());
  const auto* member = dyn_cast<GetElementPtrInst>(address);
  return member != nullptr && is_api_type(member->getResultElementType());
}

bool may_be_observed(Instruction& instruction) {
  if (Value* address = getLoadStorePointerOperand(&instruction)) return is_raw(address);
  return llvm::isa<CallBase>(instruction) &&
         (!llvm::isa<IntrinsicInst>(instruction) || llvm::isa<MemIntrinsic>(instruction));
}

bool only_computes(const Function& callee) {
  const StringRef name = callee.getName();
  return name == "sqrt" || name == "sqrtf" || name.contains("frame11block_index") ||
         name.contains("frame11block_count") || name.contains("frame15element_address");
}

}  // namespace

bool calls(const Instruction& instruction, StringRef name) {
  const auto* call = dyn_cast<CallBase>(&instruction);
  return call != nullptr && call->getCalledOperand()->getName() == name;
}

std::optional<uint32_t> step_of(const Instruction& instruction) {
  if (!calls(instruction, step_placeholder)) return std::nullopt;
  const auto* number = dyn_cast<ConstantInt>(instruction.getOperand(0));
  return number != nullptr ? std::optional<uint32_t>(number->getZExtValue()) : std::nullopt;
}

bool is_kernels_own(const Instruction& instruction) {
  const DebugLoc& at = instruction.getDebugLoc();
  return at && at.getLine() != 0 && at.getCol() != api_column;
}

bool copies_constant(const Instruction& instruction) {
  const auto* copy = dyn_cast<MemTransferInst>(&instruction);
  const auto* source = copy != nullptr ? dyn_cast<GlobalVariable>(base_of(copy->getRawSource())) : nullptr;
  return source != nullptr && source->isConstant();
}

DeviceView::DeviceView(Emitter& emitter, FunctionAnalysisManager& analyses) : emitter_(emitter), analyses_(analyses) {}

DeviceView::~DeviceView() {
  for (Function* copy : copies_) {
    analyses_.clear(*copy, copy->getName());
    copy->dropAllReferences();
  }
  for (Function* copy : copies_) copy->eraseFromParent();
}

FunctionCallee DeviceView::placeholder(StringRef name) {
  FunctionCallee callee = emitter_.module.getOrInsertFunction(name, FunctionType::get(emitter_.word, true));
  auto* function = cast<Function>(callee.getCallee());
  function->setOnlyAccessesInaccessibleMemory();
  for (const auto kind : {Attribute::NoUnwind, Attribute::WillReturn, Attribute::NoMerge}) function->addFnAttr(kind);
  if (name == step_placeholder) function->addFnAttr(Attribute::NoDuplicate);
  return callee;
}

void DeviceView::place_steps(Function& function) {
  const FunctionCallee step = placeholder(step_placeholder);
  uint32_t count = 0;
  for (BasicBlock& block : function) {
    bool is_due = true;
    for (Instruction& instruction : block) {
      if (llvm::isa<PHINode>(instruction) || llvm::isa<AllocaInst>(instruction) ||
          llvm::isa<DbgInfoIntrinsic>(instruction))
        continue;
      if (is_due) IRBuilder<>(&instruction).CreateCall(step, emitter_.number(count++));
      is_due = may_be_observed(instruction);
    }
  }
}

Function& DeviceView::copy_of(Function& function) {
  ValueToValueMapTy copied;
  Function& copy = *copies_.emplace_back(CloneFunction(&function, copied));
  copy.setComdat(nullptr);
  copy.removeFnAttr(Attribute::OptimizeNone);
  for (Instruction* instruction : instructions_of(copy)) {
    if (llvm::isa<DbgInfoIntrinsic>(instruction)) instruction->eraseFromParent();
  }
  return copy;
}

void DeviceView::optimise(Function& copy, StringRef pipeline) {
  FunctionPassManager passes;
  cantFail(PassBuilder().parsePassPipeline(passes, pipeline));
  analyses_.invalidate(copy, PreservedAnalyses::none());
  passes.run(copy, analyses_);
}

// The library takes the element's address, which would hide what depends on what.
void DeviceView::pass_element_by_value(CallBase& call, bool is_store) {
  const auto is_element = [](Value* argument) { return llvm::isa<AllocaInst>(base_of(argument)); };
  const auto* const element = find_if(call.args(), is_element);
  if (element == call.arg_end()) return;
  IRBuilder<> builder(&call);
  Type* type = builder.getIntNTy(8 * std::min<uint64_t>(emitter_.bytes_of(*cast<AllocaInst>(base_of(*element))), 8));
  Value* address = Emitter::typed(builder, *element, type);
  SmallVector<Value*> operands(make_filter_range(call.args(), std::not_fn(is_element)));
  if (is_store) operands.push_back(builder.CreateLoad(type, address));
  Value* access = builder.CreateCall(placeholder(is_store ? store_placeholder : load_placeholder), operands);
  if (!is_store) builder.CreateStore(builder.CreateTrunc(access, type), address);
  call.eraseFromParent();
}

void DeviceView::open_apis(Function& copy) {
  for (Instruction* instruction : instructions_of(copy)) {
    auto* call = dyn_cast<CallBase>(instruction);
    Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee == nullptr) continue;
    const Role role = emitter_.origins.role_of(callee);
    const bool is_store = callee->getName().contains("frame9set_value");
    if (auto* bulk = dyn_cast<MemIntrinsic>(call)) {
      if (points_at_api_object(bulk->getRawDest()) || points_at_api_object(bulk->getArgOperand(1))) mark_as_apis(*bulk);
    } else if (role == Role::conversion || only_computes(*callee)) {
      call->setDoesNotAccessMemory();
      call->setDoesNotThrow();
      call->addFnAttr(Attribute::WillReturn);
    } else if (role == Role::library && (is_store || callee->getName().contains("frame9get_value"))) {
      pass_element_by_value(*call, is_store);
    } else if (role == Role::api || (role == Role::code && copy.getSubprogram() == nullptr)) {
      mark_as_apis(*call);
      call->setCalledFunction(&simplified_api(*callee));
      InlineFunctionInfo info;
      if (call->getCalledFunction() != &copy) InlineFunction(*call, info);
    }
  }
}

Function& DeviceView::simplified_api(Function& api) {
  const auto [known, added] = apis_.try_emplace(&api);
  if (added) {
    Function& copy = *(known->second = &copy_of(api));
    stripDebugInfo(copy);
    remove_exception_paths(copy);
    open_apis(copy);
    optimise(copy, "sroa,early-cse,simplifycfg");
  }
  return *known->second;
}

// LLVM moves no division out of a loop that may not run. The copy never runs, so here all can move.
void DeviceView::hoist_invariants(Function& copy) {
  const LoopInfo& loops = analyses_.getResult<LoopAnalysis>(copy);
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&copy)) {
    for (Instruction& instruction : make_early_inc_range(*block)) {
      if (instruction.isTerminator() || llvm::isa<PHINode>(instruction) || instruction.mayReadOrWriteMemory()) continue;
      for (const Loop* loop = loops.getLoopFor(block); loop != nullptr; loop = loop->getParentLoop()) {
        if (loop->getLoopPreheader() == nullptr || !loop->hasLoopInvariantOperands(&instruction)) break;
        instruction.moveBefore(loop->getLoopPreheader()->getTerminator());
      }
    }
  }
}

// These passes duplicate no code, and change little between versions of LLVM.
Function& DeviceView::of(Function& function) {
  place_steps(function);
  Function& copy = copy_of(function);
  open_apis(copy);
  optimise(copy, "sroa,early-cse,sccp,simplifycfg,sroa,early-cse<memssa>,adce");
  while (empty_short_arms(copy)) optimise(copy, "simplifycfg");
  optimise(copy, "loop-simplify");
  hoist_invariants(copy);
  optimise(copy, "loop-mssa(licm),instsimplify,early-cse");
  settle_comparisons(copy, analyses_);
  do {
    optimise(copy, "sccp,simplifycfg,sroa,early-cse<memssa>,adce,loop-simplify,lcssa");
  } while (unroll_constant_loops(copy, analyses_));
  hoist_invariants(copy);
  return copy;
}

}  // namespace aivsim::compiler
