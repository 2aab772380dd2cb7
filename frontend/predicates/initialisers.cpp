#include "frontend/predicates/initialisers.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>

#include <map>
#include <set>

#include "frontend/driver/source_text.h"

namespace logicov::frontend {
namespace {

using llvm::dyn_cast;

class InitialiserFinder {
 public:
  InitialiserFinder(clang::ASTContext& context, const std::vector<clang::FunctionDecl*>& subjects)
      : context_(context), subjects_(subjects) {
    for (std::size_t index = 0; index < subjects.size(); ++index)
      note_uses(*subjects[index], static_cast<FunctionId>(index));
  }

  void visit(clang::Decl* declaration) {
    if (declaration->isInvalidDecl() ||
        context_.getSourceManager().isInSystemHeader(declaration->getLocation()))
      return;
    if (auto* classes = dyn_cast<clang::ClassTemplateDecl>(declaration)) {
      for (clang::Decl* instance : classes->specializations()) visit(instance);
    } else if (auto* field = dyn_cast<clang::FieldDecl>(declaration)) {
      add(*field, field->getInClassInitializer(), false);
    } else if (auto* function = dyn_cast<clang::FunctionDecl>(declaration)) {
      for (clang::ParmVarDecl* parameter : function->parameters()) {
        if (parameter->hasInit() && !parameter->hasInheritedDefaultArg() &&
            !parameter->hasUninstantiatedDefaultArg())
          add(*parameter, parameter->getInit(), false);
      }
    } else if (auto* variable = dyn_cast<clang::VarDecl>(declaration)) {
      if (variable->isFileVarDecl() && !variable->hasConstantInitialization())
        add(*variable, variable->getInit(), true);
    }
    if (auto* scope = dyn_cast<clang::DeclContext>(declaration);
        scope != nullptr && !scope->isDependentContext()) {
      for (clang::Decl* member : scope->decls()) visit(member);
    }
  }

  std::vector<SharedInitialiser> take() { return std::move(found_); }

 private:
  void note_uses(const clang::FunctionDecl& function, FunctionId user) {
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function)) {
      for (const clang::CXXCtorInitializer* initialiser : constructor->inits())
        note_uses(initialiser->getInit(), user);
    }
    note_uses(function.getBody(), user);
  }

  void note_uses(const clang::Stmt* code, FunctionId user) {
    if (code == nullptr) return;
    if (const auto* initial = dyn_cast<clang::CXXDefaultInitExpr>(code))
      users_.emplace(initial->getField(), user);
    if (const auto* argument = dyn_cast<clang::CXXDefaultArgExpr>(code))
      users_.emplace(argument->getParam(), user);
    const auto* construction = dyn_cast<clang::CXXConstructExpr>(code);
    if (construction != nullptr && !construction->getConstructor()->isUserProvided() &&
        users_.emplace(construction->getConstructor(), user).second)
      note_uses(*construction->getConstructor(), user);
    for (const clang::Stmt* part : code->children()) note_uses(part, user);
  }

  /// Instances of a template may share an initialiser, which then counts once.
  bool is_own(const clang::Decl& declaration, const clang::Expr* value) {
    return value != nullptr && !value->isInstantiationDependent() &&
           !declaration.getDeclContext()->isDependentContext() &&
           is_in_own_file(context_, context_.getSourceManager().getExpansionLoc(declaration.getLocation())) &&
           seen_.insert(value).second;
  }

  /// Each use holds the initialiser by a pointer of its own, which cannot be replaced. So an operator at the
  /// top is
  /// turned into `0, operator`, where it has a slot.
  void add(const clang::Decl& declaration, clang::Expr* value, bool runs_at_start) {
    if (!is_own(declaration, value) || value->isCXX11ConstantExpr(context_)) return;
    if (auto* top = dyn_cast<clang::BinaryOperator>(value);
        top != nullptr && top->getType()->isBooleanType() && top->isPRValue() && !top->isCommaOp()) {
      top->setRHS(clang::BinaryOperator::Create(context_, top->getLHS(), top->getRHS(), top->getOpcode(),
                                                top->getType(), clang::VK_PRValue, clang::OK_Ordinary,
                                                top->getOperatorLoc(), {}));
      top->setLHS(clang::CXXBoolLiteralExpr::Create(context_, false, context_.BoolTy, top->getBeginLoc()));
      top->setOpcode(clang::BO_Comma);
    }
    found_.push_back({value, owner_of(declaration), runs_at_start});
  }

  [[nodiscard]] FunctionId owner_of(const clang::Decl& declaration) const {
    if (const auto user = users_.find(&declaration); user != users_.end()) return user->second;
    const std::int64_t line = location_of(context_, declaration.getLocation()).line;
    const auto nearest = std::ranges::min_element(subjects_, {}, [&](const clang::FunctionDecl* subject) {
      return std::pair(subject->getDeclContext() != declaration.getDeclContext(),
                       std::abs(line - location_of(context_, subject->getLocation()).line));
    });
    return static_cast<FunctionId>(nearest - subjects_.begin());
  }

  clang::ASTContext& context_;
  const std::vector<clang::FunctionDecl*>& subjects_;
  std::map<const clang::Decl*, FunctionId> users_;
  std::set<const clang::Expr*> seen_;
  std::vector<SharedInitialiser> found_;
};

}  // namespace

std::vector<SharedInitialiser> shared_initialisers_in(clang::ASTContext& context,
                                                      const std::vector<clang::FunctionDecl*>& subjects) {
  InitialiserFinder finder(context, subjects);
  finder.visit(context.getTranslationUnitDecl());
  return finder.take();
}

}  // namespace logicov::frontend
