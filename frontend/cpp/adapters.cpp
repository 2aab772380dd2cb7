#include "frontend/cpp/adapters.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <fmt/format.h>

#include <clang/Basic/SourceManager.h>
#include "frontend/cpp/calls.h"
#include "frontend/cpp/stand_ins.h"
#include "frontend/driver/clang_versions.h"
#include "frontend/interface/assumptions.h"
#include "frontend/interface/spelling.h"

namespace logicov::frontend {
namespace {

using clang::CXXRecordDecl;
using clang::FunctionDecl;
using clang::QualType;
using llvm::dyn_cast;

/// Past this many adapters beyond the subjects' own, classes get only their constructors.
constexpr std::size_t kMaxHelpers = 300;

void add_thrown(const clang::Stmt* code, std::vector<QualType>& types) {
  if (code == nullptr) return;
  const auto* thrown = dyn_cast<clang::CXXThrowExpr>(code);
  if (thrown != nullptr && thrown->getSubExpr() != nullptr) types.push_back(thrown->getSubExpr()->getType());
  for (const clang::Stmt* part : code->children()) add_thrown(part, types);
}

unsigned depth_of(QualType type) {
  unsigned depth = 0;
  if (const CXXRecordDecl* record = type->getAsCXXRecordDecl();
      record != nullptr && record->hasDefinition()) {
    for (const clang::CXXBaseSpecifier& base : record->bases())
      depth = std::max(depth, 1 + depth_of(base.getType()));
  }
  return depth;
}

/// A method that is only declared here would teach a test nothing.
bool has_code(const FunctionDecl& function) {
  return function.isDefined() || function.isTemplateInstantiation();
}

bool is_callable(const FunctionDecl& function) {
  return !function.isDeleted() && !function.isConsteval() && function.getAccess() != clang::AS_private &&
         function.getAccess() != clang::AS_protected;
}

class Planner {
 public:
  Planner(clang::ASTContext& context, const Inventory& inventory, const std::vector<std::string>& assumptions)
      : context_(context),
        inventory_(inventory),
        bench_{context, harness_},
        assumptions_(context, inventory.subjects, assumptions) {}

  Harness plan() {
    add_exceptions();
    for (const FunctionDecl* subject : inventory_.subjects) add_subject(*subject);
    // An instance of a class template has code only for the methods that something calls.
    for (const CXXRecordDecl* record : inventory_.classes) {
      const CXXRecordDecl* pattern = record->getTemplateInstantiationPattern();
      if (pattern != nullptr && context_.getSourceManager().isInMainFile(pattern->getLocation()) &&
          is_nameable(*record))
        add_methods(*record, type_declared_by(*record));
    }
    limit_ = harness_.calls.size() + kMaxHelpers;
    for (; !bench_.wanted_classes.empty(); bench_.wanted_classes.pop_front()) {
      const QualType type = bench_.wanted_classes.front().getCanonicalType();
      if (done_.insert(type.getTypePtr()).second && is_nameable(type)) add_class(type);
    }
    for (const FunctionDecl* function : inventory_.undefined) {
      if (needs_definition(*function)) add_stand_in(bench_, *function);
    }
    return std::move(harness_);
  }

 private:
  void add_assumption(const FunctionDecl& function) {
    if (!assumptions_.bind(function)) return;
    const auto [entry, is_new] =
        harness_.assumptions.try_emplace(key_of(function), harness_.assumptions.size());
    if (is_new)
      harness_.pieces.push_back(
          "extern \"C\" " +
          assumptions_.definition(function, assumption_name(std::to_string(entry->second))));
  }

  /// A handler for a derived class must come before one for its base.
  void add_exceptions() {
    std::vector<QualType> types;
    for (const FunctionDecl* function : inventory_.defined) add_thrown(function->getBody(), types);
    for (const clang::NamedDecl* space :
         context_.getTranslationUnitDecl()->lookup(&context_.Idents.get("std"))) {
      for (const char* name : {"out_of_range", "invalid_argument", "length_error", "bad_optional_access",
                               "bad_variant_access", "bad_function_call", "bad_cast", "exception"}) {
        const auto* record = llvm::cast<clang::DeclContext>(space)
                                 ->lookup(&context_.Idents.get(name))
                                 .find_first<CXXRecordDecl>();
        if (record != nullptr && record->hasDefinition()) types.push_back(type_declared_by(*record));
      }
    }
    std::multimap<unsigned, QualType, std::greater<>> by_depth;
    for (const QualType type : types) by_depth.emplace(depth_of(type), type);
    std::string handlers;
    for (const auto& [depth, type] : by_depth) {
      const std::string name = spelled(context_, type.getUnqualifiedType());
      if (!is_nameable(type) || name.find(',') != std::string::npos ||
          llvm::is_contained(harness_.exception_types, name))
        continue;
      handlers += fmt::format(" catch ({} const&) {{ type = {}; }}", name, harness_.exception_types.size());
      harness_.exception_types.push_back(name);
    }
    harness_.pieces.push_back(
        fmt::format("void __logicov_escape() {{ int type = {}; try {{ throw; }}{} catch (...) {{}} "
                    "__logicov_threw(type); }}",
                    harness_.exception_types.size(), handlers));
  }

  void add_subject(const FunctionDecl& subject) {
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&subject);
    std::string& obstacle = harness_.obstacles[key_of(subject)];
    obstacle = subject.isMain() ? "a test cannot call `main`"
               : clang::isLambdaCallOperator(&subject)
                   ? "a test cannot call a lambda, and no other call leads to it"
               : !is_nameable(subject) ? "it is not public, and no public call leads to it"
                                       : "";
    if (method != nullptr && is_nameable(*method->getParent()) &&
        !is_plain(type_declared_by(*method->getParent())) &&
        !bench_.forms.of(type_declared_by(*method->getParent())))
      bench_.wanted_classes.push_back(type_declared_by(*method->getParent()));
    if (obstacle.empty() && !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(subject))
      add_call(bench_, subject);
    add_assumption(subject);
  }

  void add_class(QualType type) {
    const llvm::StringRef name = standard_name(type);
    const std::string spelling = spelled(context_, type);
    if (name.empty()) return add_own_class(*type->getAsCXXRecordDecl(), type);

    add_construction(bench_, nullptr, {spelling});
    const std::vector<QualType> arguments = type_arguments(type);
    const CXXRecordDecl* held = arguments.empty() ? nullptr : arguments[0]->getAsCXXRecordDecl();
    const bool is_owner = name == "unique_ptr" || name == "shared_ptr";
    if (is_owner && held != nullptr && held->hasDefinition()) {
      const auto make = [&](const CXXRecordDecl& record, const std::string& made, const std::string& mock) {
        add_constructors(record,
                         {spelling, fmt::format("std::make_{}<{}>", name.drop_back(4).str(), made), mock});
      };
      if (held->isAbstract()) make(*held, mock_of(*held), mock_of(*held));
      for (const CXXRecordDecl* record : concrete_kinds_of(*held))
        make(*record, spelled(context_, type_declared_by(*record)), "");
    }

    const auto add = [&](std::string_view pattern, QualType result, QualType argument = {}) {
      Draft draft(bench_, spelling);
      draft.call().adapter.is_getter = argument.isNull();
      draft.call().adapter.is_const = argument.isNull();
      draft.take_object(spelling, variable_for(type));
      const std::optional<std::string> item = argument.isNull() ? "" : draft.take(argument, "item");
      if (item) draft.finish(fmt::format(fmt::runtime(pattern), *item), result);
    };
    if (is_owner || name == "optional") {
      add("static_cast<bool>($0)", context_.BoolTy);
      if (held != nullptr && !arguments[0].isConstQualified())
        add("*$0", context_.getLValueReferenceType(arguments[0]));
      if (!is_owner) add("$0.emplace({})", context_.VoidTy, arguments[0]);
    } else if (name == "vector" || name == "deque" || name == "list") {
      add("$0.size()", context_.getSizeType());
      add("$0.push_back({})", context_.VoidTy, arguments[0]);
    } else if (name == "error_code") {
      add("$0.value()", context_.IntTy);
    }
  }

  void add_own_class(const CXXRecordDecl& record, QualType type) {
    if (!record.hasDefinition()) return;
    const std::string spelling = spelled(context_, type);
    const auto add_upcast = [&](const std::string& derived, const std::string& name) {
      Draft draft(bench_, spelling);
      draft.finish_with_object(draft.take_object(derived, name), spelling, false);
    };
    need_members_of(record);
    if (record.isAbstract()) {
      const std::string mock = mock_of(record);
      add_constructors(record, {mock, "", mock});
      add_upcast(mock, "mock_" + variable_for(type));
    } else {
      add_constructors(record, {spelling});
    }
    if (harness_.calls.size() > limit_) return;

    for (const CXXRecordDecl* derived : concrete_kinds_of(record)) {
      if (derived == record.getDefinition()) continue;
      const QualType other = type_declared_by(*derived);
      bench_.wanted_classes.push_back(other);
      add_upcast(spelled(context_, other), variable_for(other));
    }
    add_methods(record, type);
    for (const clang::FieldDecl* field : record.fields()) {
      if (field->getAccess() == clang::AS_public && !field->getName().empty()) add_field(*field, type);
    }
  }

  void add_constructors(const CXXRecordDecl& record, const Construction& construction) {
    need_members_of(record);
    if (record.needsImplicitDefaultConstructor() || !construction.mock.empty())
      add_construction(bench_, nullptr, construction);
    for (const clang::CXXConstructorDecl* constructor : record.ctors()) {
      // A copy that the compiler writes is no different from its original.
      const bool is_idle =
          constructor->isCopyOrMoveConstructor() &&
          (!constructor->isUserProvided() || !has_code(*constructor) || !construction.mock.empty());
      if (is_callable(*constructor) && !is_idle)
        add_construction(bench_,
                         constructor->getDefinition() != nullptr
                             ? llvm::cast<clang::CXXConstructorDecl>(constructor->getDefinition())
                             : constructor,
                         construction);
    }
    for (const FunctionDecl* subject : inventory_.subjects) {
      const auto* instance = dyn_cast<clang::CXXConstructorDecl>(subject);
      if (instance != nullptr && instance->isFunctionTemplateSpecialization() &&
          instance->getParent() == &record && is_callable(*instance))
        add_construction(bench_, instance, construction);
    }
  }

  void add_methods(const CXXRecordDecl& record, QualType object) {
    for (const clang::CXXMethodDecl* method : record.methods()) {
      const bool is_hidden = method->getParent() != object->getAsCXXRecordDecl() &&
                             !object->getAsCXXRecordDecl()->lookup(method->getDeclName()).empty();
      if (is_callable(*method) && has_code(*method) && method->isUserProvided() && !is_hidden &&
          !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method))
        add_call(bench_, method->isDefined() ? *method->getDefinition() : *method, object);
      // An instance becomes a subject only once something calls it.
      if (method->isTemplateInstantiation() &&
          context_.getSourceManager().isInMainFile(method->getLocation()))
        add_assumption(*method);
    }
    for (const clang::CXXBaseSpecifier& base : record.bases()) {
      if (base.getAccessSpecifier() == clang::AS_public && standard_name(base.getType()).empty())
        add_methods(*base.getType()->getAsCXXRecordDecl(), object);
    }
  }

  void add_field(const clang::FieldDecl& field, QualType object) {
    const QualType type = field.getType();
    if (type->isArrayType() || type->isReferenceType() || field.isBitField()) return;
    for (const bool sets : {false, true}) {
      Draft draft(bench_, spelled(field));
      draft.call().adapter.is_getter = draft.call().adapter.is_const = !sets;
      const std::string place =
          draft.take_object(spelled(context_, object), variable_for(object)) + '.' + field.getNameAsString();
      if (!sets) {
        draft.finish(place, context_.getLValueReferenceType(type));
      } else if (const auto value =
                     type.isConstQualified() ? std::nullopt : draft.take(type, field.getNameAsString())) {
        draft.finish(place + " = " + *value, context_.VoidTy);
      }
    }
  }

  /// The class itself and those derived from it, where objects of them can be made.
  [[nodiscard]] std::vector<const CXXRecordDecl*> concrete_kinds_of(const CXXRecordDecl& base) const {
    std::vector<const CXXRecordDecl*> kinds;
    std::ranges::copy_if(inventory_.classes, std::back_inserter(kinds), [&](const CXXRecordDecl* record) {
      return !record->isAbstract() && is_nameable(*record) &&
             (record == base.getDefinition() || record->isDerivedFrom(&base));
    });
    return kinds;
  }

  const std::string& mock_of(const CXXRecordDecl& base) {
    std::string& name = mocks_[&base];
    if (name.empty()) name = add_mock(bench_, base);
    return name;
  }

  /// Objects of `record` are made, so those of its bases and members are too.
  void need_members_of(const CXXRecordDecl& record) {
    if (!record.hasDefinition() || !made_.insert(record.getDefinition()).second) return;
    for (const clang::CXXBaseSpecifier& base : record.bases())
      need_members_of(*base.getType()->getAsCXXRecordDecl());
    for (const clang::FieldDecl* field : record.fields()) {
      if (const CXXRecordDecl* member = context_.getBaseElementType(field->getType())->getAsCXXRecordDecl())
        need_members_of(*member);
    }
  }

  bool needs_definition(const FunctionDecl& function) {
    const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
    if (method == nullptr) return function.isUsed() && function.getParentFunctionOrMethod() == nullptr;
    if (llvm::any_of(method->getParent()->ctors(), [](const FunctionDecl* one) { return one->isUsed(); }))
      need_members_of(*method->getParent());
    return function.isUsed() ||
           (made_.contains(method->getParent()) &&
            (method->isVirtual() || llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method)));
  }

  clang::ASTContext& context_;
  const Inventory& inventory_;
  Harness harness_;
  Workbench bench_;
  std::size_t limit_ = 0;
  Assumptions assumptions_;
  std::set<const clang::Type*> done_;
  std::set<const CXXRecordDecl*> made_;
  std::map<const CXXRecordDecl*, std::string> mocks_;
};

}  // namespace

Harness harness_for(clang::ASTContext& context, const Inventory& inventory,
                    const std::vector<std::string>& assumptions) {
  return Planner(context, inventory, assumptions).plan();
}

}  // namespace logicov::frontend
