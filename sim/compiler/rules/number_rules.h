// Scalar computes in float and in integers. These are the conversions and the arithmetic that it lacks.
#pragma once

#include <optional>

#include "sim/compiler/rules/syntax.h"

namespace aivsim::compiler {

/// Without a place. `is_dead` says that a constant condition skips the expression.
std::optional<Rejected> check_numbers(const clang::Expr& expression, const clang::ASTContext& context, bool is_dead);

}  // namespace aivsim::compiler
