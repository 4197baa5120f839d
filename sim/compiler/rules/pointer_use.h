// What a kernel does with one of its pointer parameters, as far as assignments and calls show it.
#pragma once

#include <clang/AST/Decl.h>

#include <vector>

namespace aivsim::compiler {

struct PointerUse {
  /// What it is cast to point at, and what GET_TILING_DATA reads from it.
  std::vector<clang::QualType> targets;
  bool is_read = false;
  bool is_written = false;
};

PointerUse use_of(const clang::ParmVarDecl& pointer, const clang::FunctionDecl& entry);

}  // namespace aivsim::compiler
