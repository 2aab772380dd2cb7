#include "frontend/cpp/inventory.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include <clang/AST/Attr.h>
#include "frontend/cpp/compile_time_code.h"
#include "frontend/driver/source_text.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::Decl;
using clang::FunctionDecl;
using llvm::dyn_cast;

class Walker {
 public:
  Walker(const clang::ASTContext& context, const std::function<bool(clang::SourceLocation)>& is_own)
      : context_(context), sources_(context.getSourceManager()), is_own_(is_own) {}

  Inventory walk() {
    visit(context_.getTranslationUnitDecl());

    const CompileTimeCode compile_time(context_, is_own_);
    for (const auto& [offset, subject] : subjects_) {
      if (!compile_time.holds(*subject)) found_.subjects.push_back(subject);
    }
    std::erase_if(patterns_, [&](const FunctionDecl* pattern) { return compile_time.holds(*pattern); });
    found_.templates = patterns_;
    for (const FunctionDecl* pattern : patterns_) {
      if (!subjects_.contains(offset_of(*pattern)) && pattern->getParentFunctionOrMethod() == nullptr)
        found_.idle_templates.push_back({spelled(*pattern), location_of(context_, pattern->getLocation())});
    }
    return std::move(found_);
  }

 private:
  /// An instance has the body of its template, but may have the place of an earlier declaration.
  [[nodiscard]] clang::SourceLocation place_of(const FunctionDecl& function) const {
    return sources_.getExpansionLoc(function.getBody()->getBeginLoc());
  }
  [[nodiscard]] unsigned offset_of(const FunctionDecl& function) const {
    return place_of(function).getRawEncoding();
  }

  void visit(Decl* declaration) {
    if (declaration == nullptr || declaration->isInvalidDecl() || !seen_.insert(declaration).second) return;
    if (const auto* space = dyn_cast<clang::NamespaceDecl>(declaration)) {
      const bool is_librarys = space->isStdNamespace() || space->getName().starts_with("__");
      if (is_librarys && sources_.isInSystemHeader(space->getLocation())) return;
    } else if (auto* friendship = dyn_cast<clang::FriendDecl>(declaration)) {
      visit(friendship->getFriendDecl());
    } else if (auto* classes = dyn_cast<clang::ClassTemplateDecl>(declaration)) {
      visit(classes->getTemplatedDecl());
      for (Decl* instance : classes->specializations()) visit(instance);
    } else if (auto* functions = dyn_cast<clang::FunctionTemplateDecl>(declaration)) {
      visit(functions->getTemplatedDecl());
      for (FunctionDecl* instance : functions->specializations()) visit(instance);
    } else if (auto* function = dyn_cast<FunctionDecl>(declaration)) {
      add(*function);
    } else if (const auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
      if (variable->isFirstDecl() && variable->isFileVarDecl() && !variable->isTemplated() &&
          variable->getTemplateInstantiationPattern() == nullptr && variable->getType().isConstQualified() &&
          variable->getType()->isRecordType() && !sources_.isInSystemHeader(variable->getLocation()))
        found_.constants.push_back(variable);
    } else if (const auto* record = dyn_cast<clang::CXXRecordDecl>(declaration)) {
      if (record->isThisDeclarationADefinition() && !record->isDependentContext())
        found_.classes.push_back(record);
    }
    if (auto* scope = dyn_cast<clang::DeclContext>(declaration)) {
      for (Decl* member : scope->decls()) visit(member);
    }
  }

  void add(FunctionDecl& function) {
    if (function.isDefaulted() || function.isDeleted() || function.isConsteval() ||
        (function.isImplicit() && !clang::isLambdaCallOperator(&function)))
      return;
    if (!function.doesThisDeclarationHaveABody() || function.getBody() == nullptr) {
      if (function.isFirstDecl() && !function.isDefined() && has_c_symbol(function))
        found_.undefined_in_c.push_back(&function);
      if (function.isFirstDecl() && !function.isDefined() && !has_c_symbol(function) &&
          !function.isReplaceableGlobalAllocationFunction() && !function.isPureVirtual() &&
          !function.isDependentContext() && function.getTemplatedKind() == FunctionDecl::TK_NonTemplate &&
          !llvm::isa<clang::CXXDeductionGuideDecl>(function))
        found_.undefined.push_back(&function);
      return;
    }
    const bool is_own = is_own_(place_of(function));
    if (function.isDependentContext()) {
      const clang::DeclContext* outer = function.getParentFunctionOrMethod();
      if (is_own && (outer == nullptr || !outer->isDependentContext())) patterns_.push_back(&function);
      return;
    }
    if (!sources_.isInSystemHeader(function.getLocation())) found_.defined.push_back(&function);
    if (is_own && function.getTemplateSpecializationKind() != clang::TSK_ExplicitInstantiationDeclaration)
      subjects_.emplace(offset_of(function), &function);
  }

  const clang::ASTContext& context_;
  const clang::SourceManager& sources_;
  const std::function<bool(clang::SourceLocation)>& is_own_;
  std::set<const Decl*> seen_;
  std::vector<const FunctionDecl*> patterns_;
  std::multimap<unsigned, FunctionDecl*> subjects_;
  Inventory found_;
};

}  // namespace

std::string plain_name_of(const FunctionDecl& function) {
  if (!clang::isLambdaCallOperator(&function)) return llvm::StringRef(spelled(function)).ltrim(':').str();
  const auto* outer = llvm::dyn_cast_or_null<FunctionDecl>(function.getParentFunctionOrMethod());
  return outer != nullptr ? plain_name_of(*outer) + "::lambda" : "lambda";
}

Inventory inventory_of(const clang::ASTContext& context, std::size_t own_size) {
  const clang::SourceManager& sources = context.getSourceManager();
  return inventory_of(context, [&](clang::SourceLocation place) {
    return sources.isWrittenInMainFile(place) && sources.getFileOffset(place) < own_size;
  });
}

Inventory inventory_of(const clang::ASTContext& context,
                       const std::function<bool(clang::SourceLocation)>& is_own) {
  return Walker(context, is_own).walk();
}

std::vector<std::string> distinct_names(const std::vector<FunctionDecl*>& functions) {
  std::map<std::string, unsigned> uses;
  for (const FunctionDecl* function : functions) ++uses[plain_name_of(*function)];
  std::map<std::string, unsigned> ordinals;
  std::vector<std::string> names;
  for (const FunctionDecl* function : functions) {
    std::string name = plain_name_of(*function);
    if (uses[name] > 1 && !clang::isLambdaCallOperator(function)) {
      std::vector<std::string> types;
      for (const clang::ParmVarDecl* parameter : function->parameters())
        types.push_back(spelled(function->getASTContext(), parameter->getType().getUnqualifiedType()));
      const bool is_const = function->getType()->castAs<clang::FunctionType>()->isConst();
      name += fmt::format("({}){}", fmt::join(types, ", "), is_const ? " const" : "");
    }
    const unsigned ordinal = ++ordinals[name];
    names.push_back(ordinal == 1 ? name : fmt::format("{} {}", name, ordinal));
  }
  return names;
}

std::string key_of(const FunctionDecl& function) {
  // The mangled name of an instance needs its result's type, which may not be deduced yet.
  std::string key = spelled(function);
  for (const clang::ParmVarDecl* parameter : function.parameters())
    key +=
        ',' + spelled(function.getASTContext(), parameter->getType().getCanonicalType().getUnqualifiedType());
  const auto* type = function.getType()->castAs<clang::FunctionProtoType>();
  return fmt::format("{},{},{}", key, type->isConst(), static_cast<int>(type->getRefQualifier()));
}

bool has_c_symbol(const FunctionDecl& function) {
  return function.isExternC() || function.getMostRecentDecl()->hasAttr<clang::AsmLabelAttr>();
}

}  // namespace logicov::frontend
