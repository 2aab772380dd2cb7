#include "frontend/cpp/definitions.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>

#include "frontend/cpp/stand_ins.h"
#include "frontend/interface/imports.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {

void MissingDefinitions::note_objects_of(const clang::CXXRecordDecl& record) {
  if (!record.hasDefinition() || !made_.insert(record.getDefinition()).second) return;
  for (const clang::CXXBaseSpecifier& base : record.bases())
    note_objects_of(*base.getType()->getAsCXXRecordDecl());
  for (const clang::FieldDecl* field : record.fields()) {
    if (const clang::CXXRecordDecl* member =
            bench_.context.getBaseElementType(field->getType())->getAsCXXRecordDecl())
      note_objects_of(*member);
  }
}

bool MissingDefinitions::is_needed(const clang::FunctionDecl& function) const {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  if (method == nullptr) return function.isUsed() && function.getParentFunctionOrMethod() == nullptr;
  return function.isUsed() ||
         (made_.contains(method->getParent()) &&
          (method->isVirtual() || llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method)));
}

/// A static member that has its value in its class still needs a definition where its address is taken.
void MissingDefinitions::add_constants() {
  Harness& harness = bench_.harness;
  for (const clang::CXXRecordDecl* record : inventory_.classes) {
    for (const clang::Decl* member : record->decls()) {
      const auto* constant = llvm::dyn_cast<clang::VarDecl>(member);
      if (constant == nullptr || !constant->hasInit() || !constant->isUsed() ||
          constant->getDefinition() != nullptr || record->getTemplateInstantiationPattern() != nullptr ||
          bench_.real.is_linked(*constant))
        continue;
      const std::string text = spelled(bench_.context, constant->getType(), spelled(*constant)) + ';';
      harness.constants[harness.pieces.size()] = text;
      harness.pieces.push_back(text);
    }
  }
}

void MissingDefinitions::supply() {
  Harness& harness = bench_.harness;
  for (const clang::NamedDecl* used : used_) llvm::append_range(harness.helpful, symbols_of(*used));
  for (const clang::FunctionDecl* function : inventory_.undefined) {
    // An inline function that tests call may need any other member of its class.
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(function);
    if (method != nullptr && made_.contains(method->getParent()))
      llvm::append_range(harness.helpful, symbols_of(*function));
  }
  const LinkedCode* linked = bench_.real.linked();
  if (linked == nullptr) return;

  for (const clang::CXXRecordDecl* record : inventory_.classes) {
    if (llvm::any_of(record->ctors(), [](const clang::FunctionDecl* one) { return one->isUsed(); }))
      note_objects_of(*record);
  }
  std::vector<std::string> wanted = harness.helpful;
  for (const clang::FunctionDecl* function : inventory_.undefined) {
    if (!linked->modules().empty() && is_needed(*function)) llvm::append_range(wanted, symbols_of(*function));
  }
  for (const clang::FunctionDecl* function : inventory_.undefined_in_c) {
    if (function->isUsed()) llvm::append_range(wanted, symbols_of(*function));
  }
  const std::map<std::string, const Import*> imports = linked->imports_behind(wanted);
  for (const clang::FunctionDecl* function : inventory_.undefined) {
    const auto is_imported = [&](const std::string& symbol) {
      return imports.contains(symbol) || linked->hides(symbol);
    };
    if ((is_needed(*function) ||
         (!linked->modules().empty() && llvm::any_of(symbols_of(*function), is_imported))) &&
        !bench_.real.is_linked(*function))
      add_stand_in(bench_, *function);
  }
  add_constants();
  // Once the unit refers to them too, they get stubs as its own calls do.
  for (const auto& [symbol, import] : imports) {
    if (import->header.empty() || symbol.starts_with("__cxa")) continue;
    harness.library_headers[harness.pieces.size()] = import->header;
    harness.pieces.push_back(fmt::format("#include <{}>\nvoid __logicov_import{}() {{ (void)&::{}; }}",
                                         import->header, harness.pieces.size(), import->name));
  }
}

}  // namespace logicov::frontend
