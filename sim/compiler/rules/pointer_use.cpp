#include "sim/compiler/rules/pointer_use.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

#include "sim/compiler/rules/syntax.h"

namespace aivsim::compiler {
namespace {

using clang::Expr;
using llvm::dyn_cast;

bool is_global_tensor(clang::QualType type) { return is_record_named(type, "GlobalTensor"); }

class PointerFollower {
 public:
  PointerFollower(const clang::ParmVarDecl& pointer, const clang::FunctionDecl& entry) {
    holders_[&pointer] = Reach::start;
    functions_.insert(&entry);
    for (size_t known = 0; known != holders_.size();) {
      known = holders_.size();
      for (size_t next = 0; next < functions_.size(); ++next) search(*functions_[next]);
    }
  }

  PointerUse use;

 private:
  enum class Reach { none, inside, start };

  static const clang::ValueDecl* variable_of(const Expr* expression) {
    expression = expression->IgnoreParenCasts();
    if (const auto* member = dyn_cast<clang::MemberExpr>(expression)) return member->getMemberDecl();
    const auto* name = dyn_cast<clang::DeclRefExpr>(expression);
    return name != nullptr ? name->getDecl() : nullptr;
  }

  /// Whether a pointer or a GlobalTensor leads into the parameter's memory.
  Reach reach_of(const Expr* expression) const {
    expression = expression->IgnoreImplicit()->IgnoreParenCasts();
    if (!expression->getType()->isPointerType() && !is_global_tensor(expression->getType())) return Reach::none;
    if (const clang::ValueDecl* variable = variable_of(expression)) return holders_.lookup(variable);
    const bool moves =
        llvm::isa<clang::BinaryOperator, clang::CXXOperatorCallExpr, clang::CXXConstructExpr>(expression);
    const auto leads_there = [&](const clang::Stmt* part) { return reach_of(llvm::cast<Expr>(part)) != Reach::none; };
    return moves && llvm::any_of(expression->children(), leads_there) ? Reach::inside : Reach::none;
  }

  /// `p[i]`, `*p` or `tensor(i)`.
  bool is_element(const Expr* expression) const {
    expression = expression->IgnoreParens();
    if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(expression))
      return reach_of(element->getBase()) != Reach::none;
    const auto* call = dyn_cast<clang::CXXOperatorCallExpr>(expression);
    if (call != nullptr) return call->getOperator() == clang::OO_Call && reach_of(call->getArg(0)) != Reach::none;
    const auto* unary = dyn_cast<clang::UnaryOperator>(expression);
    return unary != nullptr && unary->getOpcode() == clang::UO_Deref && reach_of(unary->getSubExpr()) != Reach::none;
  }

  void hold(const clang::ValueDecl* variable, const Expr* value) {
    if (variable != nullptr && value != nullptr && reach_of(value) != Reach::none)
      holders_.insert({variable, reach_of(value)});
  }

  /// A struct at an offset says nothing about what lies at the start.
  void note_target(clang::QualType target, const Expr* pointer) {
    if (target.isNull() || target->isVoidType() || target->isDependentType() || target->isIncompleteType()) return;
    target = target.getCanonicalType().getUnqualifiedType();
    const bool is_number =
        !target->isRecordType() || is_record_named(target, "half") || is_record_named(target, "bfloat16_t");
    const Reach reach = reach_of(pointer);
    if ((is_number ? reach != Reach::none : reach == Reach::start) && !llvm::is_contained(use.targets, target))
      use.targets.push_back(target);
  }

  void search(const clang::FunctionDecl& function) {
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function)) {
      for (const clang::CXXCtorInitializer* member : constructor->inits()) hold(member->getMember(), member->getInit());
    }
    walk(function.getBody(), [&](const clang::Stmt& statement) {
      if (const auto* declarations = dyn_cast<clang::DeclStmt>(&statement)) {
        for (const clang::Decl* each : declarations->decls()) {
          if (const auto* variable = dyn_cast<clang::VarDecl>(each)) hold(variable, variable->getInit());
        }
      } else if (const auto* assignment = dyn_cast<clang::BinaryOperator>(&statement);
                 assignment != nullptr && assignment->isAssignmentOp()) {
        hold(variable_of(assignment->getLHS()), assignment->getRHS());
        use.is_written |= is_element(assignment->getLHS());
      } else if (const auto* cast = dyn_cast<clang::CastExpr>(&statement)) {
        if (llvm::isa<clang::ExplicitCastExpr>(cast))
          note_target(cast->getType()->getPointeeType(), cast->getSubExpr());
        use.is_read |= cast->getCastKind() == clang::CK_LValueToRValue && is_element(cast->getSubExpr());
      } else if (const auto* call = dyn_cast<clang::CallExpr>(&statement)) {
        follow_call(statement, {call->getArgs(), call->getNumArgs()});
      } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&statement)) {
        follow_call(statement, {construction->getArgs(), construction->getNumArgs()});
      }
      return true;
    });
  }

  void follow_call(const clang::Stmt& call, llvm::ArrayRef<const Expr*> arguments) {
    const clang::FunctionDecl* callee = callee_of(call);
    if (callee == nullptr) return;
    if (const clang::FunctionDecl* body = callee->getDefinition(); body != nullptr && owner_of(*body) == Owner::user) {
      functions_.insert(body);
      arguments = arguments.take_back(body->getNumParams());
      for (unsigned index = 0; index < arguments.size(); ++index) hold(body->getParamDecl(index), arguments[index]);
      return;
    }
    const std::string name = callee->getNameAsString();
    if (const auto* method = dyn_cast<clang::CXXMemberCallExpr>(&call)) {
      const Expr* object = method->getImplicitObjectArgument();
      if (name == "SetGlobalBuffer") hold(variable_of(object), arguments[0]);
      use.is_read |= name == "GetValue" && reach_of(object) != Reach::none;
      use.is_written |= name == "SetValue" && reach_of(object) != Reach::none;
    } else if (name.find("DataCopy") == 0 && arguments.size() > 1) {
      use.is_written |= reach_of(arguments[0]) != Reach::none;
      use.is_read |= reach_of(arguments[1]) != Reach::none;
    } else if (name == "load_tiling") {
      note_target(arguments[0]->IgnoreImpCasts()->getType()->getPointeeType(), arguments[1]);
    }
  }

  llvm::MapVector<const clang::ValueDecl*, Reach> holders_;
  llvm::SetVector<const clang::FunctionDecl*> functions_;
};

}  // namespace

PointerUse use_of(const clang::ParmVarDecl& pointer, const clang::FunctionDecl& entry) {
  return PointerFollower(pointer, entry).use;
}

}  // namespace aivsim::compiler
