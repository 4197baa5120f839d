#include "sim/compiler/pass/reshape.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "sim/compiler/pass/device_view.h"

namespace aivsim::compiler {
using namespace llvm;
namespace {

constexpr size_t most_in_short_arm = 3;
/// Instructions after unrolling. The first is LLVM's threshold at -O3; the second keeps compiles quick.
constexpr size_t most_unrolled = 300;
constexpr size_t most_unrolled_by_pragma = 1200;

bool is_element_access(const Instruction& instruction) {
  return calls(instruction, load_placeholder) || calls(instruction, store_placeholder);
}

bool takes_time(const Instruction& instruction) {
  if (is_element_access(instruction)) return true;
  return is_kernels_own(instruction) && !step_of(instruction) && !instruction.isLifetimeStartOrEnd() &&
         !llvm::isa<PHINode, CastInst, GetElementPtrInst, BranchInst>(instruction);
}

bool only_computes(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallBase>(&instruction)) return call->doesNotAccessMemory();
  return !instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction);
}

/// One way from a branch to where both ways meet.
bool is_arm(const BasicBlock& block) {
  const BasicBlock* before = block.getSinglePredecessor();
  const BasicBlock* after = block.getSingleSuccessor();
  // The end of a scope that `continue` leaves is a switch with a third way, which is never taken.
  const auto is_taken = [](const BasicBlock* way) { return !llvm::isa<UnreachableInst>(way->front()); };
  if (before == nullptr || after == nullptr || count_if(successors(before), is_taken) != 2) return false;
  return any_of(successors(before), [&](const BasicBlock* other) {
    return other != &block && (other == after || other->getSingleSuccessor() == after);
  });
}

/// Those that a counter takes in the bodies of loops with constant bounds and a test at the top.
std::optional<ConstantRange> values_of(const SCEV& counter, ScalarEvolution& evolution) {
  if (const auto* constant = dyn_cast<SCEVConstant>(&counter)) return ConstantRange(constant->getAPInt());
  const auto* series = dyn_cast<SCEVAddRecExpr>(&counter);
  if (series == nullptr || series->getLoop()->getExitingBlock() != series->getLoop()->getHeader()) return std::nullopt;
  const auto* step = dyn_cast<SCEVConstant>(series->getStepRecurrence(evolution));
  const unsigned tests = evolution.getSmallConstantTripCount(series->getLoop());
  const std::optional<ConstantRange> start = values_of(*series->getStart(), evolution);
  if (step == nullptr || tests < 2 || !start || start->getBitWidth() < 32) return std::nullopt;
  const ConstantRange rounds(APInt(start->getBitWidth(), 0), APInt(start->getBitWidth(), tests - 1));
  return start->add(rounds.multiply(ConstantRange(step->getAPInt())));
}

/// 0 unless the loop is to be unrolled.
unsigned rounds_to_unroll(const Loop& loop, Function& view, FunctionAnalysisManager& analyses) {
  MDNode* hints = loop.getLoopID();
  const auto has_hint = [&](StringRef name) { return hints != nullptr && GetUnrollMetadata(hints, name) != nullptr; };
  // `#pragma nounroll` cannot be honoured: at -O1, clang gives its mark to every loop without a pragma.
  if (!loop.isInnermost()) return 0;
  size_t size = 1;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& each : *block) {
      const bool calls_out = llvm::isa<CallBase>(each) && !llvm::isa<IntrinsicInst>(each) && !only_computes(each);
      if (calls_out && !step_of(each) && !is_element_access(each)) return 0;
      size += takes_time(each) ? 1 : 0;
    }
  }
  const bool has_pragma = has_hint("llvm.loop.unroll.enable") || has_hint("llvm.loop.unroll.full");
  const unsigned rounds = analyses.getResult<ScalarEvolutionAnalysis>(view).getSmallConstantTripCount(&loop);
  return rounds * size <= (has_pragma ? most_unrolled_by_pragma : most_unrolled) ? rounds : 0;
}

}  // namespace

bool empty_short_arms(Function& view) {
  bool found = false;
  for (BasicBlock& block : view) {
    const auto body = make_range(block.begin(), block.getTerminator()->getIterator());
    const auto may_move = [](const Instruction& each) { return step_of(each) || only_computes(each); };
    if (body.empty() || !is_arm(block) || !all_of(body, may_move) ||
        static_cast<size_t>(count_if(body, takes_time)) > most_in_short_arm) {
      continue;
    }
    for (Instruction& instruction : make_early_inc_range(body)) {
      if (only_computes(instruction)) {
        instruction.moveBefore(block.getSinglePredecessor()->getTerminator());
      } else {
        instruction.eraseFromParent();
      }
    }
    found = true;
  }
  return found;
}

void settle_comparisons(Function& view, FunctionAnalysisManager& analyses) {
  const LoopInfo& loops = analyses.getResult<LoopAnalysis>(view);
  ScalarEvolution& evolution = analyses.getResult<ScalarEvolutionAnalysis>(view);
  for (BasicBlock& block : view) {
    auto* branch = dyn_cast<BranchInst>(block.getTerminator());
    auto* test = branch != nullptr && branch->isConditional() ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
    const Loop* loop = loops.getLoopFor(&block);
    if (test == nullptr || loop == nullptr || loop->isLoopExiting(&block) || !is_kernels_own(*test)) continue;
    const auto* limit = dyn_cast<ConstantInt>(test->getOperand(1));
    const auto* index = limit != nullptr ? dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(test->getOperand(0))) : nullptr;
    if (const std::optional<ConstantRange> values = index != nullptr ? values_of(*index, evolution) : std::nullopt) {
      const ConstantRange passing = ConstantRange::makeExactICmpRegion(test->getPredicate(), limit->getValue());
      if (passing.contains(*values) || passing.inverse().contains(*values)) {
        branch->setCondition(ConstantInt::getBool(test->getType(), passing.contains(*values)));
      }
    }
  }
}

bool unroll_constant_loops(Function& view, FunctionAnalysisManager& analyses) {
  LoopInfo& loops = analyses.getResult<LoopAnalysis>(view);
  std::vector<std::pair<Loop*, unsigned>> chosen;
  for (Loop* loop : loops.getLoopsInPreorder()) {
    if (const unsigned rounds = rounds_to_unroll(*loop, view, analyses)) chosen.emplace_back(loop, rounds);
  }
  // Each copy of a step runs as often as the others, which no other way of duplicating code promises.
  Function* step = view.getParent()->getFunction(step_placeholder);
  step->removeFnAttr(Attribute::NoDuplicate);
  bool found = false;
  for (const auto& [loop, rounds] : chosen) {
    UnrollLoopOptions options{};
    options.Count = rounds;
    options.Force = true;
    OptimizationRemarkEmitter remarks(&view, nullptr);
    found |= UnrollLoop(loop, options, &loops, &analyses.getResult<ScalarEvolutionAnalysis>(view),
                        &analyses.getResult<DominatorTreeAnalysis>(view), &analyses.getResult<AssumptionAnalysis>(view),
                        &analyses.getResult<TargetIRAnalysis>(view), &remarks, true) != LoopUnrollResult::Unmodified;
  }
  step->addFnAttr(Attribute::NoDuplicate);
  return found;
}

}  // namespace aivsim::compiler
