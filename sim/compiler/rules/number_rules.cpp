#include "sim/compiler/rules/number_rules.h"

namespace aivsim::compiler {
namespace {

using clang::Expr;
using clang::QualType;

bool is_double(QualType type) {
  return type->isRealFloatingType() && !type->isSpecificBuiltinType(clang::BuiltinType::Float);
}
bool is_floating(QualType type) { return type->isRealFloatingType() || is_record_named(type, "half"); }
bool is_unsigned(QualType type) { return type->isUnsignedIntegerType() && !type->isEnumeralType(); }

std::string spelling_of(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (type->isBooleanType()) return "`bool`";
  return "`" + (record != nullptr ? record->getNameAsString() : type.getUnqualifiedType().getAsString()) + "`";
}

std::optional<Rejected> check_cast(const clang::ExplicitCastExpr& cast) {
  const QualType from = cast.getSubExprAsWritten()->getType();
  const QualType to = cast.getType();
  if (cast.isGLValue()) return std::nullopt;
  const std::string what = "the device cannot cast " + spelling_of(from) + " to " + spelling_of(to);
  if (is_unsigned(from) && is_floating(to)) {
    return Rejected{{}, what, "go through a signed integer: static_cast<float>(static_cast<int32_t>(n))"};
  }
  if (is_floating(from) && is_unsigned(to)) {
    return Rejected{{}, what, "go through a signed integer: static_cast<uint32_t>(static_cast<int32_t>(x))"};
  }
  if (is_record_named(from, "bfloat16_t") && to->isRealFloatingType())
    return Rejected{{}, what, "call ToFloat(x)", true};
  if (from->isRealFloatingType() && is_record_named(to, "bfloat16_t"))
    return Rejected{{}, what, "call ToBfloat16(x)", true};
  return std::nullopt;
}

bool is_arithmetic(clang::BinaryOperatorKind kind) {
  if (clang::BinaryOperator::isCompoundAssignmentOp(kind))
    kind = clang::BinaryOperator::getOpForCompoundAssignment(kind);
  return clang::BinaryOperator::isAdditiveOp(kind) || clang::BinaryOperator::isMultiplicativeOp(kind);
}

bool computes_in_half(const clang::CXXOperatorCallExpr& call) {
  if (!call.isInfixBinaryOp() || call.getOperator() == clang::OO_Equal || !is_record_named(call.getType(), "half"))
    return false;
  const auto is_float = [](const Expr* operand) { return operand->getType()->isRealFloatingType(); };
  return owner_of(*call.getCalleeDecl()) == Owner::api && llvm::none_of(call.arguments(), is_float);
}

/// A literal such as 0.5 does not count: kernels that compile are full of them.
bool holds_double(const Expr* operand, const clang::ASTContext& context) {
  operand = operand->IgnoreParenImpCasts();
  return is_double(operand->getType()) && !llvm::isa<clang::BinaryOperator>(operand) &&
         !operand->isEvaluatable(context);
}

std::optional<Rejected> rule_against(const Expr& expression, const clang::ASTContext& context) {
  if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&expression)) return check_cast(*cast);
  const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&expression);
  if (operation != nullptr && is_arithmetic(operation->getOpcode()) &&
      (holds_double(operation->getLHS(), context) || holds_double(operation->getRHS(), context))) {
    return Rejected{
        {}, "the device has no arithmetic in `double`", "compute in float, or on the host in the tiling function"};
  }
  const auto* call = llvm::dyn_cast<clang::CXXOperatorCallExpr>(&expression);
  if (call != nullptr && computes_in_half(*call)) {
    return Rejected{{},
                    "Scalar has no arithmetic in `half`",
                    "compute in float: static_cast<half>(static_cast<float>(a) * static_cast<float>(b))"};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Rejected> check_numbers(const Expr& expression, const clang::ASTContext& context) {
  std::optional<Rejected> rejected = rule_against(expression, context);
  // A constant that does not fit its target cannot be evaluated, and is a constant all the same.
  const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&expression);
  const Expr* value = cast != nullptr ? cast->getSubExprAsWritten() : &expression;
  return rejected && !value->isEvaluatable(context) && !expression.isEvaluatable(context) ? rejected : std::nullopt;
}

}  // namespace aivsim::compiler
