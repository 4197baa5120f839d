#include "sim/compiler/pass/op_list.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "sim/compiler/pass/device_view.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

using ::aivsim::isa::CodeOp;
using ::aivsim::isa::OpKind;
using Kinds = SmallVector<OpKind, 4>;

/// A member that is reached through a pointer in a variable, such as `tiling_->rows`, counts as a variable too.
bool is_on_stack(Value* address) {
  auto* pointer = dyn_cast<LoadInst>(address->stripInBoundsConstantOffsets());
  return !is_raw(address) || (pointer != nullptr && !is_raw(pointer->getPointerOperand()));
}

OpKind load_from(Value* address) { return is_on_stack(address) ? OpKind::stack_load : OpKind::load; }
OpKind store_to(Value* address) { return is_on_stack(address) ? OpKind::stack_store : OpKind::store; }

/// A constant makes a shift of a product or a quotient, or else a product of a quotient.
Kinds kinds_of_scaling(const Instruction& instruction) {
  const unsigned opcode = instruction.getOpcode();
  const auto* constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
  if (opcode == Instruction::Mul && constant == nullptr) constant = dyn_cast<ConstantInt>(instruction.getOperand(0));
  const bool shifts = constant != nullptr && constant->getValue().isPowerOf2();
  if (opcode == Instruction::Mul) return {shifts ? OpKind::simple : OpKind::multiply};
  if (constant == nullptr) return {OpKind::divide};
  if (shifts) return Kinds(opcode == Instruction::SDiv || opcode == Instruction::SRem ? 3 : 1, OpKind::simple);
  if (opcode == Instruction::UDiv || opcode == Instruction::SDiv) return {OpKind::multiply, OpKind::simple};
  return {OpKind::multiply, OpKind::simple, OpKind::multiply, OpKind::simple};
}

Kinds kinds_of_intrinsic(const IntrinsicInst& call) {
  if (copies_constant(call)) return {};
  if (const auto* copy = dyn_cast<MemTransferInst>(&call))
    return {load_from(copy->getRawSource()), store_to(copy->getRawDest())};
  if (const auto* fill = dyn_cast<MemSetInst>(&call)) return {store_to(fill->getRawDest())};
  if (call.getIntrinsicID() == Intrinsic::sqrt) return {OpKind::square_root};
  if (call.getIntrinsicID() == Intrinsic::fma || call.getIntrinsicID() == Intrinsic::fmuladd)
    return {OpKind::float_arithmetic};
  const bool computes = call.getType()->isIntegerTy() || call.getType()->isFloatingPointTy();
  return computes && call.getIntrinsicID() != Intrinsic::expect ? Kinds{OpKind::simple} : Kinds{};
}

/// The end of a scope or of `a && b` branches on constants that earlier branches chose, and a compiler jumps straight
/// on.
bool is_threaded(const Value* condition) {
  if (const auto* test = dyn_cast<ICmpInst>(condition); test != nullptr && llvm::isa<Constant>(test->getOperand(1))) {
    condition = test->getOperand(0);
  }
  const auto* choice = dyn_cast<PHINode>(condition);
  return choice != nullptr &&
         all_of(choice->incoming_values(), [](Value* value) { return llvm::isa<Constant>(value); });
}

/// A product that only a sum uses becomes part of a multiply-add, which has room for one.
bool is_fused(const Value* value) {
  const auto* product = dyn_cast<Instruction>(value);
  if (product == nullptr || product->getOpcode() != Instruction::FMul || !product->hasOneUse()) return false;
  const Instruction* sum = product->user_back();
  const bool adds = sum->getOpcode() == Instruction::FAdd || sum->getOpcode() == Instruction::FSub;
  return adds && sum->getParent() == product->getParent() &&
         (sum->getOperand(1) == product || !is_fused(sum->getOperand(1)));
}

/// Registers have 64 bits, so a 32-bit result that may have wrapped is cut to size before it serves as an index.
bool widens_result(const Instruction& instruction) {
  if (instruction.getOpcode() != Instruction::ZExt || !instruction.getType()->isIntegerTy(64)) return false;
  const auto* result = dyn_cast<OverflowingBinaryOperator>(instruction.getOperand(0));
  return result != nullptr && llvm::isa<Instruction>(result) && is_kernels_own(*cast<Instruction>(result));
}

/// A constant that is added to a 64-bit index becomes the offset of the load or store.
bool is_offset(const Instruction& sum) {
  const auto makes_address = [](const User* user) {
    return llvm::isa<GetElementPtrInst>(user) ||
           (llvm::isa<BinaryOperator>(user) && !is_kernels_own(*cast<Instruction>(user)));
  };
  return sum.getType()->isIntegerTy(64) && llvm::isa<Constant>(sum.getOperand(1)) && all_of(sum.users(), makes_address);
}

/// Each needs the one before it. Other changes of width, and addresses, fold into their neighbours.
Kinds kinds_of_own(Instruction& instruction) {
  switch (instruction.getOpcode()) {
    case Instruction::Add:
      return is_offset(instruction) ? Kinds{} : Kinds{OpKind::simple};
    case Instruction::Mul:
    case Instruction::UDiv:
    case Instruction::SDiv:
    case Instruction::URem:
    case Instruction::SRem:
      return kinds_of_scaling(instruction);
    case Instruction::FCmp:  // A subtraction.
    case Instruction::FAdd:
    case Instruction::FSub:
    case Instruction::FMul:
      return is_fused(&instruction) ? Kinds{} : Kinds{OpKind::float_arithmetic};
    case Instruction::FDiv:
    case Instruction::FRem:
      return {OpKind::float_divide};
    case Instruction::FPToSI:
    case Instruction::FPToUI:
    case Instruction::SIToFP:
    case Instruction::UIToFP:
      return {OpKind::convert};
    case Instruction::Load:
      return {load_from(instruction.getOperand(0))};
    case Instruction::Store:
      return {store_to(instruction.getOperand(1))};
    case Instruction::Br:
    case Instruction::Switch:
      return instruction.getNumSuccessors() > 1 && !is_threaded(instruction.getOperand(0)) ? Kinds{OpKind::branch}
                                                                                           : Kinds{};
    default:
      const bool computes = instruction.isBinaryOp() || instruction.isUnaryOp() || llvm::isa<CmpInst>(instruction) ||
                            llvm::isa<SelectInst>(instruction);
      return computes && !is_threaded(&instruction) ? Kinds{OpKind::simple} : Kinds{};
  }
}

bool ends_in_api(const BasicBlock& block) {
  return block.getTerminator()->getDebugLoc() && block.getTerminator()->getDebugLoc().getCol() == api_column;
}

class OpLister {
 public:
  OpLister(Function& view, Emitter& emitter) : emitter_(emitter) {
    SmallVector<std::pair<const BasicBlock*, const BasicBlock*>> back_edges;
    FindFunctionBackedges(view, back_edges);
    for (const auto& edge : back_edges) loop_heads_.insert(edge.second);
    const DominatorTree dominators(view);
    const LoopInfo loops(dominators);
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&view)) {
      const Loop* loop = loops.getLoopFor(block);
      if (loop != nullptr && loop->isLoopExiting(block)) loop_tests_.insert(block->getTerminator());
      for (const Instruction& each : *block) {
        if (const std::optional<uint32_t> step = step_of(each)) ++step_copies_[*step];
      }
      // Branches inside an API are not the kernel's, so its block goes on behind them.
      const DomTreeNode* above = dominators.getNode(block)->getIDom();
      const bool has_step = any_of(*block, [](const Instruction& each) { return step_of(each).has_value(); });
      const bool goes_on =
          above != nullptr && (!has_step || (loop_heads_.count(block) == 0 && ends_in_api(*above->getBlock())));
      if (!goes_on) runs_.emplace_back();
      const size_t run = goes_on ? run_of_[above->getBlock()] : runs_.size() - 1;
      runs_[run_of_[block] = run].push_back(block);
    }
  }

  OpList list() {
    for (const std::vector<BasicBlock*>& run : runs_) list_run(run);
    return std::move(list_);
  }

 private:
  /// The latest ops that a value waits for, as indices into the list.
  using Sources = SmallVector<size_t, 4>;

  void list_run(const std::vector<BasicBlock*>& run) {
    first_op_ = after_call_ = list_.ops.size();
    sources_.clear();
    first_readers_.clear();
    step_is_over_ = true;
    for (BasicBlock* block : run) {
      for (Instruction& instruction : *block) {
        if (const std::optional<uint32_t> step = step_of(instruction)) {
          if (std::exchange(step_is_over_, false)) step_ = *step;
        } else {
          add(instruction);
        }
      }
    }
    // Even an empty loop takes time, or it could never reach the limit.
    if (list_.ops.size() == first_op_ && loop_heads_.count(run.front()) != 0 && !step_is_over_) {
      add_op(OpKind::loop_branch, *run.front()->getTerminator(), {});
    }
  }

  Kinds kinds_of(Instruction& instruction) {
    if (calls(instruction, load_placeholder)) return {OpKind::load};
    if (calls(instruction, store_placeholder)) return {OpKind::store};
    const auto* call = dyn_cast<CallBase>(&instruction);
    if (call != nullptr && !llvm::isa<IntrinsicInst>(call) && !call->doesNotAccessMemory()) return {OpKind::call};
    if (widens_result(instruction)) return {OpKind::simple};
    if (!is_kernels_own(instruction)) return {};
    if (loop_tests_.count(&instruction) != 0 && !is_threaded(instruction.getOperand(0))) return {OpKind::loop_branch};
    if (call == nullptr) return kinds_of_own(instruction);
    if (const auto* intrinsic = dyn_cast<IntrinsicInst>(call)) return kinds_of_intrinsic(*intrinsic);
    if (all_of(call->args(), [](Value* argument) { return llvm::isa<Constant>(argument); })) return {};
    const StringRef name = call->getCalledOperand()->getName();
    if (emitter_.origins.role_of(*call) != Role::conversion)
      return name.contains("sqrt") ? Kinds{OpKind::square_root} : Kinds{};
    return name.contains("rounded_to_odd") ? Kinds{} : Kinds{OpKind::convert};
  }

  void add(Instruction& instruction) {
    Sources sources;
    for (const Value* operand : instruction.operands()) {
      if (const auto known = sources_.find(operand); known != sources_.end()) sources.append(known->second);
    }
    sort(sources, std::greater<>());
    sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
    sources.truncate(std::min(sources.size(), std::size(CodeOp().needs)));

    for (const OpKind kind : kinds_of(instruction)) {
      for (const Value* operand : instruction.operands()) {
        if (llvm::isa<PHINode>(operand)) first_readers_.try_emplace(operand, list_.ops.size());
      }
      // A call only waits for what came before it.
      if (kind != OpKind::call || list_.ops.size() > after_call_) add_op(kind, instruction, sources);
      if (kind == OpKind::call) after_call_ = list_.ops.size();
      sources = kind == OpKind::call ? Sources{} : Sources{list_.ops.size() - 1};
      step_is_over_ |= kind == OpKind::call || kind == OpKind::load || kind == OpKind::store;
    }
    for (const User* user : instruction.users()) {
      if (!is_used_later(instruction, *cast<Instruction>(user))) continue;
      for (const size_t source : sources) pass_on(source, *cast<Instruction>(user));
    }
    if (!sources.empty()) sources_[&instruction] = sources;
    const auto* call = dyn_cast<CallBase>(&instruction);
    list_.calls_noinline |= call != nullptr && call->isNoInline() && is_kernels_own(instruction) &&
                            emitter_.origins.role_of(*call) != Role::library;
  }

  /// The next round need not wait for a value before the op that reads it.
  void pass_on(size_t source, const Instruction& user) {
    const auto reader = first_readers_.find(&user);
    if (reader == first_readers_.end() || loop_heads_.count(user.getParent()) == 0) {
      list_.ops[source].outlives_block = true;
    } else if (reader->second <= source) {
      list_.ops[source].feeds_back = std::min<size_t>(source - reader->second + 1, UINT16_MAX);
    }
  }

  bool is_used_later(const Instruction& value, const Instruction& user) {
    const size_t run = run_of_[value.getParent()];
    return run_of_.lookup(user.getParent()) != run ||
           (llvm::isa<PHINode>(user) && user.getParent() == runs_[run].front());
  }

  void add_op(OpKind kind, const Instruction& instruction, const Sources& sources) {
    CodeOp op;
    op.kind = kind;
    op.starts_block = list_.ops.size() == first_op_;
    op.step = list_.steps.try_emplace(step_, list_.steps.size()).first->second;
    op.step_copies = std::clamp<uint32_t>(step_copies_[step_], 1, UINT16_MAX);
    const auto [place, added] = places_.try_emplace(emitter_.origins.place_of(instruction), list_.places.size());
    if (added) list_.places.push_back(place->first);
    op.place = place->second;
    for (size_t index = 0; index < sources.size(); ++index) {
      const size_t distance = list_.ops.size() - sources[index];
      op.needs[index] = distance <= UINT16_MAX ? distance : 0;
    }
    const auto* bulk = dyn_cast<MemIntrinsic>(&instruction);
    if (const auto* bytes = bulk != nullptr ? dyn_cast<ConstantInt>(bulk->getLength()) : nullptr) {
      op.repeats = std::clamp<uint64_t>((bytes->getZExtValue() + 7) / 8, 1, UINT16_MAX);
    }
    list_.ops.push_back(op);
  }

  Emitter& emitter_;
  /// Blocks that are scheduled as one.
  std::vector<std::vector<BasicBlock*>> runs_;
  DenseMap<const BasicBlock*, size_t> run_of_;
  std::set<const BasicBlock*> loop_heads_;
  std::set<const Instruction*> loop_tests_;
  std::map<uint32_t, uint32_t> step_copies_;
  OpList list_;
  std::map<Place, uint32_t> places_;

  // Of the run that is being listed.
  DenseMap<const Value*, Sources> sources_;
  /// For each phi, the first op that reads it.
  DenseMap<const Value*, size_t> first_readers_;
  size_t first_op_ = 0;
  size_t after_call_ = 0;
  uint32_t step_ = 0;
  bool step_is_over_ = true;
};

}  // namespace

OpList list_ops(Function& view, Emitter& emitter) { return OpLister(view, emitter).list(); }

}  // namespace aivsim::compiler
