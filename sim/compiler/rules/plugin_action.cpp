// The plugin for clang's front end. It sees each unit before code is generated for it.
#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/SourceManagerInternals.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <llvm/ADT/StringExtras.h>

#include "sim/compiler/rules/device_rules.h"
#include "sim/compiler/rules/entry_description.h"
#include "sim/compiler/rules/syntax.h"

namespace aivsim::compiler {
namespace {

void note_cpu_only_lines(clang::ASTContext& context) {
  const auto* list =
      context.getTranslationUnitDecl()->lookup(&context.Idents.get(cpu_only_lines_name)).find_first<clang::VarDecl>();
  if (list == nullptr) return;
  for (const llvm::StringRef row :
       llvm::split(llvm::cast<clang::StringLiteral>(list->getInit()->IgnoreImplicit())->getBytes(), '\n')) {
    const auto [line, file] = row.split(' ');
    Place place{file.str()};
    if (llvm::to_integer(line, place.line)) unit_facts.cpu_only.insert(place);
  }
}

class UnitReader : public clang::ASTConsumer {
 public:
  explicit UnitReader(bool prints_signatures) : prints_signatures_(prints_signatures) {}

  /// Instances of templates come this way too.
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    declarations_.insert(declarations_.end(), group.begin(), group.end());
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    const clang::LineTableInfo& markers = context.getSourceManager().getLineTable();
    for (unsigned id = 0; id < markers.getNumFilenames(); ++id) unit_facts.files.insert(markers.getFilename(id).str());
    for (const clang::Decl* declaration : declarations_) collect(*declaration);
    for (const clang::FunctionDecl* function : functions_) {
      if (prints_signatures_ && has_mark(*function, entry_mark)) describe_entry(*function, llvm::outs());
    }
    llvm::outs().flush();
    if (context.getDiagnostics().hasErrorOccurred()) return;
    note_cpu_only_lines(context);
    unit_facts.rejected = check_device_rules(context, functions_);
  }

 private:
  void collect(const clang::Decl& declaration) {
    if (owner_of(declaration) != Owner::user) return;
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (function->doesThisDeclarationHaveABody() && !function->isDependentContext()) functions_.push_back(function);
    } else if (const auto* scope = llvm::dyn_cast<clang::DeclContext>(&declaration)) {
      for (const clang::Decl* inner : scope->decls()) collect(*inner);
    }
  }

  bool prints_signatures_;
  std::vector<const clang::Decl*> declarations_;
  std::vector<const clang::FunctionDecl*> functions_;
};

class PluginAction : public clang::PluginASTAction {
 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
    return std::make_unique<UnitReader>(prints_signatures_);
  }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& arguments) override {
    unit_facts.for_debugger = llvm::is_contained(arguments, "debugger");
    prints_signatures_ = llvm::is_contained(arguments, "signatures");
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }

 private:
  bool prints_signatures_ = false;
};

const clang::FrontendPluginRegistry::Add<PluginAction> registration("aivsim", "Ascend C for aivsim");

}  // namespace
}  // namespace aivsim::compiler
