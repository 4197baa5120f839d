#include "sim/compiler/rules/entry_description.h"

#include <clang/AST/RecordLayout.h>

#include "sim/compiler/rules/pointer_use.h"
#include "sim/compiler/rules/syntax.h"

namespace aivsim::compiler {
namespace {

/// As ElementType::Kind; 's' for a struct, and '?' for what a launch file cannot spell.
char kind_of(clang::QualType type) {
  if (type->isDependentType() || type->isIncompleteType()) return '?';
  if (type->isBooleanType()) return 'b';
  if (is_record_named(type, "bfloat16_t")) return 'g';
  if (is_record_named(type, "half") || type->isRealFloatingType()) return 'f';
  if (type->isSignedIntegerOrEnumerationType()) return 'i';
  if (type->isUnsignedIntegerOrEnumerationType() || type->isPointerType()) return 'u';
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  const auto is_bit_field = [](const clang::FieldDecl* field) { return field->isBitField(); };
  return record != nullptr && !record->isInvalidDecl() && !record->isUnion() &&
                 llvm::none_of(record->fields(), is_bit_field)
             ? 's'
             : '?';
}

void describe_value(const clang::ASTContext& context, clang::QualType type, const std::string& name, uint64_t offset,
                    llvm::raw_ostream& out) {
  const clang::ConstantArrayType* array = context.getAsConstantArrayType(type);
  const uint64_t length = array != nullptr ? context.getConstantArrayElementCount(array) : 0;
  type = context.getBaseElementType(type);
  const char kind = kind_of(type);
  const uint64_t bytes = kind != '?' ? context.getTypeSize(type) / 8 : 0;
  out << "value " << (name.empty() ? "unnamed" : name) << ' ' << kind << ' ' << offset << ' ' << bytes << ' ' << length
      << '\n';
  if (kind == 's') {
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    const clang::ASTRecordLayout& layout = context.getASTRecordLayout(record);
    for (const clang::CXXBaseSpecifier& base : record->bases()) {
      const clang::CXXRecordDecl* part = base.getType()->getAsCXXRecordDecl();
      if (part->isEmpty() || base.isVirtual()) continue;
      describe_value(context, base.getType(), part->getNameAsString(), layout.getBaseClassOffset(part).getQuantity(),
                     out);
    }
    for (const clang::FieldDecl* field : record->fields()) {
      describe_value(context, field->getType(), field->getNameAsString(),
                     layout.getFieldOffset(field->getFieldIndex()) / 8, out);
    }
  }
  out << "end\n";
}

}  // namespace

void describe_entry(const clang::FunctionDecl& entry, llvm::raw_ostream& out) {
  const clang::ASTContext& context = entry.getASTContext();
  out << "entry " << entry.getNameAsString() << ' ' << place_at(context, entry.getLocation()).line << '\n';
  for (const clang::ParmVarDecl* parameter : entry.parameters()) {
    const clang::QualType type = parameter->getType();
    PointerUse use = type->isPointerType() ? use_of(*parameter, entry) : PointerUse{{type}};
    const auto says_nothing = [](clang::QualType target) {
      return target->isVoidType() || target->isSpecificBuiltinType(clang::BuiltinType::UChar);
    };
    if (type->isPointerType() && !says_nothing(type->getPointeeType())) use.targets = {type->getPointeeType()};
    std::stable_partition(use.targets.begin(), use.targets.end(), std::not_fn(says_nothing));
    out << "parameter " << type->isPointerType() << ' ' << use.is_read << ' ' << use.is_written << '\n';
    for (const clang::QualType target : use.targets) {
      const clang::CXXRecordDecl* record = target->getAsCXXRecordDecl();
      describe_value(context, target, record != nullptr ? record->getNameAsString() : "", 0, out);
    }
  }
}

}  // namespace aivsim::compiler
