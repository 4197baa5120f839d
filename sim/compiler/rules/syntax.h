// Small questions about clang's syntax tree.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/SourceManager.h>

#include "sim/compiler/unit_facts.h"

namespace aivsim::compiler {

inline bool has_mark(const clang::FunctionDecl& function, llvm::StringRef mark) {
  const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
  for (const clang::FunctionDecl* declaration : function.redecls()) {
    for (const auto* annotation : declaration->specific_attrs<clang::AnnotateAttr>()) {
      if (annotation->getAnnotation() == mark) return true;
    }
  }
  return pattern != nullptr && pattern->getCanonicalDecl() != function.getCanonicalDecl() && has_mark(*pattern, mark);
}

inline Place place_at(const clang::ASTContext& context, clang::SourceLocation location) {
  const clang::PresumedLoc presumed = context.getSourceManager().getPresumedLoc(location);
  return presumed.isValid() ? Place{presumed.getFilename(), presumed.getLine()} : Place{};
}

inline Owner owner_of(const clang::Decl& declaration) {
  return owner_of_file(place_at(declaration.getASTContext(), declaration.getLocation()).file);
}

/// Whether it is `half` or `bfloat16_t`, as `name` says.
inline bool is_record_named(clang::QualType type, llvm::StringRef name) {
  const clang::CXXRecordDecl* record = type.getNonReferenceType()->getAsCXXRecordDecl();
  return record != nullptr && record->getIdentifier() != nullptr && record->getName() == name &&
         owner_of(*record) == Owner::api;
}

/// The function that an expression calls or constructs with; else null.
inline const clang::FunctionDecl* callee_of(const clang::Stmt& statement) {
  if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) return call->getDirectCallee();
  const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(&statement);
  return construction != nullptr ? construction->getConstructor() : nullptr;
}

/// Calls `visit` on a statement, and on its parts for as long as that returns true.
template <typename Visit>
void walk(const clang::Stmt* statement, const Visit& visit) {
  if (statement == nullptr || !visit(*statement)) return;
  for (const clang::Stmt* part : statement->children()) walk(part, visit);
}

}  // namespace aivsim::compiler
