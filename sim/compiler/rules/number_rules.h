// Scalar computes in float and in integers. These are the conversions and the arithmetic that it lacks.
#pragma once

#include <optional>

#include "sim/compiler/rules/syntax.h"

namespace aivsim::compiler {

/// Without a place.
std::optional<Rejected> check_numbers(const clang::Expr& expression, const clang::ASTContext& context);

}  // namespace aivsim::compiler
