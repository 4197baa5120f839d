// Writes the constants and calls that isa/scalar/compiled_code.h declares.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include "sim/compiler/pass/origins.h"

namespace aivsim::compiler {

class Emitter {
 public:
  explicit Emitter(llvm::Module& target);

  llvm::Constant* number(uint64_t value) const { return llvm::ConstantInt::get(word, value); }
  llvm::Constant* text(llvm::StringRef characters);
  llvm::Constant* loc(const Place& place);
  llvm::Constant* loc(const llvm::Instruction& instruction) { return loc(origins.place_of(instruction)); }
  static llvm::Constant* record(llvm::ArrayRef<llvm::Constant*> fields) {
    return llvm::ConstantStruct::getAnon(fields);
  }
  llvm::GlobalVariable* variable(llvm::Constant* value);
  /// These two give an address.
  llvm::Constant* constant(llvm::Constant* value);
  llvm::Constant* array(llvm::ArrayRef<llvm::Constant*> elements);

  /// Each argument is a pointer or a word. `result` is null for none.
  llvm::CallInst* call(llvm::IRBuilder<>& builder, llvm::StringRef name, llvm::Type* result,
                       llvm::ArrayRef<llvm::Value*> arguments);
  /// Adds a rarely taken branch before the builder's place. Returns the end of the new block.
  llvm::Instruction* rarely(llvm::IRBuilder<>& builder, llvm::Value* condition);
  /// `address`, for a load or store of `type`.
  static llvm::Value* typed(llvm::IRBuilder<>& builder, llvm::Value* address, llvm::Type* type) {
    return builder.CreatePointerCast(address, llvm::PointerType::getUnqual(type));
  }
  uint64_t bytes_of(llvm::Type* type) const { return module.getDataLayout().getTypeStoreSize(type); }
  /// 0 if it varies.
  uint64_t bytes_of(const llvm::AllocaInst& variable) const;
  /// A variable of `function`, for as long as that runs.
  static llvm::AllocaInst* temporary(llvm::Function& function, llvm::Type* type);

  llvm::Module& module;
  llvm::IntegerType* byte;
  llvm::IntegerType* word;
  llvm::PointerType* pointer;
  Origins origins;

 private:
  llvm::StringMap<llvm::Constant*> texts_;
};

}  // namespace aivsim::compiler
