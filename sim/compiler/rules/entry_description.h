// Tells the driver what an entry takes, in the lines that sim/driver/signatures.h reads.
#pragma once

#include <clang/AST/Decl.h>

namespace aivsim::compiler {

void describe_entry(const clang::FunctionDecl& entry, llvm::raw_ostream& out);

}  // namespace aivsim::compiler
