#include "sim/compiler/rules/device_rules.h"

#include <map>

#include "sim/compiler/rules/number_rules.h"

namespace aivsim::compiler {
namespace {

using clang::FunctionDecl;
using clang::Stmt;
using llvm::dyn_cast;

bool is_one_of(llvm::StringRef name, std::initializer_list<llvm::StringRef> names) {
  return llvm::is_contained(names, name);
}

std::string name_of(const FunctionDecl& function) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  const bool is_standard = (method != nullptr ? method->getParent()->isInStdNamespace() : function.isInStdNamespace());
  if (is_standard)
    return "`std::" + (method != nullptr ? method->getParent()->getNameAsString() : function.getNameAsString()) + "`";
  return "`" + function.getNameAsString() + "`";
}

bool is_lambda(const FunctionDecl& function) {
  const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
  return method != nullptr && method->getParent()->isLambda();
}

/// The compiler lets both sides call these.
bool needs_no_mark(const FunctionDecl& function) {
  return function.isConstexpr() || function.isImplicit() || function.isDefaulted() || is_lambda(function);
}

class RuleChecker {
 public:
  explicit RuleChecker(clang::ASTContext& context) : context_(context) {}

  void check_device_function(const FunctionDecl& declaration) {
    const FunctionDecl* function = declaration.getDefinition();
    if (function == nullptr || !states_.try_emplace(function, State::open).second) return;
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(function)) {
      for (const clang::CXXCtorInitializer* member : constructor->inits()) check_body(member->getInit(), false);
    }
    check_body(function->getBody(), false);
    states_[function] = State::checked;
  }

  void check_host_function(const FunctionDecl& function) {
    if (states_.count(&function) != 0 || needs_no_mark(function) || has_mark(function, device_mark) ||
        has_mark(function, entry_mark))
      return;
    if (!function.isUsed() && function.isInlined()) return;
    // It stands for code that the vendor's build writes for the device.
    if (function.getNameAsString() == "aivsim_project_entry") return;
    walk(function.getBody(), [&](const Stmt& statement) {
      const FunctionDecl* callee = callee_of(statement);
      if (callee != nullptr && !is_cpu_only(llvm::cast<clang::Expr>(statement)) && has_mark(*callee, device_mark) &&
          !has_mark(*callee, host_mark) && !has_mark(*callee, entry_mark) && !needs_no_mark(*callee) &&
          owner_of(*callee) == Owner::user) {
        reject(statement, "host code calls " + name_of(*callee) + ", which only the device has",
               "mark it `__host__ __aicore__`, or give the host a function of its own");
      }
      return true;
    });
  }

  std::vector<Rejected> rejected;

 private:
  enum class State { open, checked };

  bool is_cpu_only(const clang::Expr& expression) const {
    return !unit_facts.cpu_only.empty() && unit_facts.cpu_only.count(place_at(context_, expression.getExprLoc())) != 0;
  }

  void check_body(const Stmt* body, bool is_dead) {
    walk(body, [&](const Stmt& statement) {
      if (llvm::isa<clang::UnaryExprOrTypeTraitExpr, clang::CXXNoexceptExpr, clang::ConstantExpr>(statement))
        return false;
      if (const auto* branch = dyn_cast<clang::IfStmt>(&statement)) return check_branch(*branch, is_dead);
      if (const auto* lambda = dyn_cast<clang::LambdaExpr>(&statement); lambda != nullptr && lambda->isGenericLambda())
        return false;
      if (const auto* member = dyn_cast<clang::CXXDefaultInitExpr>(&statement)) check_body(member->getExpr(), is_dead);
      const auto* expression = dyn_cast<clang::Expr>(&statement);
      if (expression == nullptr || expression->isInstantiationDependent() || is_cpu_only(*expression)) return true;
      if (const std::optional<Rejected> fault = check_numbers(*expression, context_)) reject(statement, *fault);
      check_construct(*expression);
      if (const FunctionDecl* callee = callee_of(statement)) check_call(*expression, *callee, is_dead);
      return true;
    });
  }

  /// Returns whether the parts are still to be checked.
  bool check_branch(const clang::IfStmt& branch, bool is_dead) {
    bool is_taken = false;
    const clang::Expr* condition = branch.getCond();
    if (condition == nullptr || condition->isValueDependent() ||
        !condition->EvaluateAsBooleanCondition(is_taken, context_))
      return true;
    if (is_taken || !branch.isConstexpr()) check_body(branch.getThen(), is_dead || !is_taken);
    if (!is_taken || !branch.isConstexpr()) check_body(branch.getElse(), is_dead || is_taken);
    return false;
  }

  void check_construct(const clang::Expr& expression) {
    const auto* allocation = dyn_cast<clang::CXXNewExpr>(&expression);
    if ((allocation != nullptr && !allocation->getOperatorNew()->isReservedGlobalPlacementOperator()) ||
        llvm::isa<clang::CXXDeleteExpr>(expression)) {
      reject(expression, "the device has no heap", "use a local variable, or a TBuf for an array");
    } else if (llvm::isa<clang::CXXTypeidExpr, clang::CXXDynamicCastExpr>(expression)) {
      reject(expression, "the device has no run-time type information",
             "tell types apart with `if constexpr` and std::is_same_v");
    }
  }

  void check_call(const clang::Expr& call, const FunctionDecl& callee, bool is_dead) {
    const Owner owner = owner_of(callee);
    if (owner == Owner::api || (callee.isConstexpr() && call.isEvaluatable(context_))) return;
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&callee);
    if (owner == Owner::standard || callee.getBuiltinID() != 0) return check_library_call(call, callee);
    if (method != nullptr && method->isVirtual()) {
      reject(call, name_of(callee) + " is virtual, and the device has no virtual functions",
             "choose the function at compile time, with a template parameter");
    }
    if (!has_mark(callee, device_mark) && !has_mark(callee, entry_mark) && !needs_no_mark(callee)) {
      reject(call, "device code calls " + name_of(callee) + ", which is a host function",
             "declare it `__aicore__ inline`");
    }
    const auto state = states_.find(callee.getDefinition());
    if (state != states_.end() && state->second == State::open && !is_dead) {
      reject(call, name_of(callee) + " is recursive, and the device has no recursion", "write it as a loop");
    }
    if (!is_lambda(callee) || callee.isTemplateInstantiation()) check_device_function(callee);
  }

  void check_library_call(const clang::Expr& call, const FunctionDecl& callee) {
    const std::string name = callee.getNameAsString();
    const std::string file = place_at(context_, callee.getLocation()).file;
    const llvm::StringRef header = llvm::StringRef(file).rsplit('/').second;
    // The device's compiler has these itself.
    if (llvm::StringRef(name).take_front(2) == "__" || call.isEvaluatable(context_) ||
        is_one_of(name, {"abs", "sqrt", "printf", "memcpy", "memset", "memmove"})) {
      return;
    }
    if (is_one_of(header, {"cmath", "mathcalls.h", "math.h"})) {
      return reject(call, "device code calls " + name_of(callee) + ", and the device has no mathematics library",
                    "compute it with a vector API such as Exp or Ln, or on the host in the tiling function");
    }
    // AscendC::Std stands for these.
    if (needs_no_mark(callee) || is_one_of(header, {"tuple", "move.h", "utility", "new"})) return;
    reject(call, "device code uses " + name_of(callee) + ", and the device has no C or C++ library",
           "use a local array or a TBuf and a plain loop, or what AscendC::Std offers");
  }

  void reject(const Stmt& statement, std::string message, std::string help) {
    reject(statement, {{}, std::move(message), std::move(help)});
  }

  /// One for each line, however many instances a template has.
  void reject(const Stmt& statement, Rejected fault) {
    fault.place = place_at(context_, llvm::cast<clang::Expr>(statement).getExprLoc());
    if (owner_of_file(fault.place.file) == Owner::user && places_.insert(fault.place).second)
      rejected.push_back(std::move(fault));
  }

  clang::ASTContext& context_;
  std::map<const FunctionDecl*, State> states_;
  std::set<Place> places_;
};

}  // namespace

std::vector<Rejected> check_device_rules(clang::ASTContext& context,
                                         const std::vector<const FunctionDecl*>& functions) {
  RuleChecker checker(context);
  for (const FunctionDecl* function : functions) {
    const bool is_exported =
        has_mark(*function, device_mark) && !function->isInlined() && function->isExternallyVisible();
    if (has_mark(*function, entry_mark) || is_exported) checker.check_device_function(*function);
  }
  for (const FunctionDecl* function : functions) checker.check_host_function(*function);
  return std::move(checker.rejected);
}

}  // namespace aivsim::compiler
