#include "frontend/cpp/adapters.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTLambda.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <fmt/format.h>

#include <clang/Basic/SourceManager.h>
#include "frontend/cpp/builders.h"
#include "frontend/cpp/calls.h"
#include "frontend/cpp/definitions.h"
#include "frontend/cpp/exceptions.h"
#include "frontend/cpp/looks.h"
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

constexpr std::size_t kMaxFactories = 8;

/// The class that `function` hands out an object of: by value, by pointer, by reference or in a smart
/// pointer.
const CXXRecordDecl* product_of(const FunctionDecl& function) {
  QualType type = function.getReturnType();
  if (llvm::is_contained({"unique_ptr", "shared_ptr", "optional"}, standard_name(type)))
    type = type_arguments(type)[0];
  if (!type->getPointeeType().isNull()) {
    type = type->getPointeeType();
    if (type.isConstQualified()) return nullptr;
  }
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr ? record->getCanonicalDecl() : nullptr;
}

class Planner {
 public:
  Planner(clang::ASTContext& context, const Inventory& inventory, const Source& source,
          const LinkedCode* linked)
      : context_(context),
        inventory_(inventory),
        builders_(source.builders),
        contracts_(source.contracts),
        bench_{context, harness_, RealFunctions(linked)},
        assumptions_(context, inventory.subjects, source.assumptions) {
    for (const auto* functions : {&inventory.defined, &inventory.undefined}) {
      for (const FunctionDecl* function : *functions) {
        if (const CXXRecordDecl* product = product_of(*function)) factories_.emplace(product, function);
      }
    }
    for (const FunctionDecl* subject : inventory.subjects) {
      if (const auto* method = dyn_cast<clang::CXXMethodDecl>(subject)) note_overridden(*method);
    }
  }

  Harness plan() {
    add_exceptions(bench_, inventory_);
    for (const FunctionDecl* subject : inventory_.subjects) add_subject(*subject);
    add_builders(bench_, builders_);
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
    add_console(bench_);
    missing_.supply();
    add_checks();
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

  void add_checks() {
    std::vector<const FunctionDecl*> functions(inventory_.subjects.begin(), inventory_.subjects.end());
    for (const auto* more : {&inventory_.defined, &inventory_.undefined, &inventory_.undefined_in_c})
      llvm::append_range(functions, *more);
    for (const CXXRecordDecl* record : inventory_.classes) llvm::append_range(functions, record->methods());
    std::erase_if(functions, [](const FunctionDecl* function) { return function->isTemplated(); });
    harness_.checks = plan_checks(contracts_, functions, inventory_.subjects, key_of);
    for (PlannedCheck& check : harness_.checks) {
      check.piece = harness_.pieces.size();
      harness_.pieces.push_back(check.definition);
    }
  }

  void note_overridden(const clang::CXXMethodDecl& method) {
    overridden_.insert(method.getCanonicalDecl());
    for (const clang::CXXMethodDecl* base : method.overridden_methods()) note_overridden(*base);
  }

  /// A function that is only declared, and would get a stub, teaches a test nothing.
  [[nodiscard]] bool has_code(const FunctionDecl& function) const {
    return bench_.real.has_code(function) || overridden_.contains(function.getCanonicalDecl());
  }

  void add_helper(const FunctionDecl& function, QualType object = {}) {
    if (!function.isDefined() && !function.isPureVirtual()) missing_.note_use_of(function);
    add_call(bench_, function.isDefined() ? *function.getDefinition() : function, object);
  }

  /// The methods of other classes count only for a class that a test cannot construct.
  void add_factories(const CXXRecordDecl& record, bool can_construct) {
    std::size_t count = 0;
    for (auto [entry, end] = factories_.equal_range(record.getCanonicalDecl());
         entry != end && count < kMaxFactories; ++entry) {
      const FunctionDecl& function = *entry->second;
      const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
      if (!is_callable(function) || !is_nameable(function) || !has_code(function) ||
          !function.getDeclName().isIdentifier() || function.isTemplateInstantiation() ||
          (method != nullptr && method->isInstance() &&
           (can_construct || method->getParent()->getCanonicalDecl() == record.getCanonicalDecl())))
        continue;
      add_helper(function);
      ++count;
    }
  }

  /// A named constant is often the only good value of its class.
  void add_constants_of(const CXXRecordDecl& record) {
    std::size_t count = 0;
    for (const clang::VarDecl* constant : inventory_.constants) {
      if (constant->getType()->getAsCXXRecordDecl() != record.getDefinition() || !is_nameable(*constant) ||
          !bench_.real.has_value(*constant) || ++count > kMaxFactories)
        continue;
      missing_.note_use_of(*constant);
      Draft draft(bench_, spelled(*constant));
      draft.call().is_static = !constant->isExternallyVisible() &&
                               context_.getSourceManager().isInMainFile(constant->getLocation());
      draft.call().adapter.needs_source = context_.getSourceManager().isInMainFile(constant->getLocation()) ||
                                          !constant->isExternallyVisible();
      draft.finish(spelled(*constant), context_.getLValueReferenceType(constant->getType()));
    }
  }

  /// The destructor of what a factory allocates runs only if the test deletes that.
  void add_deletion(const CXXRecordDecl& record, QualType type) {
    const clang::CXXDestructorDecl* destructor = record.getDestructor();
    const auto [first, end] = factories_.equal_range(record.getCanonicalDecl());
    if (destructor == nullptr || !is_callable(*destructor) ||
        !overridden_.contains(destructor->getCanonicalDecl()) ||
        std::none_of(first, end,
                     [](const auto& entry) { return entry.second->getReturnType()->isPointerType(); }))
      return;
    Draft draft(bench_, spelled(*destructor));
    draft.call().subject = key_of(*destructor);
    draft.call().adapter.is_const = false;
    draft.finish("delete " + draft.take_object(spelled(context_, type), variable_for(type), false),
                 context_.VoidTy);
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
        add_constructors(record, {spelling, fmt::format("std::make_{}<{}>", name.drop_back(4).str(), made),
                                  mock, !record.isExternallyVisible()});
      };
      for (const std::string& mock : mocks_of(*held)) make(*held, mock, mock);
      add_factories(*held, false);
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
    if (may_be_handle(type)) return add_factories(record, false);
    const std::string spelling = spelled(context_, type);
    const auto add_upcast = [&](const std::string& derived, const std::string& name) {
      Draft draft(bench_, spelling);
      draft.finish_with_object(draft.take_object(derived, name), spelling, false);
    };
    const auto is_public = [](const clang::FieldDecl* field) {
      return field->getAccess() == clang::AS_public;
    };
    missing_.note_objects_of(record);
    for (const std::string& mock : mocks_of(record)) {
      add_constructors(record, {mock, "", mock});
      add_upcast(mock, "mock_" + variable_for(type));
    }
    if (!record.isAbstract())
      add_constructors(record, {.type = spelling,
                                .has_public_fields = llvm::any_of(record.fields(), is_public),
                                .is_static = !record.isExternallyVisible()});
    if (harness_.calls.size() > limit_) return;

    const bool can_construct =
        !record.isAbstract() &&
        (record.needsImplicitDefaultConstructor() || llvm::any_of(record.ctors(), [](const auto* one) {
           return is_callable(*one) && !one->isCopyOrMoveConstructor();
         }));
    if (!has_builder(type)) add_factories(record, can_construct);
    add_deletion(record, type);
    add_constants_of(record);

    for (const CXXRecordDecl* derived : concrete_kinds_of(record)) {
      if (derived == record.getDefinition()) continue;
      const QualType other = type_declared_by(*derived);
      bench_.wanted_classes.push_back(other);
      add_upcast(spelled(context_, other), variable_for(other));
    }
    add_methods(record, type);
    add_iteration(bench_, record, type);
    for (const clang::FieldDecl* field : record.fields()) {
      if (is_public(field) && !field->getName().empty()) add_field(*field, type);
    }
  }

  void add_constructors(const CXXRecordDecl& record, const Construction& construction) {
    missing_.note_objects_of(record);
    const bool is_built = has_builder(type_declared_by(record));
    if (!is_built && (record.needsImplicitDefaultConstructor() || !construction.mock.empty()))
      add_construction(bench_, nullptr, construction);
    for (const clang::CXXConstructorDecl* constructor : record.ctors()) {
      // A copy that the compiler writes is no different from its original.
      const bool is_idle =
          constructor->isCopyOrMoveConstructor() &&
          (!constructor->isUserProvided() || !has_code(*constructor) || !construction.mock.empty());
      const bool is_subject = llvm::is_contained(inventory_.subjects, constructor->getDefinition());
      if (is_callable(*constructor) && !is_idle && (!is_built || is_subject))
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
      const bool would_build = method->isStatic() && has_builder(object);
      if (is_callable(*method) && has_code(*method) && method->isUserProvided() && !is_hidden &&
          !would_build && !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(method))
        add_helper(*method, object);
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
      draft.call().adapter.may_misuse =
          sets && (!object->getAsCXXRecordDecl()->isAggregate() ||
                   llvm::any_of(object->getAsCXXRecordDecl()->methods(),
                                [](const auto* one) { return one->isUserProvided(); }));
      const std::string place =
          draft.take_object(spelled(context_, object), variable_for(object), true, !sets && is_plain(type)) +
          '.' + field.getNameAsString();
      if (!sets) {
        draft.finish(place, context_.getLValueReferenceType(type));
      } else if (const auto value = type.isConstQualified() || has_builder(object)
                                        ? std::nullopt
                                        : draft.take(type, field.getNameAsString())) {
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

  /// None unless the class is abstract.
  const std::vector<std::string>& mocks_of(const CXXRecordDecl& base) {
    std::vector<std::string>& names = mocks_[base.getDefinition()];
    if (names.empty() && base.isAbstract() && !has_builder(type_declared_by(base)))
      names = add_mocks(bench_, base);
    return names;
  }

  clang::ASTContext& context_;
  const Inventory& inventory_;
  std::span<const Builder> builders_;
  std::span<const Contract> contracts_;
  Harness harness_;
  Workbench bench_;
  MissingDefinitions missing_{bench_, inventory_};
  std::size_t limit_ = 0;
  Assumptions assumptions_;
  std::set<const clang::Type*> done_;
  std::set<const FunctionDecl*>
      overridden_;  ///< The subjects that are methods, and those that they override.
  std::multimap<const CXXRecordDecl*, const FunctionDecl*> factories_;
  std::map<const CXXRecordDecl*, std::vector<std::string>> mocks_;
};

}  // namespace

Harness harness_for(clang::ASTContext& context, const Inventory& inventory, const Source& source,
                    const LinkedCode* linked) {
  return Planner(context, inventory, source, linked).plan();
}

}  // namespace logicov::frontend
