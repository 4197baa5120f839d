// What the device's compiler rejects, although it is C++.
#pragma once

#include <clang/AST/ASTContext.h>

#include "sim/compiler/unit_facts.h"

namespace aivsim::compiler {

/// Checks all code that the entries reach, and the host's calls of device code. `functions` are the unit's definitions.
std::vector<Rejected> check_device_rules(clang::ASTContext& context,
                                         const std::vector<const clang::FunctionDecl*>& functions);

}  // namespace aivsim::compiler
